"""Chooses what draws a scene's cameras."""

from collections.abc import Sequence
from typing import Protocol

import mujoco
import numpy as np

from simyard.physics.cameras.opengl.renderer import GlCameras
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import Texture
from simyard.robot.specs.observations import CAMERAS


class Cameras(Protocol):
    def draw(self, snapshot: SensorSnapshot, names: Sequence[str] = CAMERAS) -> dict[str, np.ndarray]:
        """Bottom row first, as LIBERO gives them."""

    def close(self) -> None: ...


def open_cameras(model: mujoco.MjModel, textures: Sequence[Texture], *, size: int, fast: bool = False) -> Cameras:
    """Never one in the place of the other: `camera_choice` decides that, where the record can say so."""
    if not fast:
        return GlCameras(model, textures, size=size)
    from simyard.physics.cameras.fast.renderer import FastCameras

    return FastCameras(model, textures, size=size)
