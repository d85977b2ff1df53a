"""What an agent over MCP or Strands is told of the robot, and what it can do."""

import io
import re
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from simyard.errors import SimyardError
from simyard.robot import RobotConfig
from simyard.robot.interfaces.tools.toolset import RobotTools
from simyard.robot.replay import differences
from simyard.runs import open_run
from simyard.worlds.registry import get_world
from simyard.worlds.world import Locations

SMALL = {"fast_camera": True, "image_size": 64}


def _tools(folder, **settings):
    return closing(RobotTools(str(folder), RobotConfig(**SMALL | settings)))


def _pose(result):
    found = re.search(r"hand is at \[(.*?)\], with roll, pitch and yaw \[(.*?)\]", result.text)
    return [np.array(part.split(","), float) for part in found.groups()]


def _record(started):
    return open_run(Path(re.search("Record: (.*)", started.text)[1]))


@pytest.mark.parametrize("space", ["delta_pose", "absolute_pose", "joint_positions"])
def test_the_hand_goes_to_a_pose_in_the_terms_that_were_given(space, tmp_path):
    with _tools(tmp_path, action_space=space) as tools:
        started = tools.robot_start("libero_object")
        assert all(words in started.text for words in ("metres", "alphabet_soup_1", "sideview", "hold nothing"))
        moved = tools.robot_move_to([-0.1, 0.1, 0.3], [10, -15, 40], "Close")
        position, orientation = _pose(moved)
        assert "arrived" in moved.text and "fingers are 0.00" in moved.text
        assert np.allclose(position, [-0.1, 0.1, 0.3], atol=0.005) and np.allclose(orientation, [10, -15, 40], atol=2)
        assert "degrees: the arm is blocked" in tools.robot_move_to([-0.2, 0.15, -0.2]).text


def test_in_free_air_the_hand_arrives_or_is_out_of_reach_and_is_never_blocked(tmp_path):
    with _tools(tmp_path) as tools:
        tools.robot_start("libero_object")
        for place in ([-0.038, 0.115, 0.336], [0.05, -0.233, 0.382], [-0.035, -0.058, 0.449], [0.082, -0.02, 0.389]):
            moved = tools.robot_move_to(place, [0, 0, 0])
            assert "arrived" in moved.text and np.linalg.norm(_pose(moved)[0] - place) < 0.004
        far = tools.robot_move_to([0.6, 0, 0.6]).text
        assert re.search(r"stopped short by \d{3} mm", far) and "nothing is in the way" in far


@pytest.mark.parametrize("camera", ["birdview", "frontview", "robot0_eye_in_hand"])
def test_a_picture_of_depth_gives_every_distance_by_its_legend(camera, tmp_path):
    with _tools(tmp_path, depth=True) as tools:
        tools.robot_start("libero_object")
        seen = tools.robot_look(camera)
        depth = tools._current.simulator.cameras.readings([camera])[f"{camera}_depth"][::-1]
    white, near, dark, far = map(float, re.search(r"from (\d+) at (\S+) m to (\d+) at (\S+) m", seen.text).groups())
    shades = np.array(Image.open(io.BytesIO(seen.pngs[1])))
    assert np.array_equal(shades == 0, depth == 0)
    read = np.interp(shades, (dark, white), (far, near))
    assert np.abs(read - depth)[depth > 0].max() < (far - near) / 200


def test_starting_again_gives_the_episode_up(tmp_path):
    with _tools(tmp_path) as tools:
        started = tools.robot_start("libero_object")
        assert "acted as [1.0, 0.0" in tools.robot_move([3, 0, 0, 0, 0, 0, -1]).text
        tools.robot_start("libero_object")
    outcome = _record(started).result.outcome
    assert outcome["causes"] == {"gave_up": 1} and outcome["out_of_range_share"] == 1


def test_the_axes_and_fingers_are_as_it_is_told(tmp_path):
    with _tools(tmp_path, masks=True, depth=True, calibration=True) as tools:
        tools.robot_start("libero_object")
        columns = []
        for y in (-0.15, 0.15):
            result = tools.robot_move_to([-0.05, y, 0.25], [0, 0, 0])
            front_masks = np.array(Image.open(io.BytesIO(result.pngs[2])))[:, :64]
            columns.append(np.nonzero((front_masks == 128).all(axis=2))[1].mean())
        assert "robot is grey" in result.text and columns[0] < 30 < 34 < columns[1]
        data = tools._current.simulator.physics.data
        gap = np.abs(data.body("gripper0_leftfinger").xpos - data.body("gripper0_rightfinger").xpos)
        assert np.allclose(gap, [0, 0.08, 0], atol=0.004)


def test_it_hears_what_it_holds_and_what_fell_and_can_undo_that(tmp_path):
    with _tools(tmp_path) as tools:
        started = tools.robot_start("libero_object")
        held = tools.robot_instruct("pick up the alphabet soup")
        assert "hold alphabet_soup_1" in held.text and "fell" not in held.text
        lifted = tools.robot_move_to((_pose(held)[0] + [0, 0, 0.05]).tolist())
        dropped = tools.robot_move([0, 0, 0, 0, 0, 0, -1], 20)
        assert "hold nothing" in dropped.text and "alphabet_soup_1 fell" in dropped.text
        back = tools.robot_undo()
        assert back.png == lifted.png and back.text.splitlines()[1:] == lifted.text.splitlines()[1:]
        assert tools.robot_look().png == back.png != tools.robot_look("birdview").png
        with pytest.raises(SimyardError, match="2 calls have moved the arm"):
            tools.robot_undo(3)
        assert "over: success. with 1 undo" in tools.robot_instruct("put it in the basket").text
    record = _record(started)
    assert record.result.outcome["departures"].items() >= {"undo": 1, "outside_agent": True}.items()
    world = get_world("robot")
    assert "undo: 1" in world.describe(record).outcome
    assert "undo: 1" in world.view(record, Locations()).summary().episodes[1].departures
    assert [event["outcome"] for event in record.events() if event["type"] == "end"] == ["stopped", "success"]
    assert not list(differences(record))


def test_any_policy_can_be_behind_robot_instruct(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from simyard.robot import RobotPolicy\n"
        "class Rises(RobotPolicy):\n"
        "    def act(self, observation):\n"
        "        rises = observation.instruction == 'up' and 'agentview_depth' in observation.sensors\n"
        "        return [[0, 0, rises, 0, 0, 0, -1]]\n"
    )
    with _tools(tmp_path, policy=f"{file}:Rises", depth=True) as tools:
        started = tools.robot_start("libero_object")
        assert "robot_instruct directs Rises" in started.text
        assert _pose(tools.robot_instruct("up", 10))[0][2] > _pose(started)[0][2] + 0.05
    with pytest.raises(SimyardError, match="did you mean openpi"):
        _tools(tmp_path, policy="openpie")


def test_a_blind_agent_gets_grey_pictures_and_the_configs_instruction(tmp_path):
    with _tools(tmp_path, blind=True, instruction="wave to the camera") as tools:
        started = tools.robot_start("libero_object")
        assert started.text.startswith("Task: wave to the camera\n")
        for result in (started, tools.robot_look("sideview")):
            assert np.unique(Image.open(io.BytesIO(result.png))).tolist() == [128]
