"""The rules of a trial whose agent calls tools, whoever the agent is. Every agent here is scripted."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.evals import eval_file, run_eval, trials_in
from support.tool_trials import ERRAND, GIVE, WAIT, calls_in, own_code, scripted, tool_trial

from simyard import verify
from simyard.errors import SimyardError
from simyard.evals.plan import read_plan
from simyard.evals.tool_use import mcp_program
from simyard.evals.tool_use.signatures import CheckedTool, MalformedCall
from simyard.town.interfaces.tools import VisitTools

STRANDS = """from strands import Agent
from support.scripted_caller import ScriptedCaller

def agent(tools):
    return Agent(model=ScriptedCaller(*{}), tools=tools, callback_handler=None)
"""
# It speaks the protocol itself, since importing the mcp library would take a second.
MCP = """import json, os, sys, time, urllib.request

def call(name, **arguments):
    body = {{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {{"name": name, "arguments": arguments}}}}
    headers = {{"content-type": "application/json", "accept": "application/json, text/event-stream"}}
    request = urllib.request.Request(os.environ["SIMYARD_MCP_URL"], json.dumps(body).encode(), headers)
    return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({{}})).open(request))["result"]

{}
"""


def mcp_agent(body, arguments="", **tools):
    Path("client.py").write_text(MCP.format(body))
    return {"mcp": f"client.py {arguments}", "tools": tools}


def test_the_world_scores_the_calls_and_the_record_verifies():
    outcome, run = tool_trial(scripted(GIVE, WAIT))
    assert (outcome.status, outcome.metrics) == ("success", {"tool_calls": 2, "malformed_calls": 0})
    assert calls_in(run) == [("town_give_errand", "ok"), ("town_wait", "ok")] and outcome.requests == 2
    assert outcome.stand_in_kinds == ("mock",) and outcome.departures == {"max_calls": 50}
    assert verify(run.path)
    log = run.path / "tools.jsonl"
    log.write_text(log.read_text().replace("240", "241"))
    assert "tools.jsonl: entry 3 was altered" in verify(run.path).problems[0]
    log.unlink()
    assert not verify(run.path)


@pytest.mark.parametrize(
    ("replies", "cause", "statuses"),
    [
        (["I have done it."], "no_calls", []),
        ([GIVE, "It is done."], "stopped_calling", ["ok"]),
        (['town_wait {"minutes": 1}'], "out_of_calls", ["ok"] * 3),
        (['town_wait {"minutes": 0}'], "out_of_calls", ["refused"] * 3),
        (['town_wait {"minutes": '], "malformed_call", ["malformed"] * 3),
        ([GIVE.replace("waterfront", "park"), WAIT], "wrong_steps", ["ok", "ok"]),
        ([GIVE.replace("waterfront", "park"), GIVE, WAIT], "wrong_steps", ["ok", "refused", "ok"]),
        ([WAIT], "not_understood", ["ok"]),
    ],
)
def test_a_failure_names_what_the_agent_did(replies, cause, statuses):
    outcome, run = tool_trial(scripted(*replies, max_calls=3))
    assert (outcome.status, outcome.cause_code) == ("failure", cause)
    assert [status for _, status in calls_in(run)] == statuses
    assert run.result.outcome["success"] is False and verify(run.path)


@pytest.mark.parametrize(("max_calls", "status"), [(3, "success"), (2, "failure")])
def test_a_malformed_call_costs_a_call_and_the_last_call_counts(max_calls, status):
    outcome, _ = tool_trial(scripted('town_wait {"hours": 1}', GIVE, WAIT, max_calls=max_calls))
    assert (outcome.status, outcome.metrics["malformed_calls"]) == (status, 1)


@pytest.mark.parametrize(
    "text", ['{"minutes": NaN}', '{"minutes": "soon"}', "[15]", '{"when": 1}', "[" * 5000, " " * 10_001 + "{}"]
)
def test_arguments_that_do_not_fit_are_malformed(text):
    with pytest.raises(MalformedCall):
        CheckedTool(VisitTools().town_wait).arguments_in(text)


CHAT = CheckedTool(VisitTools().town_chat)


@given(st.text() | st.dictionaries(st.sampled_from(["resident", "text", "x"]), st.none() | st.text()).map(json.dumps))
def test_any_arguments_are_read_as_the_signature_says_or_are_malformed(text):
    try:
        arguments = CHAT.arguments_in(text)
    except MalformedCall:
        return
    assert {name: type(value) for name, value in arguments.items()} == {"resident": str, "text": str}


def test_a_schema_comes_from_the_signature_and_the_docstring():
    assert CHAT.spec.description == "Walk over to a resident and ask something. They answer from their own memories."
    assert CHAT.spec.parameters["required"] == ["resident", "text"]
    assert CHAT.spec.parameters["properties"]["text"] == {"description": "What you say.", "type": "string"}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("raise KeyError('x')", "failure", "crashed"),
        ("raise ConnectionError('down')", "error", "run_failed"),
        ("while True:\n        with suppress(Exception): tools.town_wait(minutes=1)", "failure", "out_of_calls"),
        ("tools.town_give_errand(steps=['visit place=waterfront']); tools.town_wait(minutes=240); 1/0", "success", ""),
    ],
)
def test_a_function_calls_tools(body, status, cause):
    source = f"from contextlib import suppress\ndef agent(briefing, tools):\n    {body}"
    outcome, run = tool_trial(own_code("python", source))
    assert (outcome.status, outcome.cause_code, outcome.stand_in) == (status, cause, False)
    assert outcome.label == "python:mine.py:agent, as a player" and verify(run.path)


def test_a_fault_of_the_world_in_a_call_is_not_the_agents_failure(monkeypatch):
    monkeypatch.setattr("simyard.town.play.asking.run_and_attend", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):  # a worker makes an error of it
        tool_trial(scripted(GIVE, WAIT))


def test_a_strands_agent_pays_for_unknown_tools_and_is_stopped_when_the_trial_is_over():
    give = {"tool": "town_give_errand", "steps": ["visit place=waterfront"]}
    calls = [{"tool": "town_undo"}, give, {"tool": "town_wait", "minutes": 240}, {"tool": "town_wait"}]
    outcome, run = tool_trial(own_code("strands", STRANDS.format(calls)))
    assert calls_in(run) == [("town_undo", "malformed"), ("town_give_errand", "ok"), ("town_wait", "ok")]
    assert outcome.status == "success" and outcome.inputs.has_unknown_weights
    endless = STRANDS.format("[{'tool': 'nothing'} for _ in range(1000)]")
    outcome, _ = tool_trial(own_code("strands", endless, "endless.py", tools={"max_calls": 2}, stand_in=True))
    assert (outcome.cause_code, outcome.metrics["tool_calls"]) == ("malformed_call", 2)
    assert outcome.label.startswith("strands:endless.py:agent (stand-in)") and outcome.stand_in


def test_an_mcp_program_gets_its_task_and_its_address():
    body = """assert sys.argv[1] == call("read_task")["content"][0]["text"] and "pier" in sys.argv[1]
assert json.load(open(sys.argv[2]))["mcpServers"]["simyard"]["url"] == sys.argv[3] == os.environ["SIMYARD_MCP_URL"]
assert call("town_start")["isError"] and os.listdir() == ["mcp.json"]
call("town_give_errand", steps=["visit place=waterfront"])
call("town_wait", minutes=240)"""
    outcome, _ = tool_trial(mcp_agent(body, "{task} {config} {url}"))
    assert (outcome.status, outcome.metrics) == ("success", {"tool_calls": 3, "malformed_calls": 1}), outcome.message


@pytest.mark.parametrize(
    ("body", "status", "cause", "message"),
    [
        ("while True: call('town_wait', minutes=1)", "failure", "out_of_calls", ""),
        (
            "sys.exit('no ' + os.environ['MY_API_KEY'])",
            "failure",
            "crashed",
            "1: no [key] (the record's program_output.txt has more)",
        ),
        ("sys.exit(75)", "error", "run_failed", "status 75"),
    ],
)
def test_an_mcp_program_that_goes_wrong(monkeypatch, body, status, cause, message):
    monkeypatch.setattr(mcp_program, "LEAVING_S", 0.05)
    monkeypatch.setenv("MY_API_KEY", "0123456789abcdef")
    outcome, _ = tool_trial(mcp_agent(body, max_calls=2))
    assert (outcome.status, outcome.cause_code) == (status, cause) and outcome.message.endswith(message)


def test_an_edit_to_an_mcp_programs_file_changes_its_trials():
    def key(body):
        agent = mcp_agent(body) | {"mcp": f"{shlex.quote(sys.executable)} client.py"}
        return read_plan(Path(eval_file(agents={"agent": agent}, tasks=[ERRAND]))).trials[0].key

    assert key("pass") == key("pass") != key("call('town_wait')")


@pytest.mark.parametrize(
    ("agent", "suite", "message"),
    [
        ({"model": "embedded", "tools": True}, "town_errands", "makes no tool calls; these do: ollama"),
        ({"baseline": "oracle", "tools": True}, "town_errands", "`tools` goes with"),
        ({"mcp": "no-such-program-here"}, "town_errands", "there is no program 'no-such-program-here'"),
        ({"mcp": "a 'b"}, "town_errands", "No closing quotation"),
        (scripted(WAIT, allow=["masks"]), "town_errands", "undo"),
        (scripted(WAIT), "town_recall", "only errands and meetings have tools"),
        (scripted(WAIT), "twin_talk", "drive one agent"),
    ],
)
def test_an_agent_that_cannot_have_tools_is_refused_before_any_trial(agent, suite, message):
    with pytest.raises(SimyardError, match=message):
        read_plan(Path(eval_file(agents={"agent": agent}, tasks=[suite])))


@pytest.mark.slow
@pytest.mark.parametrize("suite", ["town_errands", "town_meetings"])
def test_each_of_the_towns_tasks_can_be_solved_through_its_tools(suite):
    source = """import json

def agent(briefing, tools):
    tools.town_give_errand(steps=json.loads(tools.town_oracle().text))
    tools.town_wait(minutes=240)
"""
    run_eval(agents={"agent": own_code("python", source, tools={"allow": ["oracle"]})}, tasks=[suite], seeds=3)
    assert [(row["task"], row["cause"], row["message"]) for row in trials_in() if row["status"] != "success"] == []
    assert len(trials_in()) == 30
