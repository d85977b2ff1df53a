"""Each request has a seed of its own."""

import pytest
from support.fake_model_server import Answer

from simyard.models import Message, Model, ModelConfig, Reply, Request

seeded_servers = pytest.mark.parametrize("backend", ["ollama", "openai_compatible"])


class SaysItsSeed:
    """A stand-in for a back end."""

    def chat(self, request, seed):
        return Reply(str(seed))


def _model(seed=0):
    return Model(ModelConfig(backend="ollama", model="m", concurrency=8), seed=seed, backend=SaysItsSeed())


def _request(text="hello", purpose="chat", agent="a", step=0):
    return Request((Message(text),), purpose=purpose, labels={"agent": agent, "step": step})


def _seeds_sent(server):
    return [received.body.get("options", received.body)["seed"] for received in server.received]


def test_the_run_the_asker_the_purpose_and_the_time_each_change_the_seed():
    requests = [_request(), _request(agent="b"), _request(purpose="plan"), _request(step=1)]
    assert len({reply.text for run in (0, 1) for reply in _model(run).ask_all(requests)}) == 8


def test_neither_the_prompt_nor_other_requests_change_the_seed():
    busy = _model()
    busy.ask_all([_request(step=step) for step in range(5)] + ["no labels"])
    assert busy.ask(_request("other words", step=3)).text == _model().ask(_request(step=3)).text


def test_one_question_asked_many_times_gets_many_draws_in_a_fixed_order():
    together = [reply.text for reply in _model().ask_all(["Tea or coffee?"] * 40)]
    in_turn = _model()
    in_turn.ask("something else")
    assert len(set(together)) == 40 and together == [in_turn.ask("Tea or coffee?").text for _ in range(40)]


@seeded_servers
def test_an_unusable_reply_brings_a_new_seed_and_an_outage_does_not(connect, server, waits):
    server.answers = [Answer(status=503), Answer(""), Answer()]
    connect().ask(_request())
    first, after_outage, after_empty = _seeds_sent(server)
    assert first == after_outage != after_empty and 0 <= after_empty < 2**31


@pytest.mark.parametrize("backend", ["openai_compatible"])
@pytest.mark.parametrize(
    ("model", "unseeded"), [("claude-sonnet-4-5", True), ("anthropic/claude-opus-4.1", True), ("gemma3", False)]
)
def test_a_model_that_ignores_its_seed_is_called_unseeded(connect, model, unseeded):
    assert connect(model=model).ask("hello").unseeded is unseeded
