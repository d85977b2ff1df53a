from dataclasses import replace

import numpy as np
import pytest
from support.scenes import ROOM, box, load, moved, prim, sheet, write_stage
from support.twin_runs import run_in_room

from simyard import twin
from simyard.embodied.camera import CameraConfig
from simyard.embodied.renderer import SoftwareRenderer
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.scenes.building.objects import named_objects
from simyard.scenes.model import Region
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose
from simyard.twin.config import AgentSettings, GoalConfig
from simyard.twin.sim.body import AgentBody
from simyard.twin.tasks.episodes import EpisodeMaker
from simyard.twin.tasks.goals import goal_prompt, new_goal
from simyard.twin.tasks.targets import find_target

CAMERA = CameraConfig(width=160, height=120)
NO_START = {"start_x": None, "start_y": None, "start_yaw": None}
SURVEY_ORIGIN = (691_234.567, 5_334_567.891, 512.345)


def _rectangle(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north)]


def _room(name, *sides):
    outline = f"custom float2[] simyard:outline = {_rectangle(*sides)}"
    called = f'custom string simyard:name = "{name.replace("_", " ").lower()}"'
    return prim("Xform", name, outline, called, "custom float2 simyard:heights = (0, 3)")


ROOMS = ROOM + _room("Office_1", 0, 0, 5, 6) + _room("Office_2", 5, 0, 10, 3) + _room("Store", 5, 3, 10, 6)
# Half a square metre of the partition's one large face.
NOTICE = Region("notice", "thing", np.array(_rectangle(4.9, 2, 5.1, 3), float), (1.2, 1.7))


def _run(replies=("stay",), body=ROOMS, **sections):
    return run_in_room(replies, scene={"usd_path": write_stage(body, name="rooms.usda")}, **sections)


def _labelled(*regions):
    space = CollisionWorld(replace(load(ROOM), regions=regions))
    return AgentBody(space, AgentSettings(movement="walk")), SoftwareRenderer(space)


def _is_met(pose, region=NOTICE, **goal):
    body, renderer = _labelled(region)
    checked = new_goal(GoalConfig(**goal), body, CAMERA, renderer)
    return checked.stops_done(0, pose, lambda: renderer.render(CAMERA, body.eye(pose))) == 1


def test_a_room_is_reached_by_standing_in_it_and_not_beside_it():
    start = {"start_x": 3.5, "start_y": 5.2}
    _, events = _run(["move forward 1 m"] * 3, agents=start, task={"goal": {"reach": "the Store"}})
    assert [event["success"] for event in events] == [False, True]


@pytest.mark.parametrize(
    ("name", "prompt", "low", "high"), [("store", "the store", 4.5, 5.2), ("office 2", "office 2", 6.5, 7.5)]
)
def test_the_oracle_walks_into_a_room(name, prompt, low, high):
    sections = {"agents": {"baseline": "shortest_path"}, "simulation": {"duration": 20}}
    summary, _ = _run(task={"goal": {"reach": name}}, **sections)
    (agent,) = summary.outcome["agents"]
    assert agent["spl"] > 0.97 and low < agent["shortest_path_m"] < high
    assert open_run(summary.run_dir).config()["task"]["prompt"] == f"Find {prompt} and go into it."


def test_a_name_means_its_labels_and_its_prims_and_a_path_only_the_prim():
    scene = replace(load(ROOM), regions=(replace(NOTICE, name="red box"),))
    both = np.array([[5, 0.5, 0], [5.9, 3, 1.8]])
    assert np.array(find_target(scene, "Red Box").box) == pytest.approx(both, abs=0.05)
    assert find_target(scene, "/RedBox").box[1][1] == pytest.approx(1.52)
    assert find_target(scene, "/RedBox").box[1][0] == pytest.approx(5.92)


def test_a_room_that_only_means_the_same_does_not_hide_a_thing():
    scene = load(
        ROOM + _room("Closet", 0, 0, 2, 2) + _room("Lounge", 5, 0, 10, 6) + box("Wardrobe", (3, 0, 0), (4, 1, 2))
    )
    assert [find_target(scene, name).is_room for name in ("wardrobe", "closet", "living room")] == [False, True, True]


def test_what_cannot_be_seen_is_no_generated_goal():
    pane = sheet("Pane", [(1, 3, 0), (2, 3, 0), (2, 3, 2), (1, 3, 2)], "float[] primvars:displayOpacity = [0.1]")
    assert named_objects(load(ROOM + pane)) == ["/BlueBox", "/RedBox"]


@pytest.mark.parametrize(
    ("outline", "area_m2"),
    [(_rectangle(1, 1, 3, 2), 2), ([(1, 1), (3, 1), (1, 3)], 2), ([(1, 1), (4, 4), (3.9, 4.1), (0.9, 1.1)], 0.6)],
)
def test_a_labelled_thing_is_only_the_part_of_a_mesh_inside_it(outline, area_m2):
    stain = Region("stain", "thing", np.array(outline, float), (0, 0.5))
    assert find_target(replace(load(ROOM), regions=(stain,)), "stain").area_m2 == pytest.approx(area_m2, abs=0.11)


@pytest.mark.parametrize(("x", "y", "reached"), [(4.2, 2.5, True), (3.8, 2.5, False), (4.5, 0.5, False)])
def test_a_labelled_thing_is_reached_only_near_its_own_part_of_the_wall(x, y, reached):
    assert _is_met(Pose(x, y, 0), reach="notice") == reached


def test_a_labelled_thing_is_not_reached_or_seen_through_a_wall():
    behind = Region("crate", "thing", np.array(_rectangle(5.1, 0.5, 5.9, 1.5)), (0, 1.8))
    assert [_is_met(Pose(4.6, 1, 0), behind, **{kind: "crate"}) for kind in ("reach", "see")] == [False, False]
    assert [_is_met(Pose(6.5, 1, 0, 180), behind, **{kind: "crate"}) for kind in ("reach", "see")] == [True, True]


def test_a_labelled_thing_fills_its_own_share_of_the_picture():
    share = 1.02 * 0.52 * (CAMERA.focal_px / 3) ** 2 / (CAMERA.width * CAMERA.height)
    seen = [_is_met(Pose(2, 2.5, 0), see="notice", min_view_share=share * factor) for factor in (0.9, 1.1)]
    assert seen == [True, False]


def test_a_label_round_empty_air_is_refused_as_a_goal():
    air = Region("ghost", "thing", np.array(_rectangle(1, 1, 2, 2), float), (1, 2))
    with pytest.raises(SimyardError, match="ghost holds none of the scene's surfaces"):
        find_target(replace(load(ROOM), regions=(air,)), "ghost")


def test_labelled_things_are_the_goals_of_generated_episodes():
    air = Region("ghost", "thing", np.array(_rectangle(1, 1, 2, 2), float), (1, 2))
    body, renderer = _labelled(NOTICE, air)
    maker = EpisodeMaker(body, (2.0, 1.0, 0.0), CAMERA, renderer)
    prompts = {goal_prompt(maker.episode(0, number).goal, body.space.scene) for number in range(10)}
    assert prompts == {f"Find the {name} and get close to it." for name in ("notice", "red box", "blue box")}


@pytest.mark.parametrize("movement", ["walk", "fly", "bounds"])
def test_a_start_in_a_room_is_stored_as_coordinates(movement):
    summary, _ = _run(agents=NO_START | {"start": "Office 2", "movement": movement})
    stored = open_run(summary.run_dir).config()["agents"]
    assert stored.get("start") is None
    assert (stored["start_x"], stored["start_y"], stored["start_z"]) == pytest.approx((7.5, 1.5, 0), abs=0.3)


def test_a_team_shares_a_room_without_standing_in_one_another():
    _, events = _run(agents=NO_START | {"team": [{"start": "store"}] * 3})
    spots = np.array([(event["pose_before"]["x"], event["pose_before"]["y"]) for event in events])
    assert (spots > (5, 3)).all() and np.linalg.norm(spots - np.roll(spots, 1, axis=0), axis=1).min() >= 0.5


@pytest.mark.parametrize(
    ("name", "low", "high"), [("kitchen", (6, 0, 0), (10, 4.8, 0)), ("study", (3.8, 0, 2.8), (6.2, 4.8, 2.8))]
)
def test_a_group_of_prims_serves_as_a_room(name, low, high):
    events = []
    overrides = {"agents.start": name, "agents.baseline": "random", "simulation.duration": 1}
    twin.run(twin.load_config(overrides=overrides), on_event=events.append)
    feet = np.array([events[0]["pose_before"][axis] for axis in "xyz"])
    assert (feet > np.subtract(low, 0.03)).all() and (feet < np.add(high, 0.03)).all()


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"agents": NO_START | {"start": "stoer"}}, "agents.start: the scene has no room stoer; did you mean store"),
        ({"agents": NO_START | {"start": "red box"}}, "red box has no open floor"),
        ({"agents": {"start": "store"}}, "start_x"),
        ({"task": {"goal": {"reach": "stoer"}}}, "did you mean store"),
    ],
)
def test_a_start_or_goal_that_cannot_be_used_says_why(sections, message):
    with pytest.raises(SimyardError, match=message):
        _run(**sections)


def test_a_scene_at_survey_coordinates_keeps_its_millimetres():
    def walk(origin):
        agents = {"start_x": origin[0] + 2, "start_y": origin[1] + 1}
        body = prim("Xform", "Site", moved(*origin), ROOMS)
        replies = ["move forward 1 m"] * 3 + ["turn left 60 degrees and move forward 1 m"] + ["move forward 1 m"] * 4
        summary, events = _run(replies, body, agents=agents, task={"goal": {"visit": ["store", "red box"]}})
        path = [[event["pose_after"][axis] for axis in "xyz"] for event in events]
        return np.array(path) - origin, summary.outcome["agents"][0]["shortest_path_m"]

    def sense(origin):
        space = CollisionWorld(load(prim("Xform", "Site", moved(*origin), ROOM)))
        eye = np.add(origin, (2.013, 1.007, 1.6))
        frame = SoftwareRenderer(space).render(CAMERA, Pose(*eye, yaw=71, pitch=-17))
        return frame, space.cast(eye, np.random.default_rng(0).normal(size=(200, 3))).distances

    (near_path, near_m), (far_path, far_m) = walk((0, 0, 0)), walk(SURVEY_ORIGIN)
    assert far_path == pytest.approx(near_path, abs=1e-4) and far_m == pytest.approx(near_m, abs=0.01)
    (near, near_rays), (far, far_rays) = sense((0, 0, 0)), sense(SURVEY_ORIGIN)
    assert far_rays == pytest.approx(near_rays, abs=1e-6)
    assert far.depth == pytest.approx(near.depth, abs=1e-4) and (far.prim_ids == near.prim_ids).all()
    assert np.abs(far.rgb.astype(int) - near.rgb).max() <= 1
