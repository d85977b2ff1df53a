"""A body fits wherever it really fits, walks round furniture, and gives way at a door."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scenes import box, load, prim, write_stage
from support.twin_runs import verified_events

from simyard import twin
from simyard.errors import SimyardError
from simyard.spatial.body import Body
from simyard.spatial.body_size import BodySize
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.nav_graph import NavGraph
from simyard.twin.config import TwinConfig


def two_rooms(door, turn=0.0, wall=0.2):
    def room(name, west, east):
        outline = f"custom float2[] simyard:outline = {[(west, -3), (east, -3), (east, 3), (west, 3)]}"
        return prim("Xform", name, outline, "custom float2 simyard:heights = (0, 3)")

    return prim(
        "Xform",
        "House",
        f'double xformOp:rotateZ = {turn}\nuniform token[] xformOpOrder = ["xformOp:rotateZ"]',
        box("Floor", (-2, -3, -0.1), (10, 3, 0)),
        box("Wall_1", (4, -3.5, 0), (4 + wall, -door / 2, 3)),
        box("Wall_2", (4, door / 2, 0), (4 + wall, 3.5, 3)),
        room("Office", -2, 4),
        room("Hall", 4 + wall, 10),
    )


def _run(body, **sections):
    settings = {"scene": {"usd_path": write_stage(body)}, "camera": {"width": 32, "height": 24}}
    return twin.run(TwinConfig.model_validate(settings | {"task": {"goal": {"reach": "hall"}}} | sections))


@settings(max_examples=60)
@given(
    st.floats(0.1, 0.5),
    st.floats(0, 360),
    st.floats(-1, 1),
    st.sampled_from([0.01, 0.2, 2]),
    st.sampled_from([-0.01, 0.015, 0.08]),
)
def test_a_body_gets_through_a_gap_if_and_only_if_it_fits(radius, turn, start_y, wall, slack):
    body = Body(CollisionWorld(load(two_rooms(2 * radius + slack, turn, wall))), BodySize(radius, 1.6, 0.3))
    spots = NavGraph(body, (0.0, start_y, 0.0)).spots
    assert (spots[:, :2] @ (math.cos(math.radians(turn)), math.sin(math.radians(turn))) > 8).any() == (slack > 0)


@pytest.mark.parametrize("turn", [0, 31, 45])
def test_the_oracle_walks_through_a_door_that_is_2_cm_wider_than_it(turn):
    agents = {"baseline": "shortest_path", "wall_clearance": 0.35, "start_x": 0.3, "start_y": 1.7}
    (agent,) = _run(two_rooms(0.72, turn, 0.6), agents=agents).outcome["agents"]
    assert agent["success"] and agent["spl"] > 0.95


@pytest.mark.parametrize(
    ("name", "height", "is_walked_on"), [("Bed", 0.25, False), ("Platform", 0.25, True), ("Rug", 0.02, True)]
)
def test_low_furniture_is_walked_round_and_a_step_is_not(name, height, is_walked_on):
    body = Body(CollisionWorld(load(two_rooms(1) + box(name, (1, -1, 0), (3, 1, height)))), BodySize(0.25, 1.6, 0.3))
    feet, _ = body.move((0.0, 0.0, 0.0), (2.0, 0.0, 0.0))
    assert feet == pytest.approx((2, 0, height) if is_walked_on else (0.75, 0, 0), abs=0.001)


@pytest.mark.parametrize("from_the_hall", [0, 10])
def test_twenty_oracles_get_through_one_door_and_never_overlap(from_the_hall):
    back = {"start": "hall", "task": {"goal": {"reach": "office"}}}
    team = [{"start": "office"}] * (20 - from_the_hall) + [back] * from_the_hall
    summary = _run(
        two_rooms(0.9), agents={"baseline": "shortest_path", "team": team}, visualization={"save_frames": False}
    )
    assert [agent["success"] for agent in summary.outcome["agents"]] == [True] * 20
    events = verified_events(summary.run_dir)
    pairs = ((a, b) for a, b in combinations(events, 2) if a["step"] == b["step"])
    assert min(min(map(math.dist, a["path"], b["path"])) for a, b in pairs) >= 0.499


def test_the_navigator_refuses_a_question_about_a_room():
    task = {"question": "How many chairs are there in the hall?"}
    with pytest.raises(SimyardError, match="cannot tell which room"):
        _run(two_rooms(1), agents={"action_mode": "navigate"}, task=task)
