"""The `skills` policy: a privileged oracle that plans its motions from the simulator's own poses."""

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.executor import carry_out
from simyard.robot.skills.grounding import NotUnderstood
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, smoothed, toward
from simyard.robot.skills.language import read
from simyard.robot.skills.scene_model import SceneModel
from simyard.robot.specs.actions import EpisodeError

# Lets what was released come to rest before the policy says that it has finished.
CLOSING_STEPS = 8


class SkillsPolicy(RobotPolicy):
    """Follows the instruction that it is given. It is never shown the task's goal."""

    provider_name = "skills"
    uses_images = False
    privileged = True
    stand_in = True
    gives_delta_poses = True

    def __init__(self, attempts: int = 3, smooth: bool = False) -> None:
        """Checks the options. `smooth` is slower, and makes better demonstrations."""
        self._is_smooth = smooth
        self._last_action = np.zeros(7)
        if attempts < 1:
            raise SimyardError(f"attempts is 1 or more, not {attempts}")
        self._attempts = int(attempts)
        self._models: tuple[SceneModel, CollisionChecker] | None = None
        self._instruction: str | None = None

    def begin_episode(self, seed: int) -> None:
        self._instruction = None
        self.report = None
        self._last_action = np.zeros(7)

    def act(self, observation: Observation) -> list[np.ndarray]:
        state = observation.scene
        if state is None:
            raise EpisodeError(
                "the skills policy is privileged: it needs the simulator's poses, which only Simyard's loops pass, "
                "in LIBERO's scenes"
            )
        if not self._models or self._models[0].layout is not state.layout:
            scene = SceneModel(state.layout)
            self._models = (scene, CollisionChecker(scene))
            self._instruction = None
        self._models[0].update(state)
        if observation.instruction != self._instruction:
            self._instruction = observation.instruction
            self.report = None
            self._actions = self._follow(*self._models, observation.instruction)
        action = next(self._actions)
        self._last_action = smoothed(action, self._last_action) if self._is_smooth else action
        return [self._last_action]

    def _follow(self, scene: SceneModel, checker: CollisionChecker, instruction: str) -> Motion[None]:
        try:
            yield from carry_out(scene, checker, read(scene, instruction, checker.held()), self._attempts)
            report = Report(ReportCode.DONE, "done")
        except NotUnderstood as error:
            report = Report(ReportCode.NOT_UNDERSTOOD, f"not understood: {error}")
        except SkillFailed as error:
            report = Report(ReportCode.FAILED, f"failed: {error}")
        here = scene.hand
        width = SQUEEZE if checker.held() else scene.commanded_width
        for _ in range(CLOSING_STEPS):
            yield toward(scene, here, width)
        self.report = report
        while True:
            yield toward(scene, here, width)
