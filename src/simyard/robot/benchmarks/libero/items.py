"""Finds and moves the things in a LIBERO scene, for faults, perturbations and diagnosis. No policy is given this."""

from functools import cached_property
from typing import Any

import mujoco
import numpy as np

from simyard.robot.benchmarks.base import TaskGoal
from simyard.robot.benchmarks.libero.layout import SceneLayout, SceneState
from simyard.robot.benchmarks.libero.physics import LiberoPhysics
from simyard.robot.benchmarks.libero.tasks import LiberoTask

# Things at rest sink into each other by less than this.
RESTING_DEPTH_M = 0.001


class SceneItems:
    """The loose objects and the fixtures of one loaded scene."""

    def __init__(self, env: Any, task: LiberoTask, physics: LiberoPhysics, goal: TaskGoal) -> None:
        self.model = physics.model
        self.data = physics.data
        self._env = env
        self._task = task
        self._physics = physics
        self._goal = goal

    @cached_property
    def layout(self) -> SceneLayout:
        return SceneLayout.of(self._env, self._task)

    def state(self) -> SceneState:
        return SceneState.of(self.layout, self.model, self.data)

    def push_hand(self, force: list[float]) -> None:
        """Applies a force to the hand, in newtons. It dies away over a few steps."""
        self.data.body("robot0_right_hand").xfrc_applied[:3] = force

    @property
    def is_pushed(self) -> bool:
        return bool(self.data.xfrc_applied.any())

    def shift(self, name: str, shift: list[float]) -> None:
        """Slides an item. The next observation shows it."""
        self._slide(name, shift)
        self._physics.capture()

    def position_of(self, name: str) -> np.ndarray:
        """Gives an item's position, as a view of MuJoCo's numbers.

        A fixture's is part of the model: it has no joint.
        """
        if name in self._env.objects_dict:
            return np.asarray(self.data.joint(self._env.objects_dict[name].joints[-1]).qpos[:3])
        return np.asarray(self.model.body_pos[self._env.obj_body_id[name]])

    def _slide(self, name: str, shift: list[float]) -> None:
        self.position_of(name)[:] += shift
        mujoco.mj_forward(self.model, self.data)

    def with_its_load(self, name: str) -> list[str]:
        """Lists the item, and whatever rests on it or in it."""
        group = [name]
        for below in group:
            touched = self._contact_roots()[self._contacts_of([below])]
            group += [
                other
                for other in self._env.objects_dict
                if other not in group
                and self._env.obj_body_id[other] in touched
                and self.position_of(other)[2] > self.position_of(below)[2]
            ]
        return group

    def would_disturb(self, names: list[str], shift: list[float]) -> bool:
        """True if the shift would push those items into something else, or change which predicates hold."""
        positions = {name: self.position_of(name).copy() for name in names}
        mujoco.mj_forward(self.model, self.data)
        depth_m = self._overlap_m(names)
        predicates = self._goal.check()
        for name in names:
            self._slide(name, shift)
        disturbs = self._overlap_m(names) > depth_m + RESTING_DEPTH_M or self._goal.check() != predicates
        for name, position in positions.items():
            self.position_of(name)[:] = position
        mujoco.mj_forward(self.model, self.data)
        return disturbs

    def _overlap_m(self, names: list[str]) -> float:
        return float(-self.data.contact.dist[self._contacts_of(names)].min(initial=0))

    def _contacts_of(self, names: list[str]) -> np.ndarray:
        """Says which contacts are between one of those items and something else."""
        bodies = [self._env.obj_body_id[name] for name in names]
        return np.asarray(np.isin(self._contact_roots(), bodies).sum(axis=1) == 1)

    def _contact_roots(self) -> np.ndarray:
        return np.asarray(self.model.body_rootid[self.model.geom_bodyid[self.data.contact.geom]])
