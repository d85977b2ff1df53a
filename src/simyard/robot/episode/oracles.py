"""Each benchmark's privileged oracle, in a form that gives an action in whatever state a learner has reached."""

from contextlib import suppress
from typing import Protocol

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.policies.base import Observation
from simyard.robot.policies.expert import ExpertPolicy
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.executor import carry_out
from simyard.robot.skills.grounding import NotUnderstood, spot_of
from simyard.robot.skills.hand import Motion, SkillFailed, toward
from simyard.robot.skills.language import Clause, read
from simyard.robot.skills.scene_model import SceneModel

ATTEMPTS = 3
RESTING_STEPS = 8  # between plans that fail, since each takes a while to make


class Oracle(Protocol):
    """Gives actions in the simulator's own action space."""

    def begin_episode(self) -> None: ...

    def replan(self) -> None:
        """Drops its plan, because its last action was not the one taken."""

    def action(self) -> np.ndarray: ...


def oracle_for(simulator: Simulator) -> Oracle:
    return SkillsOracle(simulator) if simulator.items else ExpertOracle(simulator)


class SkillsOracle:
    """Carries out LIBERO's instruction with the skills."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._items = simulator.require_items()
        self._scene = SceneModel(self._items.layout)
        self._checker = CollisionChecker(self._scene)

    def begin_episode(self) -> None:
        """Reads the instruction while things are where it says, as in "the bowl on the stove"."""
        self._scene.update(self._items.state())
        try:
            self._steps = read(self._scene, self._simulator.task.instruction, None)
        except NotUnderstood as error:
            raise SimyardError(f"privileged: the oracle cannot read this task's instruction: {error}") from None
        self.replan()

    def replan(self) -> None:
        self._actions = self._plan()

    def action(self) -> np.ndarray:
        self._scene.update(self._items.state())
        return self._simulator.physics.from_delta_pose(next(self._actions))

    def _plan(self) -> Motion[None]:
        """Takes the steps that are left, and then all of them, in case one only seemed to be done."""
        scene = self._scene
        while True:
            for steps in ([step for step in self._steps if not self._is_in_place(step)], self._steps):
                with suppress(SkillFailed):
                    yield from carry_out(scene, self._checker, steps, ATTEMPTS)
            for _ in range(RESTING_STEPS):
                yield toward(scene, scene.hand, scene.commanded_width)

    def _is_in_place(self, step: Clause) -> bool:
        if not (step.item and step.place) or self._checker.held() is step.item:
            return False
        return spot_of(self._scene, step.place).holds(self._scene.position_of(step.item))


class ExpertOracle:
    """Asks Meta-World's scripted expert, which keeps no plan."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._expert = ExpertPolicy()

    def begin_episode(self) -> None:
        pass

    def replan(self) -> None:
        pass

    def action(self) -> np.ndarray:
        sensors = self._simulator.physics.readings(objects=True)
        return self._expert.act(Observation(sensors, self._simulator.task.instruction))[0]
