import math

import pytest
from support.twin_runs import run_in_room

from simyard import twin
from simyard.errors import SimyardError

FORWARD = "move forward 1 m"


def _walked(goal, **agents):
    agents = {"baseline": "shortest_path"} | agents
    return run_in_room(task={"goal": goal}, agents=agents, simulation={"duration": 40})


def test_a_thing_behind_a_wall_is_not_reached():
    summary, events = run_in_room([FORWARD] * 4, task={"goal": {"reach": "red box"}})
    assert events[-1]["pose_after"]["x"] > 4.7
    assert [summary.outcome[key] for key in ("success", "spl", "collisions")] == [False, 0, 2]


@pytest.mark.parametrize("name", ["/RedBox", "red box", "The RedBox"])
def test_the_shortest_path_goes_round_the_wall(name):
    summary, _ = _walked({"reach": name})
    (agent,) = summary.outcome["agents"]
    # To the partition's end, half a turn round it at the body's radius, and down to 1 m from the box.
    by_hand = math.hypot(3, 3.5) + 0.25 * 2.3 + 2
    assert agent["shortest_path_m"] == pytest.approx(by_hand, rel=0.04)
    assert agent["success"] and agent["spl"] > 0.97 and "stand-in" in agent["model"]


def test_spl_is_the_shortest_path_over_the_path_taken():
    replies = ["move back 1 m", *[FORWARD] * 5]
    summary, events = run_in_room(
        replies, agents={"start_y": 2, "start_yaw": 90}, task={"goal": {"reach": [2, 5.5, 1]}}
    )
    assert len(events) == 5
    assert summary.outcome["spl"] == pytest.approx(2.5 / 5, abs=0.03)


def test_seeing_needs_the_thing_in_the_picture():
    _, events = run_in_room(["stay", "turn left 110 degrees"], task={"goal": {"see": "blue box"}})
    assert [event["success"] for event in events] == [False, True]


def test_stops_count_only_in_their_order():
    _, events = _walked({"visit": ["red box", "blue box"]}, start_x=1.3, start_y=5.2)
    assert events[0]["stops_done"] == 0 and events[-1]["stops_done"] == 2
    assert max(event["pose_after"]["x"] for event in events) > 5


@pytest.mark.parametrize("movement", ["fly", "bounds"])
def test_the_walker_also_solves_other_ways_of_moving(movement):
    assert _walked({"reach": "red box"}, movement=movement)[0].outcome["success"]


def test_an_unknown_goal_suggests_a_name():
    with pytest.raises(SimyardError, match="did you mean red box"):
        _walked({"reach": "red bx"})


def _episode(number, kind="reach", baseline="shortest_path", seed=0):
    overrides = {"task.episode": number, "task.episode_kind": kind, "agents.baseline": baseline}
    overrides |= {"simulation.seed": seed, "visualization.save_frames": False}
    return twin.run(twin.load_config(overrides=overrides)).outcome


@pytest.mark.parametrize("kind", ["reach", "see", "visit"])
def test_the_walker_solves_generated_episodes_in_the_flat(kind):
    assert all(_episode(number, kind)["success"] for number in range(2))


def test_no_episode_starts_on_a_heap_with_no_way_down():
    assert _episode(85)["spl"] > 0.9


def test_an_episode_follows_from_its_seed():
    assert _episode(0, baseline="random") == _episode(0, baseline="random") != _episode(0, baseline="random", seed=1)


@pytest.mark.slow
def test_the_walker_solves_98_of_100_episodes_in_the_flat():
    assert sum(_episode(number, seed=1)["success"] for number in range(100)) >= 98
