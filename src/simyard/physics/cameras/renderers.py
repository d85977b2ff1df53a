"""Chooses what draws a scene's cameras."""

from collections.abc import Sequence
from typing import Protocol

import mujoco
import numpy as np

from simyard.physics.cameras.opengl.renderer import GlRenderer
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import Texture


class CameraRenderer(Protocol):
    """Draws a model's cameras from a snapshot."""

    def draw(self, snapshot: SensorSnapshot, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Draws the named cameras, bottom row first."""

    def close(self) -> None: ...


def open_renderer(
    model: mujoco.MjModel, textures: Sequence[Texture], *, size: int, fast: bool = False
) -> CameraRenderer:
    """Opens the fast renderer or OpenGL's. It never falls back: the caller decides that, and can record it."""
    if not fast:
        return GlRenderer(model, textures, size=size)
    from simyard.physics.cameras.fast.renderer import FastRenderer

    return FastRenderer(model, textures, size=size)
