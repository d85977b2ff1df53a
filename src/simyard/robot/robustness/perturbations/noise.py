"""Blurs the cameras' pictures, and adds grain."""

import numpy as np
from PIL import Image, ImageFilter

from simyard.robot.specs.observations import Sensors

# Standard deviations, for each level.
BLUR_SHARE = 0.3 / 256  # of the picture's width
GRAIN = 5  # of 255


def degraded(pictures: Sensors, level: int, rng: np.random.Generator) -> Sensors:
    return {name: _degraded(pixels, level, rng) for name, pixels in pictures.items()}


def _degraded(pixels: np.ndarray, level: int, rng: np.random.Generator) -> np.ndarray:
    blurred = Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(level * BLUR_SHARE * pixels.shape[1]))
    grain = level * GRAIN * rng.standard_normal(pixels.shape, np.float32)
    return np.asarray(np.rint(np.asarray(blurred) + grain).clip(0, 255), np.uint8)
