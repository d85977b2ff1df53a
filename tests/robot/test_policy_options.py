"""A policy's option is applied or refused, and never dropped."""

from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard
from support.robot import FakeGr00t, of_type, run_robot, served

from simyard.errors import SimyardError
from simyard.robot import create_policy
from simyard.robot.policies import load_policy
from simyard.robot.policies.groot.data_configs import LANGUAGE, LIBERO

JOINTS = {"task": 0, "policy": "groot", "action_space": "joint_positions", "max_steps": 1}
KEYS = {"video": [], "state": ["state.state"], "action": ["action.joints", "action.gripper"], "language": [LANGUAGE]}


def _run_joints(gripper, data_config=KEYS):
    with FakeGr00t() as server:
        server.chunk = {"joints": np.zeros((4, 7)), "gripper": np.full((4, 1), 0.9)}
        options = {"port": server.port, "data_config": data_config, "gripper": gripper}
        return *run_robot(**JOINTS, fast_camera=True, policy_options=options), server.requests


@pytest.mark.parametrize(("gripper", "taken", "said"), [("zero_to_one", -1, "sign(1 - 2g)"), ("auto", 0.9, "as given")])
def test_groots_gripper_is_converted_with_joint_positions_as_the_record_says(gripper, taken, said):
    _, events, requests = _run_joints(gripper, KEYS | {"language": [LANGUAGE, "annotation.coarse"]})
    assert of_type(events, "steps")[0]["actions"] == [[*[0] * 7, taken]]
    assert of_type(events, "end")[0]["preprocessing"]["gripper"] == said
    assert requests[-1]["data"]["annotation.coarse"] == requests[-1]["data"][LANGUAGE]


def test_groot_keys_that_cannot_make_the_runs_actions_are_refused():
    summary, *_ = _run_joints("zero_to_one", KEYS | {"action": KEYS["action"][::-1]})
    assert summary.status == "error" and "list action.gripper last" in summary.message
    with pytest.raises(SimyardError, match="carries 7 numbers, and an action in joint_positions is 8"):
        _run_joints("auto", "libero")


def test_a_gripper_option_that_would_invert_our_own_servers_is_refused():
    with served("--policy", "mock", "--protocol", "groot") as port, pytest.raises(SimyardError, match="as_given"):
        run_robot(mock_environment=True, task=0, policy="groot", policy_options={"port": port, "gripper": "as_given"})


@pytest.mark.parametrize(
    ("policy", "options", "cause"),
    [
        ("learned", {"host": "gpu"}, "has no option host"),
        ("openpi", {"data_config": "libero"}, "has no option data_config"),
        ("openpi", {"api_key_env": "NO_SUCH_VARIABLE"}, "is not set"),
        ("openpi", {"image_size": 224.5}, "image_size is 224.5"),
        ("openpi", {"image_size": 0}, "from 1 up"),
        ("groot", {"api_key_env": "NO_SUCH_VARIABLE"}, "is not set"),
        ("groot", {"api_key_env": "PATH", "api_token": "x"}, "not both"),
        ("groot", {"data_config": LIBERO | {"videos": []}}, "has no part videos"),
        ("groot", {"timeout_s": -1}, "above 0"),
        ("vla-eval", {"timeout_s": "nan"}, "above 0"),
        ("vla-eval", {"params": {"send_states": True}}, "did you mean send_state"),
        ("skills", {"smooth": "a little"}, "smooth is 'a little'"),
        ("act", {"checkpoint": "c", "policy.normalization_mapping": {}}, "cannot be set"),
        ("act", {"checkpoint": "c", "policy.n_action_steps": 2, "n_action_steps": 3}, "one setting"),
    ],
)
def test_an_option_that_could_not_be_applied_is_refused(policy, options, cause):
    with pytest.raises(SimyardError, match=cause):
        load_policy(policy, options)


def test_a_port_with_no_client_named_runs_nothing():
    assert "name its client with --policy" in simyard("robot", "run", "--task", 0, "--port", 8000, expect=2).stderr
    assert not Path("runs").exists()
    assert create_policy("learned", host="gpu", port=8000).provider_name == "learned"  # as strands-robots-sim calls it


def test_a_policy_whose_act_is_async_is_refused():
    source = "from simyard.robot import RobotPolicy\nclass Mine(RobotPolicy):\n    async def act(self, seen): pass"
    Path("mine.py").write_text(source)
    with pytest.raises(SimyardError, match="act is not awaited"):
        load_policy("mine.py:Mine", {})
