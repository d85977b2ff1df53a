"""What the sensors could see at one instant, kept so that an observation is only worked out when it is wanted."""

from dataclasses import dataclass

import mujoco
import numpy as np

_FIELDS = ("qpos", "qvel", "xpos", "xquat", "xmat", "site_xpos", "site_xmat")
_VIEW_FIELDS = ("cam_xpos", "cam_xmat", "light_xpos", "light_xdir")


@dataclass(frozen=True)
class SensorSnapshot:
    """Copies of the few arrays of MuJoCo's that readings and pictures need."""

    arrays: dict[str, np.ndarray]
    site_colours: np.ndarray  # a stove's glow is a site that comes and goes

    @classmethod
    def of(cls, model: mujoco.MjModel, data: mujoco.MjData) -> "SensorSnapshot":
        return cls({name: getattr(data, name).copy() for name in (*_FIELDS, *_VIEW_FIELDS)}, model.site_rgba.copy())
