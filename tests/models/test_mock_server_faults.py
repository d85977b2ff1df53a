"""Each fault of the mock server either runs, or stops with its cause and a flag with which it then runs."""

import json
import shlex
import threading
from http.server import ThreadingHTTPServer
from unittest.mock import ANY

import pytest
from support.mock_model_server import MOVE, Handler
from support.twin_runs import room_settings, verified_events

from simyard import twin
from simyard.cli.options.assignments import parse_assignments
from simyard.config.settings import check
from simyard.models import Reply
from simyard.runs import open_run
from simyard.twin.config import TwinConfig

OLLAMA, COMPATIBLE = BOTH = ("ollama", "openai_compatible")


@pytest.fixture(scope="module")
def walk():
    def walk(backend, model, *options):
        vlm = {"backend": backend, "model": model, "base_url": f"http://127.0.0.1:{server.server_port}"}
        vlm |= parse_assignments(list(options), "--model-option")
        return twin.run(check(TwinConfig, room_settings(vlm=vlm, simulation={"duration": 2}), "test"))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield walk
        server.shutdown()


def _walked_m(summary):
    assert summary.status == "finished", summary.message
    events = verified_events(summary.run_dir)
    return events[-1]["pose_after"]["x"] - events[0]["pose_before"]["x"]


def _last_reply(summary):
    return Reply(**list(open_run(summary.run_dir).calls())[-1]["reply"])


@pytest.mark.parametrize("backend", BOTH)
@pytest.mark.parametrize("fault", ["none", "no-seed", "no-max-tokens", "chunks", "standard-fields"])
def test_it_runs_with_no_setting(walk, backend, fault):
    summary = walk(backend, fault)
    assert _walked_m(summary) == 1 and _last_reply(summary).text == MOVE
    assert _last_reply(summary).unseeded == ((backend, fault) == (COMPATIBLE, "no-seed"))


@pytest.mark.parametrize("backend", BOTH)
def test_prose_runs_and_moves_nothing(walk, backend):
    summary = walk(backend, "prose")
    assert _walked_m(summary) == 0 and summary.outcome["parse_rate"] == 0


@pytest.mark.parametrize(
    ("backend", "fault", "options", "cause", "cure"),
    [
        *((backend, "blind", [], "cannot see images", "check_vision=false") for backend in BOTH),
        *((backend, "always-thinks", [], "while still thinking", "max_tokens=4096") for backend in BOTH),
        *((backend, "answer-in-thinking", [], "while still thinking", "answer_in_thinking=true") for backend in BOTH),
        (OLLAMA, "thinks-to-limit", [], "while still thinking", "think=false"),
        (COMPATIBLE, "thinks-to-limit", [], "while still thinking", 'extra_body={"think": false}'),
        (COMPATIBLE, "standard-fields", ["min_p=0.1"], "Unknown field", "omit=min_p"),
        (COMPATIBLE, "standard-fields", ["think=true"], "Unknown field", "omit=chat_template_kwargs"),
    ],
)
def test_it_stops_with_its_cause_and_a_setting_that_cures_it(walk, backend, fault, options, cause, cure):
    message = walk(backend, fault, *options).message
    assert cause in message and f"--model-option {shlex.quote(cure)}" in message
    assert _walked_m(walk(backend, fault, *options, cure)) == 1


@pytest.mark.parametrize("backend", BOTH)
def test_a_runner_that_dies_is_an_error_that_points_to_another_model(walk, backend):
    summary = walk(backend, "runner-dies")
    assert summary.status == "error" and "the runner process stopped" in summary.message
    assert "choose a smaller model (--model)" in summary.message


def test_the_record_has_each_refused_request_and_what_was_then_sent(walk):
    summary = walk(COMPATIBLE, "standard-fields", "think=false", "repeat_penalty=1.1")
    calls = list(open_run(summary.run_dir).calls())
    assert [bool(call["error"]) for call in calls] == [True, False, False, False]
    assert summary.outcome["usage"]["requests"] == 4 and "chat_template_kwargs" in json.dumps(calls[0])
    sent = {"max_tokens": 512, "seed": ANY, "reasoning_effort": "none", "repetition_penalty": 1.1}
    assert _last_reply(summary).sent == sent
