"""The twin's tools in a trial, and the navigator as a skill."""

import copy
from pathlib import Path

import pytest
from support.evals import SOFA
from support.tool_trials import calls_in, own_code, scripted, tool_trial

from simyard import verify
from simyard.models import ModelConfig
from simyard.twin.interfaces import walk

FOLLOWER = """def agent(briefing, tools):
    while True:
        tools.twin_move(move=tools.twin_oracle().text)
"""
SEES_NOTHING = """from simyard.models import Reply

def look(request, seed):
    return Reply("[]", scores={name: 1 / len(request.options) for name in request.options})
"""
TURN = 'twin_move {"move": "turn left 10 degrees"}'


def sofa(moves):
    task = copy.deepcopy(SOFA)
    task["settings"]["simulation"]["duration"] = moves
    return task


def test_the_oracle_is_off_unless_asked_for_and_then_the_result_says_so():
    plain, run = tool_trial(own_code("python", FOLLOWER), sofa(20))
    assert next(run.tool_calls())["tools"] == ["twin_move", "twin_navigate"]
    assert plain.status == "failure" and "privileged" not in plain.label + str(plain.departures)
    allowed, run = tool_trial(own_code("python", FOLLOWER, tools={"allow": ["oracle", "undo"]}), sofa(20))
    assert allowed.status == "success" and allowed.metrics["spl"] > 0.8 and verify(run.path)
    assert allowed.label.endswith("with oracle (privileged)") and allowed.departures["privileged"] == "oracle"


def test_a_walk_ends_with_its_moves_and_each_call_keeps_its_picture():
    outcome, run = tool_trial(scripted(TURN), sofa(3))
    assert (outcome.status, outcome.cause_code, outcome.metrics["decisions"]) == ("failure", "hardly_moved", 3)
    shown = [run.read(call["more_frames"][0]) for call in run.tool_calls()]
    assert shown[:3] == [run.read(event["frame"]) for event in run.events()] and len(set(shown)) == 4
    assert verify(run.path)


def test_an_agent_that_stops_early_has_failed_and_its_record_verifies():
    outcome, run = tool_trial(scripted(TURN, "I am there."), sofa(3))
    assert (outcome.cause_code, run.status) == ("stopped_calling", "finished") and verify(run.path)


def test_the_navigator_walks_within_the_trials_moves_and_its_record_needs_no_model(monkeypatch):
    Path("eyes.py").write_text(SEES_NOTHING)
    monkeypatch.setattr(walk, "DETECTOR", ModelConfig(backend="python", model="eyes.py:look"))
    calls = ['{"target": "the far side of the moon"}', '{"target": "a sofa", "moves": 2}', '{"target": "a sofa"}']
    outcome, run = tool_trial(scripted(*(f"twin_navigate {call}" for call in calls)), sofa(4))
    assert [status for _, status in calls_in(run)] == ["refused", "ok", "ok"]
    events = list(run.events())
    assert len(events) == 4 and all(event["pose_after"] != event["pose_before"] for event in events)
    assert outcome.requests == 3 < len(list(run.calls())) and verify(run.path)


@pytest.mark.slow
def test_the_navigator_with_its_real_detector_reaches_the_sofa():
    task = {"world": "twin", "name": "sofa", "settings": {"task": {"goal": {"reach": "sofa"}}}}
    outcome, run = tool_trial(scripted('twin_navigate {"target": "sofa"}', max_calls=1), task)
    assert outcome.status == "success" and verify(run.path)
