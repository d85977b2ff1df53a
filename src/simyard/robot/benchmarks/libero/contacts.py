"""Whether two things touch, which LIBERO's `on` and `in` predicates ask at every step."""

from typing import Any

import mujoco
import numpy as np


class ContactCheck:
    """Takes the place of robosuite's `check_contact`, which looks up both names of every contact in Python."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        self._model = model
        self._data = data
        self._masks: dict[str, np.ndarray] = {}

    def __call__(self, thing: Any, other: Any) -> bool:
        pairs = self._data.contact.geom
        return bool((self._geoms_of(thing)[pairs] & self._geoms_of(other)[pairs[:, ::-1]]).any())

    def _geoms_of(self, thing: Any) -> np.ndarray:
        if thing.name not in self._masks:
            names = [self._model.geom(geom).name for geom in range(self._model.ngeom)]
            self._masks[thing.name] = np.isin(names, thing.contact_geoms)
        return self._masks[thing.name]
