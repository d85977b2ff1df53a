"""Actions outside their range are counted and named, and data sets hold what acted."""

import json
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from support.command_line import simyard
from support.robot import Repeats, of_type, run_robot, toward_target

from simyard.robot import RobotPolicy
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.dataset.from_run import write_dataset
from simyard.robot.specs.action_spaces import JOINT_POSITIONS
from simyard.runs import open_run

MOCK = {"mock_environment": True, "task": 0, "max_steps": 20}
UNSCALED = """
import numpy as np

from simyard.robot import RobotPolicy


class Unscaled(RobotPolicy):
    uses_images = False

    def act(self, observation):
        return np.array([[40.0, -25.0, 10.0, 0.0, 0.0, 0.0, 1.0]])
"""


class Cycles(RobotPolicy):
    uses_images = False

    def __init__(self, *actions):
        self._actions = actions

    def act(self, observation):
        return [self._actions[observation.step % len(self._actions)]]


def test_a_policy_that_was_never_scaled_back_fails_for_that():
    Path("unscaled_policy.py").write_text(UNSCALED)
    done = simyard("robot", "run", "--policy", "unscaled_policy.py:Unscaled", "--task", 0, "--max-steps", 60)
    assert "Range: 100.0% of the actions were outside -1 to 1" in done.stdout
    assert "because most of its actions were far out of range" in done.stdout
    run = open_run(*Path("runs").iterdir())
    (end,) = of_type(run.events(), "end")
    assert (end["cause"], end["out_of_range_share"], run.result.outcome["out_of_range_share"]) == ("out_of_range", 1, 1)
    assert end["message"].startswith("100.0% of the actions were outside -1 to 1; ")


@pytest.mark.parametrize(
    ("actions", "share"),
    [
        ([[0, 0, 1, 0, 0, 0, -1]], 0),
        ([[0, 0, 1.02, 0, 0, 0, -1]], 1),
        ([[0, 0, 1, 0, 0, 0, -3]], 1),
        ([[0, 0, 9, 0, 0, 0, -1], *[[0] * 7] * 3], 0.25),
    ],
)
def test_a_slight_or_rare_excess_is_counted_and_is_not_the_cause(actions, share):
    summary, events = run_robot(Cycles(*actions), **MOCK)
    (end,) = of_type(events, "end")
    assert (end["cause"], end["out_of_range_share"], summary.outcome["out_of_range_share"]) == (
        "out_of_steps",
        share,
        share,
    )
    assert ("were outside -1 to 1" in end["message"]) == bool(share)


def test_each_action_space_has_its_own_range():
    stove = {"suite": "libero_90", "task": 20, "max_steps": 3, "action_space": "joint_positions"}
    at_rest, elbow_backwards = [0, 0, 0, -2.4, 0, 2.2, 0.8, -1], [0, 0, 0, 2.4, 0, 2.2, 0.8, -1]
    assert run_robot(Cycles(at_rest), **stove)[0].outcome["out_of_range_share"] == 0
    assert run_robot(Cycles(elbow_backwards), **stove)[0].outcome["causes"] == {"out_of_range": 1}
    converted = Cycles([5, 0, 0, 0, 0, 0, -1])
    converted.gives_delta_poses = True
    assert run_robot(converted, **stove)[0].outcome["out_of_range_share"] == 1
    with LiberoSimulator(find_task("libero_90", 20)) as simulator:
        assert np.array_equal(simulator.physics.model.jnt_range[:7], JOINT_POSITIONS.limits[:7])


def test_a_data_set_holds_the_actions_as_they_acted():
    summary, events = run_robot(Repeats(toward_target), **MOCK)
    asked = np.array([action for steps in of_type(events, "steps") for action in steps["actions"]])
    assert summary.outcome["successes"] == 1 and np.abs(asked).max() > 2
    assert summary.outcome["out_of_range_share"] == (np.abs(asked) > 1).any(axis=1).mean()
    write_dataset(open_run(summary.run_dir), Path("set"), as_png=True)
    assert np.allclose(pq.read_table("set/data")["action"].to_pylist(), asked.clip(-1, 1))
    assert np.abs(json.loads(Path("set/meta/stats.json").read_text())["action"]["min"]).max() <= 1
