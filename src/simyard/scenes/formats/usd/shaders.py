"""Follows a USD material's connections, and says what the renderer takes from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pxr import Usd, UsdShade

from simyard.scenes.model import NO_TEXTURE, SEE_THROUGH


@dataclass(frozen=True, eq=False)
class UsdAppearance:
    """The part of a material that the renderer draws."""

    colour: tuple[float, ...] | None = None  # linear; None takes it from `colour_primvar`
    colour_primvar: str = "displayColor"
    texture: int = NO_TEXTURE
    uv_set: str | None = None
    uv_transform: np.ndarray = field(default_factory=lambda: np.eye(3))


NO_MATERIAL = UsdAppearance()
GLASS = UsdAppearance(texture=SEE_THROUGH)


@dataclass(frozen=True)
class ShaderNode:
    """A shader, reached through one of its outputs."""

    shader: UsdShade.Shader
    output: str
    time: Usd.TimeCode

    def is_a(self, kind: str) -> bool:
        # Also true of MaterialX's copies of these nodes, such as ND_UsdUVTexture.
        return kind in (self.shader.GetIdAttr().Get() or "")

    def get(self, name: str, default: Any = None) -> Any:
        """An input's value, or the node that feeds it."""
        port = self.shader.GetInput(name)
        for attribute in port.GetValueProducingAttributes() if port else []:
            if UsdShade.Output.IsOutput(attribute):
                return ShaderNode(UsdShade.Shader(attribute.GetPrim()), attribute.GetBaseName(), self.time)
            value = attribute.Get(self.time)
            if value is not None:
                return value
        return default

    def constant(self, name: str, default: Any) -> Any:
        value = self.get(name, default)
        return default if isinstance(value, ShaderNode) else value


def uv_matrix(rotation_deg: float, scale: Sequence[float], translation: Sequence[float]) -> np.ndarray:
    """The UV transform that scales, then turns anticlockwise, then shifts."""
    (su, sv), (tu, tv) = scale, translation
    cos, sin = math.cos(math.radians(rotation_deg)), math.sin(math.radians(rotation_deg))
    return np.array([[su * cos, -sv * sin, tu], [su * sin, sv * cos, tv], [0, 0, 1]])
