"""A scene's textures, each read only when a camera needs it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from simyard.physics.mjcf import compiled, texture_sources


class TextureSource(Protocol):
    """A source of texels. It is hashable, and cameras share one copy of equal textures, whatever their scenes."""

    def texels(self) -> np.ndarray:
        """Reads height x width x 3 bytes. A cube has one square for all its faces, or six, one below another."""


@dataclass(frozen=True)
class MjcfTexture:
    """A texture that MuJoCo reads from its MJCF element."""

    element: str  # <texture .../>, with no name

    def texels(self) -> np.ndarray:
        named = self.element.replace("<texture", '<texture name="only"', 1)
        model = compiled(f"<mujoco><asset>{named}</asset></mujoco>")
        return np.asarray(model.tex_data.reshape(model.tex_height[0], model.tex_width[0], 3))


def textures_of(mjcf: str) -> list[TextureSource]:
    return [MjcfTexture(source) for source in texture_sources(mjcf)]
