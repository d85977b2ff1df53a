"""The parts of a model that change its pictures, and that a simulator may edit between episodes."""

import mujoco
import numpy as np

_PREFIXES = ("cam_", "light_", "mat_", "geom_rgba", "geom_matid")


def visual_fields(model: mujoco.MjModel) -> list[np.ndarray]:
    """Lists the arrays of a model's cameras, lights and materials, as views."""
    headlight = model.vis.headlight
    named = [getattr(model, name) for name in dir(model) if name.startswith(_PREFIXES)]
    return [*named, headlight.ambient, headlight.diffuse, headlight.specular]
