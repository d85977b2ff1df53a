"""The three server back ends, against a fake that fails on request."""

import base64
import gzip
import json
import threading
from unittest.mock import ANY

import pytest
from pydantic import BaseModel
from support.fake_model_server import Answer, free_port

from simyard.errors import AgentFault
from simyard.models import BudgetExceeded, Message, ModelConfig, ModelError, Request
from simyard.models.vision import require_vision

PNG = b"\x89PNG\r\n\x1a\n not really a picture"


class Move(BaseModel):
    metres: float


def test_text_and_picture_reach_the_server_and_the_reply_is_recorded(connect, server, calls, key):
    server.answers = [Answer("A sofa.", delay_s=0.02)]
    reply = connect().ask(Request((Message("What is this?", (PNG,)),)))
    sent = json.dumps(server.received[0].body)
    assert "What is this?" in sent and base64.b64encode(PNG).decode() in sent
    assert server.received[0].headers["authorization"] == f"Bearer {key}"
    assert (reply.text, reply.input_tokens, reply.output_tokens) == ("A sofa.", 10, 5)
    assert [call.reply for call in calls] == [reply] and reply.wall_ms >= 20


@pytest.mark.parametrize("backend", ["openai"])
def test_openai_is_told_not_to_store(connect, server):
    connect().ask("hello")
    assert (server.received[0].path, server.received[0].body["store"]) == ("/v1/responses", False)


@pytest.mark.parametrize("backend", ["ollama"])
def test_ollama_gets_sampling_as_options_and_think_at_the_top(connect, server):
    sampling = {"temperature": 0.2, "repeat_penalty": 1.1, "repeat_last_n": 64, "min_p": 0.05}
    connect(think=False, max_tokens=99, **sampling).ask("hello")
    body = server.received[0].body
    assert body["think"] is False
    assert body["options"] == sampling | {"num_predict": 99, "num_ctx": 4096, "seed": ANY}


@pytest.mark.parametrize("backend", ["openai_compatible", "ollama"])
def test_the_openai_key_goes_to_no_other_server(connect, server, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    connect(api_key_env=None).ask("hello")
    assert key not in str(server.received[0].headers)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(""), "is empty"),
        (Answer("Move forw", cut_off=True), "cut off at max_tokens"),
        (Answer("", thinking="Let me see", cut_off=True), "while still thinking"),
        (Answer("<think>Move forward 1 m", cut_off=True), "while still thinking"),
        (Answer("overloaded", status=503), "HTTP 503: overloaded"),
        (Answer(raw=b"<html>a proxy's page</html>"), "malformed"),
        (Answer(raw=b"[]"), "malformed"),
        (Answer(raw=b"{}"), "malformed"),
        (Answer(hang_up=True), "dropped the connection"),
    ],
)
def test_a_fault_is_retried_then_named(connect, server, calls, answer, cause):
    server.answers = [answer]
    with pytest.raises(ModelError, match=f"{cause}.*tried 3 times"):
        connect().ask("hello")
    assert len(server.received) == 3
    assert [cause in call.error for call in calls] == [True] * 3


def test_a_retry_can_succeed(connect, server, calls):
    server.answers = [Answer("busy", status=429), Answer("Fine.")]
    assert connect().ask("hello").text == "Fine."
    assert [call.error is None for call in calls] == [False, True]


def test_a_rejected_key_is_not_retried_and_not_repeated(connect, server, calls, key):
    server.answers = [Answer(f"the key {key} is wrong", status=401)]
    with pytest.raises(ModelError, match=r"401: the key \[key\] is wrong"):
        connect().ask("hello")
    assert len(calls) == 1 and key not in repr(calls)


def test_a_slow_server_times_out(connect, server):
    server.answers = [Answer(delay_s=600)]
    with pytest.raises(ModelError, match=r"timed out after 0\.1 s"):
        connect(timeout_s=0.1, retries=0).ask("hello")


def test_a_reply_that_trickles_in_times_out(connect, server):
    server.answers = [Answer(endless=b" ", endless_pause_s=0.01)]
    with pytest.raises(ModelError, match=r"timed out after 0\.3 s"):
        connect(timeout_s=0.3, retries=0).ask("hello")


def test_an_endless_reply_is_stopped_and_not_asked_for_again(connect, server):
    server.answers = [Answer(endless=b" " * 2**20)]
    with pytest.raises(ModelError, match="more than 64,000,000 bytes"):
        connect().ask("hello")
    assert len(server.received) == 1


def test_a_compressed_reply_is_read(connect, server, backend):
    vectors = {"embeddings": [[1.0]], "data": [{"index": 0, "embedding": [1.0]}]}
    server.answers = [Answer(raw=gzip.compress(json.dumps(vectors).encode()), headers={"content-encoding": "gzip"})]
    assert connect().embed(["a"]) == [[1.0]]


@pytest.mark.parametrize(
    ("headers", "wait_s"),
    [
        ({"retry-after": "60"}, 60),
        ({"retry-after": "1.5"}, 1.5),
        ({"retry-after": "2", "retry-after-ms": "1250"}, 1.25),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"retry-after": "nan"}, 0.001),
        ({}, 0.001),
    ],
)
def test_a_server_is_given_the_time_that_it_asks_for(connect, server, waits, headers, wait_s):
    server.answers = [Answer("busy", status=429, headers=headers), Answer("Fine.")]
    assert connect().ask("hello").text == "Fine." and waits == [wait_s]


def test_a_wait_of_hours_is_reported_and_not_made(connect, server, waits):
    server.answers = [Answer("daily limit", status=429, headers={"retry-after": "7200"})]
    with pytest.raises(ModelError, match=r"daily limit.*a wait of 7,200 s"):
        connect().ask("hello")
    assert waits == []


def test_an_unusable_reply_is_the_agents_fault_and_is_asked_again_at_once(connect, server, waits):
    server.answers = [Answer(""), Answer("Move forw", cut_off=True), Answer("{}")]
    with pytest.raises(AgentFault, match="does not fit Move") as raised:
        connect().ask_structured("how far?", Move)
    assert (raised.value.cause, len(server.received), waits) == ("unusable_reply", 3, [])


@pytest.mark.parametrize("backend", ["openai_compatible"])
def test_a_refusal_to_answer_is_the_agents_fault(connect, server):
    server.answers = [Answer(raw=b'{"choices": [{"message": {"refusal": "No."}}]}')]
    with pytest.raises(AgentFault, match="refused to answer: No"):
        connect().ask("hello")


@pytest.mark.parametrize("backend", ["openai_compatible"])
@pytest.mark.parametrize(
    ("document", "cause", "requests"),
    [
        ({"error": {"code": 502, "message": "Provider error", "metadata": {"raw": "no GPU"}}}, "502: .*no GPU", 3),
        ({"error": {"code": 402, "message": "Add credits"}}, "402: Add credits", 1),
        ({"choices": [{"message": {"content": "Move"}, "finish_reason": "error"}]}, "part of the way", 3),
        ({"choices": [{"message": {"content": "Move"}, "error": {"code": 502, "message": "Lost"}}]}, "502: Lost", 3),
    ],
)
def test_an_error_in_a_reply_with_status_200_is_the_servers(connect, server, document, cause, requests):
    server.answers = [Answer(raw=json.dumps(document).encode())]
    with pytest.raises(ModelError, match=cause) as raised:
        connect().ask("hello")
    assert len(server.received) == requests and not isinstance(raised.value, AgentFault)


def test_no_part_of_a_key_is_left_where_a_long_error_is_cut(connect, server, key):
    server.answers = [Answer("x" * 288 + key, status=401)]
    with pytest.raises(ModelError) as raised:
        connect().ask("hello")
    assert key[:8] not in str(raised.value)


def test_a_dead_server_is_named(connect):
    address = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(ModelError, match=f"cannot reach the model server at {address}"):
        connect(base_url=address).ask("hello")


@pytest.mark.parametrize(("limit", "allowed"), [({"max_requests": 3}, 3), ({"max_total_tokens": 20}, 2)])
def test_the_budget_stops_requests(connect, server, limit, allowed):
    model = connect(**limit)
    with pytest.raises(BudgetExceeded, match=next(iter(limit))):
        for _ in range(10):
            model.ask("hello")
    assert len(server.received) == allowed


def test_requests_run_together_up_to_the_limit_and_keep_their_order(connect, server):
    together = threading.Barrier(3, timeout=60)

    def answer(body):
        together.wait()
        return Answer(json.dumps(body).split("#")[1])

    server.answers = [answer]
    replies = connect(concurrency=3).ask_all([f"#{n}#" for n in range(6)])
    assert [reply.text for reply in replies] == list("012345")
    assert server.most_at_once == 3


def test_a_structured_reply_may_be_fenced_and_a_wrong_one_is_asked_again(connect, server):
    server.answers = [Answer('{"metres": "far"}'), Answer('Here:\n```json\n{"metres": 1.5}\n```')]
    assert connect().ask_structured("how far?", Move) == Move(metres=1.5)
    assert "metres" in json.dumps(server.received[0].body)


def test_many_or_empty_texts_are_embedded_within_openais_limits(connect, server, backend):
    texts = ["x" * (number % 7) for number in range(3001)]
    assert len(connect().embed(texts)) == 3001
    sent = [each.body["input"] for each in server.received]
    assert max(map(len, sent)) <= 2048 and (backend == "ollama" or all(map(all, sent)))


@pytest.mark.parametrize("backend", ["openai", "openai_compatible"])
def test_an_account_with_no_quota_is_not_asked_again(connect, server):
    server.answers = [Answer(status=429, raw=b'{"error": {"message": "Pay.", "code": "insufficient_quota"}}')]
    with pytest.raises(ModelError, match="no quota left"):
        connect().ask("Hello")
    assert len(server.received) == 1


@pytest.mark.parametrize("backend", ["ollama"])
def test_ollamas_own_timings_are_kept(connect, server):
    reply = {"message": {"role": "assistant", "content": "Hi"}, "load_duration": 2 * 10**9, "eval_duration": 5 * 10**6}
    server.answers = [Answer(raw=json.dumps(reply).encode())]
    assert connect().ask("Hello").phases_ms == {"load": 2000, "generation": 5}


def test_embeddings_come_in_the_order_of_the_texts(connect):
    assert connect().embed(["a", "bbb"]) == [[1, 1], [3, 1]]


def test_a_model_that_sees_passes_the_vision_check(connect):
    assert require_vision(connect()) is None


@pytest.mark.parametrize("capabilities", [["completion"], ["completion", "vision"]])
def test_a_server_that_drops_pictures_fails_the_vision_check(connect, server, capabilities):
    server.capabilities, server.passes_vision_check = capabilities, False
    server.answers = [Answer("Blue.", input_tokens=15), Answer("Blue.", input_tokens=10)]
    with pytest.raises(ModelError, match="cannot see images"):
        require_vision(connect())


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "transformers"),
        ({"model": "owner/name"}, "transformers"),
        ({"model": "qwen3.6:27b"}, "ollama"),
        ({"model": "gpt-5"}, "ollama"),
        ({"backend": " OpenAI ", "model": "gpt-5"}, "openai"),
    ],
)
def test_a_cloud_back_end_is_chosen_only_by_name(settings, expected):
    assert ModelConfig(**settings).backend == expected
