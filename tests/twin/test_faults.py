"""What the agent does wrong ends its run as a failure. Anything else is an error."""

from pathlib import Path

import pytest
from support.fake_model_server import Answer
from support.twin_runs import rewritten, run_in_room

from simyard.models.errors import AgentCrashed, UnusableReply
from simyard.runs import open_run
from simyard.twin.replay import differences

GOAL = {"goal": {"reach": "red box"}}
AT_THE_START = {"goal": {"reach": [2, 1, 1]}, "stop_on_success": False}


def _served(server, **settings):
    return {"backend": "ollama", "model": "m", "base_url": server.url, "replies": [], **settings}


def _python(statement, name="mine.py"):
    Path(name).write_text(f"import sys\n\ndef answer(request, seed):\n    {statement}\n")
    return {"backend": "python", "model": f"{Path(name).resolve()}:answer", "replies": []}


def _verdict(summary):
    return summary.status, summary.outcome["success"], summary.outcome.get("cause")


@pytest.mark.parametrize(("fault", "said"), [(Answer(""), "empty"), (Answer("Move", cut_off=True), "max_tokens")])
def test_an_unusable_reply_is_a_failure_with_its_cause(server, fault, said):
    server.answers = [Answer(), Answer(), fault]
    summary, events = run_in_room(vlm=_served(server, check_vision=False), task=GOAL, simulation={"duration": 5})
    assert _verdict(summary) == ("finished", False, UnusableReply.cause)
    assert (len(events), summary.outcome["spl"]) == (2, 0)
    assert said in open_run(summary.run_dir).result.message


@pytest.mark.parametrize("mode", [{}, {"action_mode": "choice"}, {"action_mode": "choice", "choice_by": "looking"}])
@pytest.mark.parametrize("statement", ["sys.exit(0)", "1 / 0"])
def test_a_crash_at_the_first_decision_is_a_failure(statement, mode):
    summary, events = run_in_room(vlm=_python(statement), task=GOAL, agents=mode)
    assert (_verdict(summary), events) == (("finished", False, AgentCrashed.cause), [])


def test_a_server_that_the_agent_cannot_reach_is_an_error():
    summary, _ = run_in_room(vlm=_python("raise ConnectionRefusedError"), task=GOAL)
    assert _verdict(summary) == ("error", False, None)


def test_a_run_with_no_goal_names_the_cause_and_has_no_verdict():
    assert _verdict(run_in_room([""])[0]) == ("finished", None, UnusableReply.cause)


def test_a_fault_after_the_goal_still_fails_the_run():
    summary, (event,) = run_in_room(["stay", ""], task=AT_THE_START)
    assert (event["success"], summary.outcome["success"], summary.outcome["spl"]) == (True, False, 0)


def test_a_refusal_in_the_vision_check_is_a_failure(server):
    refusal = b'{"choices": [{"message": {"role": "assistant", "refusal": "No."}, "finish_reason": "stop"}]}'
    server.answers = [Answer("Blue"), Answer(raw=refusal)]
    summary, events = run_in_room(vlm=_served(server, backend="openai_compatible"), task=GOAL)
    assert (_verdict(summary), events) == (("finished", False, UnusableReply.cause), [])
    assert {call["purpose"] for call in open_run(summary.run_dir).calls()} == {"vision_check"}


@pytest.mark.parametrize("other", ["return 'stay'", "raise ConnectionRefusedError"])
def test_one_members_fault_fails_the_team_and_is_charged_to_that_member(other):
    ann = {"name": "Ann", "task": GOAL, "vlm": _python(other, "ann.py")}
    bo = {"name": "Bo", "start_x": 2, "start_y": 3, "vlm": _python("1 / 0", "bo.py")}
    summary, _ = run_in_room(agents={"team": [ann, bo]})
    assert _verdict(summary) == ("finished", False, AgentCrashed.cause)
    assert [agent.get("cause") for agent in summary.outcome["agents"]] == [None, AgentCrashed.cause]
    assert summary.message.startswith("Bo: ") and "ZeroDivisionError" in summary.message


def _without_cause(record):
    del record["outcome"]["cause"], record["outcome"]["agents"][0]["cause"]


@pytest.mark.parametrize(
    ("forge", "named"),
    [
        (lambda record: record["outcome"].update(success=True), "outcome's success"),
        (lambda record: record["outcome"].update(cause="bad luck"), "outcome's cause"),
        (lambda record: record.update(status="error"), "outcome's cause"),
        (lambda record: record.update(message="the server died"), "no recorded reply"),
        (lambda record: record["calls"].pop(), "no recorded reply"),
        (lambda record: record["events"].pop(), "goes on after"),
        (lambda record: record["config"]["simulation"].update(duration=1), "ends with no fault"),
        (_without_cause, "no recorded reply"),
    ],
)
def test_replay_exposes_a_fault_that_was_altered_and_hashed_anew(tmp_path, forge, named):
    real = open_run(run_in_room(["stay", ""], task=GOAL, visualization={"save_frames": False})[0].run_dir)
    record = real.result.model_dump() | {"events": [*real.events()], "calls": [*real.calls()], "config": real.config()}
    forge(record)
    del record["hash"], record["last_hashes"], record["files"]
    forged = rewritten(tmp_path, details=real.manifest.details, **record)
    assert any(named in difference for difference in differences(forged))
