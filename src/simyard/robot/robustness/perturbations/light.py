"""Makes the lights dimmer or brighter, tints them and moves them."""

import mujoco
import numpy as np

# For each level.
BRIGHTNESS_FACTOR = 1.15
TINT_SHARE = 0.06
MOVE_M = 0.3


def relight(model: mujoco.MjModel, level: int, rng: np.random.Generator) -> None:
    hue, heading = rng.uniform(0, 2 * np.pi, 2)
    tint = 1 + level * TINT_SHARE * np.cos(hue + 2 * np.pi / 3 * np.arange(3))
    brightness = BRIGHTNESS_FACTOR ** float(level * rng.choice([-1, 1]))
    lamp = model.vis.headlight
    for colours in (
        model.light_diffuse,
        model.light_specular,
        lamp.ambient,
        lamp.diffuse,
        lamp.specular,
    ):
        colours *= brightness * tint
    model.light_pos[:, :2] += level * MOVE_M * np.array([np.cos(heading), np.sin(heading)])
