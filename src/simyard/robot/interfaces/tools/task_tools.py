"""The robot's tools for one trial of an evaluation."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.events import RobotCause
from simyard.robot.interfaces.tools.arm_tools import ArmTools
from simyard.robot.interfaces.tools.episode import ToolEpisode
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import identify
from simyard.runs import RunSummary
from simyard.worlds.agents import Privilege
from simyard.worlds.outcomes import Outcome
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.tools import Tool, ToolResult


class RobotTaskTools(TaskTools):
    """Begins the episode `config.first_init_state` of a task. `policy` is what robot_instruct directs."""

    def __init__(
        self,
        simulators: SimulatorCache,
        task: BenchmarkTask,
        config: RobotConfig,
        policy: RobotPolicy,
        caller: Caller,
        score: Callable[[RunSummary[Any]], Outcome],
    ) -> None:
        identify(policy, config)
        self._episode = ToolEpisode(simulators, task, config, policy, caller)
        self._arm = ArmTools(self._episode)
        self._score = score
        self.simulator = self._episode.simulator
        self.recorder = self._episode.recorder

    def briefing(self) -> ToolResult:
        return self._episode.briefing()

    def tools(self) -> Sequence[Tool]:
        arm = self._arm
        sensing: list[Tool] = [arm.robot_look, arm.robot_measure, arm.robot_regions, arm.robot_grasps]
        return [*sensing, arm.robot_reach, arm.robot_move_to, arm.robot_move, arm.robot_instruct]

    def privileged_tools(self) -> Mapping[Privilege, Sequence[Tool]]:
        """Gives undo. The oracle has no tool of its own: it is behind robot_instruct, and in every answer."""
        return {"undo": [self._arm.robot_undo], "oracle": []}

    @property
    def is_over(self) -> bool:
        return self._episode.session.is_over

    def stop(self) -> None:
        self._episode.end(None if self.is_over else RobotCause.GAVE_UP)

    def outcome(self, summary: RunSummary[Any]) -> Outcome:
        return self._score(summary)
