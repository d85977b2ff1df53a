"""What goes into a request, what happens when a server refuses some of it, and what the record says was sent."""

import json
from unittest.mock import ANY

import pytest
from pydantic import BaseModel, ConfigDict
from support.fake_model_server import Answer

from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.models import BudgetExceeded, Message, ModelConfig, ModelError, Reply, Request

compatible = pytest.mark.parametrize("backend", ["openai_compatible"])


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")
    metres: float


class Open(BaseModel):
    metres: float = 0


def refusing(field, message, text="Fine.", status=400):
    return [lambda body: Answer(message, status=status) if field in body else Answer(text)]


def test_omit_leaves_a_field_out_and_extra_body_adds_one(connect, server):
    reply = connect(temperature=0.5, omit="temperature,seed", extra_body={"top_k": 4}).ask("hello")
    body = server.received[0].body
    assert "temperature" not in json.dumps(body) and body["top_k"] == 4 and reply.unseeded
    assert reply.sent == {name: body[name] for name in body.keys() - {"model", "messages", "input", "stream"}}


@pytest.mark.parametrize("backend", ["ollama"])
def test_extra_body_is_merged_into_nested_fields(connect, server):
    connect(omit=["options.num_predict"], extra_body={"options": {"top_k": 4}}).ask("hello")
    assert server.received[0].body["options"] == {"seed": ANY, "num_ctx": 4096, "top_k": 4}


def test_a_reply_says_whether_the_seed_was_sent(connect, backend):
    assert connect().ask("hello").unseeded == (backend == "openai")
    assert not Reply("from an older record, a script or a Python agent").unseeded


def test_the_record_holds_no_setting_that_the_back_end_cannot_send(connect, backend):
    sent = json.dumps(connect(context_size=4321).ask("hello").sent)
    assert ("4321" in sent) == (backend == "ollama")


@pytest.mark.parametrize("think", [False, "none"])
def test_thinking_is_turned_off_in_each_servers_own_words(connect, server, backend, think):
    connect(think=think).ask("hello")
    expected = {
        "ollama": {"think": False},
        "openai_compatible": {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}},
        "openai": {"reasoning": {"effort": "none"}},
    }[backend]
    assert {name: server.received[0].body[name] for name in expected} == expected


def test_minimal_thinking_is_the_least_that_the_server_has(connect, server, backend):
    connect(think="minimal").ask("hello")
    assert ('"low"' if backend == "ollama" else '"minimal"') in json.dumps(server.received[0].body)


@pytest.mark.parametrize("backend", ["openai"])
def test_a_model_that_never_thinks_runs_with_think_false_but_not_with_think_high(connect, server):
    server.answers = refusing("reasoning", "Unsupported parameter: 'reasoning.effort' is not supported.")
    assert "reasoning" not in connect(think=False).ask("hello").sent
    with pytest.raises(ModelError, match="omit=reasoning"):
        connect(think="high").ask("hello")


@compatible
def test_a_refused_field_costs_one_request_and_no_retry(connect, server, calls, waits):
    server.answers = refusing("seed", 'Unknown name "seed": Cannot find field.')
    model = connect(retries=0, max_requests=3)
    assert model.ask("one").unseeded and model.ask("two").unseeded
    assert [call.reply is None for call in calls] == [True, False, False] and waits == []
    with pytest.raises(BudgetExceeded):
        model.ask("three")


@compatible
def test_the_reply_keeps_its_limit_under_the_newer_name(connect, server):
    server.answers = refusing("max_tokens", "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    assert connect(max_tokens=77).ask("hello").sent == {"max_completion_tokens": 77, "seed": ANY}


@compatible
def test_an_error_that_only_quotes_the_seed_does_not_unseed_later_requests(connect, server):
    server.answers = [Answer("too long: {'seed': 0}", status=400), Answer("too long", status=400), Answer("Fine.")]
    model = connect()
    with pytest.raises(ModelError, match="too long"):
        model.ask("a long question")
    assert not model.ask("a short one").unseeded


@compatible
def test_a_setting_is_not_dropped_under_both_of_its_names(connect, server):
    server.answers = [
        lambda body: next((Answer(f"no {name}", status=400) for name in body if "penalty" in name), Answer("Fine."))
    ]
    with pytest.raises(ModelError, match="omit=repetition_penalty,repeat_penalty"):
        connect(repeat_penalty=1.1).ask("hello")
    assert connect(repeat_penalty=1.1, omit="repetition_penalty,repeat_penalty").ask("hello").text == "Fine."


@compatible
def test_a_field_of_the_users_own_is_never_dropped(connect, server):
    server.answers = refusing("seed", "no seed")
    with pytest.raises(ModelError, match="take seed out of extra_body"):
        connect(extra_body={"seed": 7}).ask("hello")


@compatible
@pytest.mark.parametrize(("shape", "strict"), [(Closed, True), (Open, False)])
def test_a_schema_is_strict_where_it_can_be(connect, server, shape, strict):
    server.answers = [Answer('{"metres": 2}')]
    connect().ask_structured("how far?", shape)
    assert server.received[0].body["response_format"]["json_schema"]["strict"] is strict


def test_the_schema_is_in_the_prompt_that_is_sent_and_recorded(connect, server, calls):
    server.answers = [Answer('{"metres": 2}')]
    connect().ask_structured("how far?", Closed)
    body = server.received[0].body
    (message,) = body.get("messages") or body["input"]
    assert '"required":["metres"]' in message["content"] and calls[0].request.messages[0].text == message["content"]


@compatible
def test_a_server_that_refuses_the_schema_gets_it_in_the_prompt_alone(connect, server):
    server.answers = refusing("response_format", "response_format.json_schema.strict: must be true", '{"metres": 2}')
    assert connect().ask_structured("how far?", Open).metres == 2


YES_OR_NO = Request((Message("Is it there?"),), options=("Yes", "No"))
MOSTLY_YES = {" Yes": 0.5, "yes": 0.1, "No": 0.2, "The": 0.2}


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Yes.", [(" Yes", MOSTLY_YES), (".", {})]),
        ("**Yes**", [("**", {}), ("Yes", MOSTLY_YES), ("**", {})]),
        ("Yes", [("No", {"No": 0.9}), (" wait", {}), ("</think>", {}), (" Yes", MOSTLY_YES)]),
        ("<think>No</think>Yes", [("<think>", {}), ("No", {"No": 0.9}), ("</think>", {}), ("Yes", MOSTLY_YES)]),
    ],
)
def test_options_are_scored_where_the_answer_begins(connect, server, text, tokens):
    server.answers = [Answer(text, logprobs=tokens)]
    assert connect().ask(YES_OR_NO).scores == {"Yes": 0.75, "No": 0.25}


def test_a_reply_that_picks_no_option_has_no_scores(connect, server):
    server.answers = [Answer("A sofa", logprobs=[("A", {"A": 0.9, "B": 0.1}), (" sofa", {})])]
    assert connect().ask(Request((Message("Which?"),), options=("A", "B"))).scores is None


def test_a_server_that_gives_no_logprobs_still_answers(connect, server):
    server.answers = refusing("top_logprobs", "You are not allowed to request logprobs from this model", "No", 403)
    reply = connect().ask(YES_OR_NO)
    assert (reply.text, reply.scores, len(server.received)) == ("No", None, 2)


@pytest.mark.parametrize(
    "settings",
    [
        {"extra_body": {"api_key": "hunter2"}},
        {"extra_body": {"provider": [{"Authorization": "hunter2"}]}},
        {"extra_body": {"user": "sk-hunter2hunter2hunter2"}},
        {"extra_body": {"model": "hunter2"}},
        {"omit": ["messages"]},
    ],
)
def test_the_settings_hold_no_key_and_cannot_change_the_question(settings):
    with pytest.raises(SimyardError, match=next(iter(settings))) as raised:
        check(ModelConfig, {"model": "m"} | settings, "test")
    assert "hunter2" not in str(raised.value)


def test_settings_can_be_hashed_stored_and_read_back():
    config = ModelConfig(model="m", omit=["seed"], extra_body={"prompt_cache_key": "a", "stop": [{"b": None}]})
    assert {config: 1}[ModelConfig(**json.loads(config.model_dump_json()))] == 1
    assert ModelConfig(model="m").model_dump(exclude_defaults=True) == {"backend": "ollama", "model": "m"}
