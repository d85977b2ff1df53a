"""A scene's textures, each read only when a camera needs it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from simyard.physics.mjcf import compiled, texture_sources


class Texture(Protocol):
    """Hashable. Cameras share one copy of textures that are equal, whichever scenes they are in."""

    def texels(self) -> np.ndarray:
        """Height x width x 3 bytes. A cube has one square for all its faces, or six, one below another."""


@dataclass(frozen=True)
class MjcfTexture:
    element: str  # <texture .../>, with no name

    def texels(self) -> np.ndarray:
        named = self.element.replace("<texture", '<texture name="only"', 1)
        model = compiled(f"<mujoco><asset>{named}</asset></mujoco>")
        return np.asarray(model.tex_data.reshape(model.tex_height[0], model.tex_width[0], 3))


def textures_of(mjcf: str) -> list[Texture]:
    return [MjcfTexture(source) for source in texture_sources(mjcf)]
