"""Varies the front camera, the lights and the room's surfaces, within limits that leave some of each for testing."""

import functools
from dataclasses import dataclass
from pathlib import Path

import mujoco
import numpy as np
from PIL import Image

from simyard.robot.robustness.perturbations.background import SURFACES

# Level 3 of the `camera` and `light` perturbations lies inside these limits, and level 5 outside.
AZIMUTH_DEG, ELEVATION_DEG, DISTANCE_SHARE = 24, 8, 0.16
BRIGHTNESS_FACTOR, TINT_SHARE, LIGHT_MOVE_M = 1.75, 0.24, 1.2
SIDE = 256


def orbit(home: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Moves a view: the x and y that it looks at, its azimuth and elevation, and the log of its distance."""
    limits = np.array([0.015, 0.015, *np.radians([AZIMUTH_DEG, ELEVATION_DEG]), DISTANCE_SHARE])
    return home + limits * rng.uniform(-1, 1, 5) * (rng.random() < 0.7)


def relight(model: mujoco.MjModel, rng: np.random.Generator) -> None:
    tint = 1 + rng.uniform(0, TINT_SHARE) * np.cos(rng.uniform(0, 2 * np.pi) + 2 * np.pi / 3 * np.arange(3))
    lamp = model.vis.headlight
    gain = tint * BRIGHTNESS_FACTOR ** rng.uniform(-1, 1)
    for colours in (model.light_diffuse, model.light_specular, lamp.ambient, lamp.diffuse, lamp.specular):
        colours *= gain
    model.light_pos[:, :2] += rng.uniform(-1, 1, 2) * LIGHT_MOVE_M / np.sqrt(2)


@dataclass(frozen=True)
class RandomSurface:
    """One of LIBERO's surfaces that the `background` perturbation never uses, tinted and under a random pattern."""

    assets: Path
    seed: int

    def texels(self) -> np.ndarray:
        rng = np.random.default_rng(self.seed)
        pictures = _pictures(self.assets)
        texels = pictures[rng.integers(len(pictures))] * np.exp(rng.normal(-0.2, 0.35) + rng.normal(0, 0.2, 3))
        for _ in range(rng.integers(3)):
            blots = rng.uniform(0, 255, (*(2 ** rng.integers(1, 7, 2)), rng.choice([1, 3]))).astype(np.uint8)
            smoothing = Image.Resampling.NEAREST if rng.random() < 0.3 else Image.Resampling.BICUBIC
            pattern = Image.fromarray(blots.squeeze()).convert("RGB").resize((SIDE, SIDE), smoothing)
            texels += rng.uniform(0, 0.45) * (np.asarray(pattern) - texels)
        return texels.clip(0, 255).astype(np.uint8)


@functools.cache
def _pictures(assets: Path) -> list[np.ndarray]:
    files = sorted(file for file in (assets / "textures").glob("*.png") if file.stem not in SURFACES)
    return [np.asarray(Image.open(file).resize((SIDE, SIDE), reducing_gap=1).convert("RGB")) for file in files]
