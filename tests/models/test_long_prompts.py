"""A prompt is read whole, or else refused with the cause."""

import json

import pytest
from support import mock_models
from support.fake_model_server import Answer

from simyard.models import Message, Request
from simyard.models.errors import PromptTooLong

ollama = pytest.mark.parametrize("backend", ["ollama"])
LONG = "owns_car: yes. " + "and so on " * 2400  # 6,000 of the mock's tokens
TOO_LONG = Answer("the input length exceeds the context length", status=400)


def _sizes(server):
    return [received.body["options"]["num_ctx"] for received in server.received]


@ollama
def test_the_context_is_sized_from_the_request_and_never_shrinks(connect, server):
    server.answers = [mock_models.cuts]
    model = connect()
    assert ["yes" in model.ask(prompt).text for prompt in ("hello", LONG, "hello")] == [False, True, False]
    assert _sizes(server) == [4096, 16384, 16384]
    assert {(received.body["truncate"], received.body["shift"]) for received in server.received} == {(False, False)}


@ollama
def test_a_look_around_has_room_for_its_pictures(connect, server):
    connect().ask(Request((Message("Where now?", (b"png",) * 5),)))
    assert _sizes(server)[0] > 5 * 1024 + 512


@ollama
def test_a_context_that_proves_too_small_grows_and_the_seed_stays(connect, server):
    server.answers = [TOO_LONG, Answer("half a rep", cut_off=True, input_tokens=8190), Answer("whole")]
    model = connect(retries=0)
    assert model.ask("hello").text == "whole"
    assert _sizes(server) == [4096, 8192, 16384] and model.budget.input_tokens == 8200
    assert len({received.body["options"]["seed"] for received in server.received}) == 1


@ollama
def test_a_larger_context_that_is_loaded_is_kept(connect, server):
    server.pages["/api/ps"] = {"models": [{"model": "m:latest", "context_length": 32768}]}
    connect().ask("hello")
    assert _sizes(server) == [32768]


@ollama
def test_a_prompt_beyond_the_models_limit_is_refused(connect, server):
    server.answers, server.model_info = [mock_models.cuts], {"llama.context_length": 5000}
    with pytest.raises(PromptTooLong, match="too long for ollama:m, whose context holds 5,000 tokens"):
        connect().ask(LONG)
    assert _sizes(server) == [5000]


@ollama
def test_a_context_that_the_user_fixed_is_named_as_the_cause(connect, server):
    server.answers = [mock_models.cuts]
    with pytest.raises(PromptTooLong, match="take num_ctx out"):
        connect(extra_body={"options": {"num_ctx": 2048}}).ask(LONG)


@ollama
def test_a_text_to_embed_is_never_cut(connect, server):
    server.answers, server.model_info = [TOO_LONG], {"bert.context_length": 512}
    with pytest.raises(PromptTooLong, match="ollama:e, whose context holds 512"):
        connect(embedding_model="e").embed(["hello"])
    assert server.received[0].body["truncate"] is False


@pytest.mark.parametrize("backend", ["openai_compatible"])
def test_a_server_that_cuts_a_prompt_unasked_is_found_out(connect, server):
    server.answers = [mock_models.cuts]
    with pytest.raises(PromptTooLong, match="read only 2,050 tokens"):
        connect().ask(LONG)


@pytest.mark.parametrize("backend", ["openai_compatible"])
def test_ollama_behind_a_gateway_is_found_out_by_its_full_context(connect, server):
    choice = {"message": {"content": "no"}, "finish_reason": "stop"}
    reply = {"choices": [choice], "system_fingerprint": "fp_ollama", "usage": {"prompt_tokens": 4096}}
    server.answers = [Answer(raw=json.dumps(reply).encode())]
    with pytest.raises(PromptTooLong, match="read only 4,096 tokens"):
        connect().ask("few words")


@pytest.mark.parametrize("backend", ["openai_compatible", "openai"])
def test_ollama_at_its_openai_address_is_asked_through_its_own_api(connect, server, key):
    server.pages["/"], server.answers = "Ollama is running", [mock_models.cuts]
    model = connect(extra_body={"top_p": 0.5, "reasoning_effort": "none"}, omit=["max_tokens"])
    assert "yes" in model.ask(LONG).text
    (received,) = server.received
    assert (received.path, received.headers["authorization"]) == ("/api/chat", f"Bearer {key}")
    assert received.body["options"].keys() == {"top_p", "seed", "num_ctx"} and received.body["think"] is False


@pytest.mark.parametrize("backend", ["openai_compatible", "openai"])
def test_a_servers_own_refusal_of_a_long_prompt_is_not_taken_for_one_of_a_field(connect, server):
    server.answers = [Answer("max_tokens is too large: the maximum context length is 4096 tokens", status=400)]
    with pytest.raises(PromptTooLong, match=r"too long for the model's context.*4096 tokens"):
        connect().ask(LONG)
    assert len(server.received) == 1
