"""Saves and restores all that MuJoCo needs in order to go on from one moment."""

from collections.abc import Iterable
from dataclasses import dataclass

import mujoco
import numpy as np

_INTEGRATION = mujoco.mjtState.mjSTATE_INTEGRATION


@dataclass(frozen=True)
class PhysicsState:
    """A copy of the physics at one moment. It can be pickled."""

    values: np.ndarray
    placed: dict[str, np.ndarray]  # the model's arrays that differ between episodes

    @classmethod
    def of(cls, model: mujoco.MjModel, data: mujoco.MjData, placed: Iterable[str]) -> "PhysicsState":
        values = np.empty(mujoco.mj_stateSize(model, _INTEGRATION))
        mujoco.mj_getState(model, data, values, _INTEGRATION)
        return cls(values, {name: getattr(model, name).copy() for name in placed})

    def restore(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        for name, array in self.placed.items():
            getattr(model, name)[:] = array
        mujoco.mj_resetData(model, data)
        mujoco.mj_setState(model, data, self.values, _INTEGRATION)
        mujoco.mj_forward(model, data)
