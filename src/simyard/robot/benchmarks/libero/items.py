"""Slides a scene's items, for faults, the `layout` perturbation and the `_moved` suites. No policy is given this."""

from collections.abc import Callable
from typing import Any

import mujoco
import numpy as np

# Things at rest sink into each other by less than this.
RESTING_DEPTH_M = 0.001


class Shifts:
    def __init__(self, env: Any, predicates: Callable[[], list[bool]]) -> None:
        self._env, self._predicates = env, predicates
        self._model, self._data = env.sim.model._model, env.sim.data._data

    def position_of(self, name: str) -> np.ndarray:
        """A view of MuJoCo's own numbers. A fixture has no joint to the world, so its place is part of the model."""
        if name in self._env.objects_dict:
            return np.asarray(self._data.joint(self._env.objects_dict[name].joints[-1]).qpos[:3])
        return np.asarray(self._model.body_pos[self._env.obj_body_id[name]])

    def shift(self, name: str, shift: list[float]) -> None:
        self.position_of(name)[:] += shift
        mujoco.mj_forward(self._model, self._data)

    def with_its_load(self, name: str) -> list[str]:
        """The item, and whatever rests on it or in it."""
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
        """Whether it would push those items into something else, or change which of the goal's predicates hold."""
        positions = {name: self.position_of(name).copy() for name in names}
        mujoco.mj_forward(self._model, self._data)
        depth_m, predicates = self._overlap_m(names), self._predicates()
        for name in names:
            self.shift(name, shift)
        disturbs = self._overlap_m(names) > depth_m + RESTING_DEPTH_M or self._predicates() != predicates
        for name, position in positions.items():
            self.position_of(name)[:] = position
        mujoco.mj_forward(self._model, self._data)
        return disturbs

    def _overlap_m(self, names: list[str]) -> float:
        return float(-self._data.contact.dist[self._contacts_of(names)].min(initial=0))

    def _contacts_of(self, names: list[str]) -> np.ndarray:
        """Which contacts are between one of those items and something else."""
        bodies = [self._env.obj_body_id[name] for name in names]
        return np.asarray(np.isin(self._contact_roots(), bodies).sum(axis=1) == 1)

    def _contact_roots(self) -> np.ndarray:
        return np.asarray(self._model.body_rootid[self._model.geom_bodyid[self._data.contact.geom]])
