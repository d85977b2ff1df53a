"""A policy hears of each episode's beginning and end exactly once."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard
from support.robot import run_robot

from simyard.robot import BatchPolicy, RobotConfig
from simyard.robot.interfaces.tools.toolset import RobotTools
from simyard.robot.policies.base import Report, ReportCode

MOCK = {"mock_environment": True, "task": 0, "episodes": 2, "max_steps": 10}
COUNTING = """
import numpy as np
from simyard.robot import RobotPolicy
class C(RobotPolicy):
    uses_images=False
    def begin_episode(s,seed): print('begin',seed)
    def end_episode(s): print('end')
    def act(s,o): return np.zeros((5,7))
"""


class Counts(BatchPolicy):
    def __init__(self, reports=False):
        self.heard, self._reports = [], reports

    def begin_episode(self, seed):
        self.heard.append("begin")
        self.report = None

    def end_episode(self):
        self.heard.append("end")

    def act_batch(self, observations):
        self.report = Report(ReportCode.DONE, "done") if self._reports else None
        return np.zeros((len(observations), 1, 7))


def _heard(output):
    return [line.split()[0] for line in output.splitlines() if line.startswith(("begin", "end"))]


@pytest.mark.parametrize(("command", "status"), [("run", 0), ("record", 2)])  # no success, so no data set
def test_the_commands_begin_and_end_each_episode_once(command, status):
    Path("counting_policy.py").write_text(COUNTING)
    Path("mock.yaml").write_text("mock_environment: true\ntask: 0\nepisodes: 2\nmax_steps: 10\n")
    done = simyard("robot", command, "-c", "mock.yaml", "--policy", "counting_policy.py:C", expect=status)
    assert _heard(done.stderr) == ["begin", "end"] * 2


@pytest.mark.parametrize(("reports", "pairs"), [(False, 2), (True, 6)])
def test_a_planners_turn_begins_anew_only_after_a_report(reports, pairs):
    planner = {"model": {"replies": ["Instruction: go"]}, "steps_per_turn": 2, "max_turns": 3}
    run_robot(policy := Counts(reports), **MOCK, planner=planner)
    assert policy.heard == ["begin", "end"] * pairs


def test_episodes_that_run_at_once_begin_and_end_together():
    run_robot(policy := Counts(), **MOCK, envs=2)
    assert policy.heard == ["begin", "end"]


def test_an_outside_agents_own_move_begins_no_episode_for_the_policy(capsys):
    Path("counting_policy.py").write_text(COUNTING)
    config = RobotConfig(policy=f"{Path('counting_policy.py').absolute()}:C", fast_camera=True, image_size=32)
    with closing(RobotTools("runs", config)) as tools:
        tools.robot_start("libero_object")
        tools.robot_instruct("go", 2)
        tools.robot_move([0] * 7, 1)
        tools.robot_instruct("go", 2)
    assert _heard(capsys.readouterr().out) == ["begin", "end"]
