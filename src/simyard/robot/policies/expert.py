"""The `expert` policy: Meta-World's own scripted experts, which read the objects' poses and the goal."""

import warnings

import numpy as np

from simyard.errors import SimyardError, require_extra
from simyard.robot.benchmarks.metaworld.tasks import STATE, list_metaworld_tasks
from simyard.robot.benchmarks.task import tasks_called
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.specs.presets import METAWORLD_SUITES


class ExpertPolicy(RobotPolicy):
    """Follows the expert of the task that the instruction names."""

    provider_name = "expert"
    uses_images = False
    privileged = True
    stand_in = True

    def __init__(self) -> None:
        require_extra("metaworld")
        from metaworld.policies import ENV_POLICY_MAP

        self._tasks = list_metaworld_tasks(METAWORLD_SUITES[-1])
        self._instruction = ""
        self._experts = {task: ENV_POLICY_MAP[task.name]() for task in self._tasks}
        # They ask for more than the hand can do at most steps, and count on being clipped.
        warnings.filterwarnings("ignore", "Constant\\(s\\) may be too high", module="metaworld")

    def begin_episode(self, seed: int) -> None:
        self.report = None

    def act(self, observation: Observation) -> list[np.ndarray]:
        if STATE not in observation.sensors:
            raise SimyardError("the expert policy is for Meta-World's suites; LIBERO's oracle is `skills`")
        if observation.instruction != self._instruction:
            self._instruction = observation.instruction
            self._named = tasks_called(self._tasks, observation.instruction)
        if not self._instruction or not self._named:
            self.report = Report(ReportCode.NOT_UNDERSTOOD, "not understood: that is none of Meta-World's tasks")
            return [np.zeros(observation.action_space.size)]
        return [self._experts[self._named[0]].get_action(observation.sensors[STATE]).clip(-1, 1)]
