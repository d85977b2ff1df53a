"""Blurs the cameras' pictures, and adds grain."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageFilter

from simyard.robot.benchmarks.base import Cameras
from simyard.robot.specs.observations import CAMERAS, Sensors

# Standard deviations, for each level.
BLUR_SHARE = 0.3 / 256  # of the picture's width
GRAIN = 5  # of 255


class NoisyCameras:
    """Degrades another set of cameras' colour pictures. `noise_now` gives a maker of this moment's generator."""

    def __init__(
        self, cameras: Cameras, level: int, noise_now: Callable[[], Callable[[], np.random.Generator]]
    ) -> None:
        self.size = cameras.size
        self.names = cameras.names
        self.available = cameras.available
        self.mask_names = cameras.mask_names
        self._cameras = cameras
        self._level = level
        self._noise_now = noise_now

    def pictures(self, names: Sequence[str] = CAMERAS) -> Sensors:
        return self._degrade(self._cameras.pictures(names), self._noise_now()())

    def readings(self, names: Sequence[str]) -> Sensors:
        return self._cameras.readings(names) | self.pictures(names)

    def snapshot(self) -> Callable[[], Sensors]:
        draw = self._cameras.snapshot()
        new_generator = self._noise_now()
        return lambda: self._degrade(draw(), new_generator())

    def close(self) -> None:
        self._cameras.close()

    def _degrade(self, pictures: Sensors, rng: np.random.Generator) -> Sensors:
        return {name: _degraded(pixels, self._level, rng) for name, pixels in pictures.items()}


def _degraded(pixels: np.ndarray, level: int, rng: np.random.Generator) -> np.ndarray:
    blurred = Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(level * BLUR_SHARE * pixels.shape[1]))
    grain = level * GRAIN * rng.standard_normal(pixels.shape, np.float32)
    return np.asarray(np.rint(np.asarray(blurred) + grain).clip(0, 255), np.uint8)
