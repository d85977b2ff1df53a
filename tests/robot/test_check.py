"""`robot check`, and the conventions that it names, in the mock environment."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support.robot import FakeGr00t, of_type, run_robot
from typer.testing import CliRunner

import simyard
from simyard.cli.robot import app
from simyard.config.settings import check as checked
from simyard.errors import SimyardError
from simyard.robot.check.candidates import candidates
from simyard.robot.check.probes import Probe
from simyard.robot.check.runner import check
from simyard.robot.config import RobotConfig
from simyard.robot.diagnosis.progress import progress
from simyard.robot.diagnosis.trace import Subgoal, Trace, Track
from simyard.robot.policies.adapter import adapt_action, adapt_sensors
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.specs.actions import EpisodeError
from simyard.robot.specs.conventions import Conventions
from simyard.robot.specs.observations import FRONT, WRIST, state_vector
from simyard.stats.sign_test import sign_test

SETTINGS = {"mock_environment": True, "task": 0, "max_steps": 12, "image_size": 128}


class Seeker(RobotPolicy):
    """A stand-in that heads for the green square in the wrist's picture, with a fault on either side."""

    stand_in = True
    horizon = 2

    def __init__(self, see=lambda sensors: sensors[WRIST], gain=1.0):
        self.see = see
        self.gain = gain

    def act(self, observation):
        green = np.argwhere(self.see(observation.sensors)[..., 1] == 160)
        way = 64 - green.mean(axis=0) if len(green) else np.zeros(2)
        move = self.gain * way / max(8, np.abs(way).max())
        return [[*move, 0, 0, 0, 0, -1]]


def _check(policy, tmp_path, **settings):
    return check(RobotConfig.model_validate(SETTINGS | {"output_dir": str(tmp_path)} | settings), policy)


def _upside_down():
    return Seeker(see=lambda sensors: sensors[WRIST][::-1, ::-1])


def test_a_turned_picture_is_named_and_its_setting_cures_a_run(tmp_path):
    result = _check(_upside_down(), tmp_path)
    [finding] = result.findings
    assert (finding.convention, finding.setting) == ("image", "--convention image=rotate_180")
    assert (finding.with_setting.successes, finding.without_setting.successes) == (5, 0)
    assert json.loads(Path(result.run_dir, "check.json").read_text())["verdict"] == "wrong_convention"
    assert simyard.verify(result.run_dir).ok
    summary, _ = run_robot(_upside_down(), **SETTINGS, conventions=finding.conventions)
    assert summary.typed_outcome.successes == 1
    assert summary.typed_outcome.departures["conventions"] == {"image": "rotate_180"}


def test_a_scale_is_worked_out_from_the_actions(tmp_path):
    [finding] = _check(Seeker(gain=0.05), tmp_path).findings
    assert (finding.convention, finding.conventions) == ("scale", {"action_scale": 20})


def test_a_setting_of_the_users_is_tried_without(tmp_path):
    [finding] = _check(Seeker(), tmp_path, conventions={"image": "rotate_180"}).findings
    assert finding.conventions == {"image": "as_is"}


def test_a_policy_that_works_gets_no_finding(tmp_path):
    result = _check(Seeker(), tmp_path)
    assert (result.verdict, result.findings, result.as_given.successes) == ("works", [], 6)


def test_a_random_policy_is_called_weak(tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text(json.dumps(SETTINGS))
    done = CliRunner().invoke(app, ["check", "-c", str(config), "--policy", "mock", "--json"])
    result = json.loads(done.stdout)
    assert (done.exit_code, result["verdict"], result["findings"]) == (0, "weak", [])


def test_a_check_that_runs_out_of_episodes_claims_nothing(tmp_path):
    result = check(RobotConfig.model_validate(SETTINGS), _upside_down(), max_episodes=8)
    assert (result.verdict, result.findings, result.episodes) == ("unfinished", [], 8)


def test_an_outage_is_an_error_and_no_verdict(tmp_path):
    def fail(sensors):
        raise EpisodeError("the server is down")

    with pytest.raises(SimyardError, match="the server is down"):
        _check(Seeker(see=fail), tmp_path)


def test_the_settings_reach_a_servers_client():
    with FakeGr00t() as server:
        options = {"policy": "groot", "policy_options": {"host": "127.0.0.1", "port": server.port}}
        _, events = run_robot(**SETTINGS, **options, conventions={"gripper": "inverted", "turn_scale": 2})
    assert of_type(events, "steps")[0]["actions"][0] == pytest.approx([0, 0.1, 0.2, 0.6, 0.8, 1, 1])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"conventions": {"griper": "inverted"}}, "did you mean gripper"),
        ({"conventions": {"action_scale": 0}}, "keep the arm still"),
        ({"conventions": {"move_scale": 2}, "action_space": "joint_positions"}, "changes of pose"),
        ({"conventions": {"cameras": "swapped"}, "cameras": "front"}, "needs both"),
        ({"conventions": {"state": "controller"}, "suite": "metaworld_mt10"}, "never turns"),
    ],
)
def test_a_convention_that_cannot_apply_is_refused(settings, message):
    with pytest.raises(SimyardError, match=message):
        checked(RobotConfig, settings, "settings")


@pytest.mark.parametrize(
    ("gripper", "opens", "closes"), [("inverted", 1, -1), ("zero_closes", 1, 0), ("zero_opens", 0, 1)]
)
def test_each_gripper_convention_is_suspected_first_and_mapped_to_liberos(gripper, opens, closes):
    actions = np.array([[1, 0, 0, 0, 0, 0, opens], [1, 0, 0, 0, 0, 0, closes]], float)
    assert [adapt_action(action, Conventions(gripper=gripper))[-1] for action in actions] == [-1, 1]
    suspects = candidates(Probe(0, 0, {}, False, 0, actions), RobotConfig(), uses_images=True)
    assert ({"gripper": gripper},) in [suspect.cures for suspect in suspects if suspect.sign]


@pytest.mark.parametrize(
    ("key", "value"), [("state", "controller"), ("quaternion", "wxyz"), ("state_rotation", "euler")]
)
def test_an_undo_value_restores_the_rotation(key, value):
    for turn in Rotation.random(20, 0):
        sensors = {"robot0_eef_pos": np.zeros(3), "robot0_eef_quat": turn.as_quat(), "robot0_gripper_qpos": np.ones(2)}
        changed = adapt_sensors(sensors, Conventions(**{key: value}), None)
        restored = adapt_sensors(changed, Conventions(**{key: f"undo_{value}"}), None)
        assert not Rotation.from_quat(changed["robot0_eef_quat"]).approx_equal(turn)
        assert Rotation.from_quat(restored["robot0_eef_quat"]).approx_equal(turn, atol=1e-6)
        if value == "euler":
            assert state_vector(changed)[3:6] == pytest.approx(turn.as_euler("xyz"))


def test_depth_and_intrinsics_follow_a_flipped_picture():
    depth = np.arange(1.0, 17).reshape(4, 4)
    matrix = np.array([[-5, 0, 1.2], [0, 5, 1.7], [0, 0, 1]])
    sensors = {FRONT: np.zeros((4, 4, 3), np.uint8), "agentview_depth": depth, "agentview_intrinsics": matrix}
    flipped = adapt_sensors(sensors, Conventions(front_image="flip_vertical"), None)
    point = flipped["agentview_depth"][3, 1] * np.linalg.inv(flipped["agentview_intrinsics"]) @ [1, 3, 1]
    assert point == pytest.approx(depth[0, 1] * np.linalg.inv(matrix) @ [1, 0, 1])


def test_progress_rises_with_reaching_lifting_carrying_and_placing():
    position = np.array([[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0.1], [0.2, 0, 0.1], [0.4, 0, 0]])
    is_held = position[:, 2] > 0
    track = Track("bowl", True, position, np.zeros(6), np.zeros(6), np.array([0.2, 0.1, 0, 0, 0, 0]), is_held, is_held)
    subgoal = Subgoal("on bowl plate", np.arange(6) == 5, track, np.tile([0.4, 0, 0], (6, 1)), None)
    trace = Trace(position, is_held, [track], [subgoal])
    assert progress(trace) == pytest.approx([0, 0.15, 0.3, 0.5, 0.7, 1])
    undone = replace(subgoal, holds=np.zeros(6, bool))
    assert progress(replace(trace, subgoals=[subgoal, undone]))[-1] == pytest.approx(0.85)


def test_five_wins_and_no_loss_is_the_least_that_passes_the_sign_test():
    assert [sign_test(*pairs) for pairs in ((0, 0), (4, 0), (5, 0), (7, 1))] == pytest.approx(
        [1, 1 / 16, 1 / 32, 9 / 256]
    )
