"""A model's native tool calls, in each of the three APIs, against a mock server."""

import json

import pytest
from support.evals import SOFA
from support.fake_model_server import Answer
from support.tool_trials import calls_in, tool_trial

BACKENDS = ("ollama", "openai_compatible", "openai")
STEPS = {"steps": ["visit place=waterfront"]}


def calling(backend, name, arguments, **more):
    """A server's reply with one call."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    if backend == "ollama":
        message = {"role": "assistant", "tool_calls": [{"function": {"name": name, "arguments": arguments}}]}
        document = {"message": message, "done": True}
    elif backend == "openai":
        call = {"type": "function_call", "call_id": "c1", "name": name, "arguments": text}
        document = {"status": "completed", "output": [call]}
    else:
        call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": text}, **more}
        message = {"role": "assistant", "content": None, "tool_calls": [call]}
        document = {"choices": [{"message": message, "finish_reason": "tool_calls"}]}
    return Answer(raw=json.dumps(document).encode())


def served(server, backend, **tools):
    model = {"backend": backend, "model": "m", "base_url": server.url, "retries": 0, "check_vision": False}
    return {"model": model, "tools": tools}


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_models_calls_are_made_and_answered_in_its_own_api(server, backend, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-real-key")
    server.answers = [calling(backend, "town_give_errand", STEPS), calling(backend, "town_wait", {"minutes": 240})]
    outcome, run = tool_trial(served(server, backend))
    assert (outcome.status, outcome.requests, outcome.stand_in) == ("success", 2, False)
    body = server.received[1].body
    offered = [tool.get("function", tool) for tool in body["tools"]]
    assert [tool["name"] for tool in offered] == ["town_give_errand", "town_wait"]
    assert offered[0]["parameters"]["required"] == ["steps"]
    _, asked, answered = body.get("messages") or body["input"]
    text = list(run.tool_calls())[1]["text"]
    assert (
        answered
        == {
            "ollama": {"role": "tool", "content": text, "tool_name": "town_give_errand"},
            "openai_compatible": {"role": "tool", "content": text, "tool_call_id": "c1"},
            "openai": {"type": "function_call_output", "call_id": "c1", "output": text},
        }[backend]
    )
    sent_back = asked if backend == "openai" else asked["tool_calls"][0]["function"]
    assert sent_back["arguments"] == (STEPS if backend == "ollama" else json.dumps(STEPS))


def test_a_call_goes_back_with_its_signature_and_without_arguments_that_are_not_json(server):
    signature = {"google": {"thought_signature": "abc"}}
    server.answers = [calling("openai_compatible", "town_wait", '{"minutes": ', extra_content=signature), Answer()]
    outcome, run = tool_trial(served(server, "openai_compatible"))
    (call,) = server.received[1].body["messages"][1]["tool_calls"]
    assert (call["function"]["arguments"], call["extra_content"]) == ("{}", signature)
    assert calls_in(run) == [("town_wait", "malformed")] and outcome.cause_code == "malformed_call"


@pytest.mark.parametrize("backend", BACKENDS[:2])
@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (Answer("la la la", cut_off=True), "failure"),
        (Answer("error parsing tool call: raw='{'", status=500), "failure"),
        (Answer("out of memory", status=500), "error"),
    ],
)
def test_an_endless_or_unreadable_call_is_a_failure_and_an_outage_is_an_error(server, backend, answer, status):
    server.answers = [answer]
    assert tool_trial(served(server, backend))[0].status == status


@pytest.mark.parametrize(("kept", "pictures"), [(2, [0, 1, 1]), (0, [0])])
def test_a_model_is_sent_only_its_latest_views(server, kept, pictures):
    server.answers = [calling("ollama", "twin_move", {"move": "turn left 10 degrees"})]
    tool_trial(served(server, "ollama", views_kept=kept), SOFA)
    messages = server.received[2].body["messages"]
    assert [len(message.get("images", ())) for message in messages if message["role"] == "user"] == pictures
