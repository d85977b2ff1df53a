"""The tools that work from depth, checked against the simulator's truth, which they never tell."""

import json
import re
import runpy
from contextlib import closing
from pathlib import Path

import mujoco
import numpy as np
import pytest
from support.evals import run_eval, trials_in

from simyard.errors import SimyardError
from simyard.robot import RobotConfig
from simyard.robot.interfaces.tools.toolset import RobotTools
from simyard.robot.skills.collision_model import arm_model
from simyard.robot.skills.depth.regions import regions, thing_at
from simyard.robot.skills.scene_model import Box
from simyard.worlds.tools import ToolResult

EXAMPLE = Path(__file__).parents[2] / "examples/agents/pick_and_place.py"
TRUE_WORDS = re.compile("privileged|hold|fell|tipped|blocked|in the way|akita|wine_bottle|cheese|cabinet", re.I)


@pytest.fixture(scope="module")
def _loaded(tmp_path_factory):
    config = RobotConfig(policy="learned", fast_camera=True, max_steps=400)
    with closing(RobotTools(str(tmp_path_factory.mktemp("runs")), config)) as tools:
        yield tools


@pytest.fixture
def tools(_loaded):
    _loaded.robot_start("libero_goal", 8)
    return _loaded


def _truth(tools, name):
    return tools._current.simulator.observe(images=False)[f"{name}_1_pos"]


def _region_of(tools, name, camera=""):
    found = json.loads(tools.robot_regions(camera).text)["regions"]
    (region,) = (each for each in found if np.allclose(each["top"][:2], _truth(tools, name)[:2], atol=0.006))
    return region


def _pick_up(tools, name):
    grasp = json.loads(tools.robot_grasps(*_region_of(tools, name)["pixel"]).text)["grasps"][0]
    tools.robot_reach(grasp["approach"], grasp["orientation"], "open")
    tools.robot_move_to(grasp["position"], gripper="close")
    return grasp


def _watch_contacts(tools):
    """Gives a set that gathers the bodies that the robot touches from now on."""
    physics = tools._current.simulator.physics
    roots = physics.model.body_rootid[physics.model.geom_bodyid]
    robot = physics.model.body("robot0_base").id
    touched = set()

    def note(action):
        pairs = roots[physics.data.contact.geom]
        touched.update(physics.model.body(body).name for body in pairs[(pairs == robot).any(axis=1)].ravel())
        touched.discard("robot0_base")

    tools._current.session.before_step = note
    return touched


def test_a_pixel_of_any_picture_gives_the_point_that_it_shows(tools):
    for camera in ("", "sideview", "robot0_eye_in_hand"):
        cheese = _region_of(tools, "cream_cheese", camera)
        point = json.loads(tools.robot_measure(*cheese["pixel"], camera).text)["point"]
        assert np.allclose(point, _truth(tools, "cream_cheese"), atol=0.022)
    x, y = cheese["pixel"]
    assert json.loads(tools.robot_measure(256 + x, y).text)["point"] == point  # the wrist's half of the usual picture


def test_the_arm_is_no_region_and_its_model_has_nothing_else(tools):
    answer = json.loads(tools.robot_regions().text)
    assert answer["table_z"] == 0.9 and max(region["high"][2] for region in answer["regions"]) < 1.25
    assert not [region for region in answer["regions"] if region["high"][2] > 1.1 and region["top"][1] > -0.15]
    model = arm_model(tools._current.simulator.items.layout.mjcf)
    names = [mujoco.mj_id2name(model, mujoco.mjtObj.mjOBJ_BODY, body) for body in range(1, model.nbody)]
    assert all(name.startswith(("robot0_", "gripper0_", "mount0_")) for name in names)
    assert model.narena < 50e6  # each look makes data for it


def test_a_proposed_grasp_holds_and_a_reach_lifts_the_load_over_what_is_in_the_way(tools):
    grasp = _pick_up(tools, "wine_bottle")
    others = {name: _truth(tools, name) for name in ("akita_black_bowl", "plate", "cream_cheese")}
    touched = _watch_contacts(tools)
    with pytest.raises(SimyardError, match="or what it holds, would be"):
        tools.robot_reach([*others["akita_black_bowl"][:2] + (0.05, 0), grasp["position"][2]])
    # In a straight line, the bottle would be dragged through the bowl.
    assert "arrived" in tools.robot_reach([0.03, 0.1, grasp["position"][2] + 0.03]).text
    assert np.allclose(_truth(tools, "wine_bottle"), [0.03, 0.1, 0.93], atol=0.015)
    assert all(np.allclose(_truth(tools, name), before, atol=0.001) for name, before in others.items())
    assert touched == {"wine_bottle_1_main"}


def test_an_unprivileged_agent_is_told_nothing_of_the_true_state(tools):
    answers = [tools.robot_start("libero_goal", 8)]
    answers += [tools.robot_move_to([-0.19, -0.04, 0.8]), tools.robot_move([0, 0, 0, 0, 0, 0, 1], 100)]
    assert "stopped short" in answers[1].text
    tools._current.session.max_steps = tools._current.session.steps + 1
    answers.append(tools.robot_instruct("pick up the bowl"))
    assert "The episode is over: failure. \n" in answers[-1].text
    assert not any(TRUE_WORDS.search(answer.text) or answer.more_pngs for answer in answers)


def test_what_cannot_be_done_is_refused_and_takes_no_step(tools):
    plate = _region_of(tools, "plate")["pixel"]
    refusals = {
        "x must be from 0 to 511": lambda: tools.robot_measure(512, 0),
        "y from 0 to 255": lambda: tools.robot_grasps(0, -1, "sideview"),
        "did you mean sideview": lambda: tools.robot_regions("sidevew"),
        "count must be": lambda: tools.robot_grasps(*plate, count=0),
        "shows the table": lambda: tools.robot_grasps(200, 240),
        "found no grasp": lambda: tools.robot_grasps(*plate),
        "into what depth shows": lambda: tools.robot_reach([0.1, 0.2, 0.88]),
        "out of the arm's reach": lambda: tools.robot_reach([0.6, 0, 1.2]),
        "each 3 numbers": lambda: tools.robot_reach([0, float("nan"), 1]),
    }
    for words, call in refusals.items():
        with pytest.raises(SimyardError, match=words):
            call()
    assert tools._current.session.steps == 0


def test_a_thing_is_told_from_the_wide_one_that_it_stands_on():
    def block(centre, half):
        return Box(np.array(centre), np.eye(3), np.array(half)).points(0.006)

    shelf = block((0, 0, 0.01), (0.1, 0.1, 0.01))
    cup = block((0.03, 0, 0.055), (0.02, 0.02, 0.03))
    apart = block((0, 0.2, 0.02), (0.02, 0.02, 0.02))
    points = np.vstack([shelf, cup, apart])
    assert [len(region) for region in regions(points)] == [len(shelf) + len(cup), len(apart)]
    found = points[thing_at(points, np.array([0.03, 0, 0.085]))]
    assert 0.02 < found[:, 2].min() < 0.035 and np.allclose(np.ptp(found[:, :2], axis=0), 0.04)
    assert regions(np.empty((0, 3))) == []


@pytest.mark.parametrize(
    "instruction",
    [
        "open the top drawer and put the bowl inside",
        "put the bowl on the plate and turn on the stove",
        "put the bowl on the left of the plate",
        "do not put the bowl on the plate",
    ],
)
def test_the_example_does_nothing_with_a_sentence_that_it_cannot_read(instruction):
    agent = runpy.run_path(str(EXAMPLE))["agent"]
    assert agent(ToolResult(f"Task: {instruction}\n"), tools=None).startswith("I did nothing")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "goal"),
    [
        ([0.069, -0.02, 1.006], [-0.296, 0.002, 1.017]),
        ([-0.253, -0.015, 1.013], [0.014, -0.03, 1.073]),
    ],
)
def test_a_reach_touches_nothing_where_a_straight_move_does(tools, start, goal):
    touched = []
    for move in (tools.robot_reach, tools.robot_move_to):
        tools.robot_start("libero_goal", 8)
        tools.robot_reach(start, [0, 0, 0])
        touched.append(_watch_contacts(tools))
        assert "arrived" in move(goal).text
    assert not touched[0] and touched[1]


@pytest.mark.slow
def test_the_example_needs_its_pictures_to_put_the_cheese_in_the_bowl():
    agent = {"python": f"{EXAMPLE}:agent", "tools": True}
    settings = {"fast_camera": True, "image_size": 512, "cameras": ["front"]}
    task = {"suite": "libero_goal", "tasks": [6], "seeds": 1, "settings": settings}
    run_eval(agents={"seeing": agent, "grey": agent | {"blind": True}}, tasks=[task], options={"workers": 1})
    assert {trial["agent"]: trial["status"] for trial in trials_in()} == {"seeing": "success", "grey": "failure"}
