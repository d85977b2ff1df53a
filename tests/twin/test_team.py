import io
import math

import numpy as np
from PIL import Image
from support.fake_model_server import Answer
from support.twin_runs import run_in_room

from simyard.runs import open_run


def _agent(name, x, y, yaw, *replies):
    return {"name": name, "start_x": x, "start_y": y, "start_yaw": yaw, "vlm": {"replies": list(replies or ["stay"])}}


def _run(*team, decisions=1, **agents):
    return run_in_room(agents={"team": list(team), **agents}, simulation={"duration": decisions})


def _first_view(summary, events):
    return np.asarray(Image.open(io.BytesIO(open_run(summary.run_dir).read(events[0]["frame"]))))


def test_an_agent_sees_another_but_not_through_a_wall():
    ann = _agent("Ann", 1, 3, 0)
    alone = _first_view(*_run(ann))
    assert (_first_view(*_run(ann, _agent("Bo", 3, 3, 180))) != alone).any(axis=2).mean() > 0.03
    assert (_first_view(*_run(ann, _agent("Bo", 7, 3, 180))) == alone).all()


def test_agents_that_walk_at_each_other_never_overlap():
    _, events = _run(
        _agent("Ann", 1, 3, 0, "move forward 1 m"), _agent("Bo", 4, 3, 180, "move forward 1 m"), decisions=3
    )
    ann, bo = ([feet for e in events if e["agent"] == name for feet in e["path"]] for name in ("Ann", "Bo"))
    assert min(map(math.dist, ann, bo)) >= 0.499
    assert "agent:Bo" in [event["collided_with"] for event in events]


def test_agents_given_one_start_stand_apart():
    _, (ann, bo) = _run(_agent("Ann", 2, 3, 0), _agent("Bo", 2, 3, 0))
    assert math.dist(ann["path"][0], bo["path"][0]) >= 0.499


def test_speech_reaches_only_those_within_earshot():
    team = _agent("Ann", 1, 1, 0, 'Say "move forward 1 m".', "stay"), _agent("Bo", 1, 3, 0), _agent("Cy", 9, 5, 0)
    summary, events = _run(*team, decisions=2, earshot_m=3)
    heard = [(call["agent"], call["step"]) for call in open_run(summary.run_dir).calls() if "Ann say" in call["prompt"]]
    assert heard == [("Bo", 1)]
    assert (events[0]["heard_by"], events[0]["travelled_m"]) == (["Bo"], 0)


def test_under_latency_a_quick_model_acts_more_often_than_a_slow_one(server):
    server.answers = [Answer("stay", delay_s=0.25)]
    slow = _agent("Slow", 1, 1, 0) | {"vlm": {"backend": "ollama", "model": "m", "base_url": server.url}}
    clock = {"duration": 3, "time_model": "latency", "decision_interval": 0.1}
    summary, events = run_in_room(agents={"team": [slow, _agent("Quick", 1, 3, 0)]}, simulation=clock)
    assert [event["agent"] for event in events[:2]] == ["Quick", "Quick"]
    assert [agent["stand_in"] for agent in summary.outcome["agents"]] == [False, True]
