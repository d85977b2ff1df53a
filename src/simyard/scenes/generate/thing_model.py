"""A thing's parts, merged into a few meshes with soft light painted on.

The renderer's own light is nearly even and casts no shadows. Without this, a white toilet is a white blob.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PIL import ImageColor

from simyard.scenes.generate.plan.geometry import Rect
from simyard.scenes.generate.solids import Glossy, Part, Wood
from simyard.scenes.generate.textures import surfaces
from simyard.scenes.geometry.shading import to_linear, unit

# In the thing's own space: from above, in front and to the left.
KEY_LIGHT = unit(np.array([-0.4, -0.55, 0.75]))
HIGHLIGHT = unit(np.array([-0.3, -0.85, 0.45]))
SHADOW_REACH_M = 0.06  # a point is in shadow if another part lies this far out from it
GRAIN_REPEAT_M = 0.5
UNSHADED = 0.97


class ThingModel:
    """The parts of one thing, which stands on z = 0, or hangs above it, and faces -Y.

    What is seen from every side alike is not `shaded`.
    """

    def __init__(self, parts: Sequence[Part], *, shaded: bool = True) -> None:
        self.parts = parts
        self._shaded = shaded

    @cached_property
    def bounds(self) -> tuple[Rect, float, float]:
        """Its footprint, bottom and top, rounded outwards to a millimetre, so that all machines agree on them."""
        points = np.concatenate([part.points for part in self.parts])
        west, south, low = (math.floor(1000 * value + 0.0137) / 1000 for value in points.min(axis=0))
        east, north, high = (math.ceil(1000 * value - 0.0137) / 1000 for value in points.max(axis=0))
        return Rect(west, south, east, north), low, high

    @cached_property
    def meshes(self) -> list[tuple[Part, np.ndarray | None]]:
        """The merged meshes: one for each picture, and one for all plain paint, with a linear colour for each point."""
        plain = []
        colours = []
        pictured: dict[int, list[Part]] = {}
        lights = self._light() if self._shaded else [np.full(len(part.points), UNSHADED) for part in self.parts]
        for part, light in zip(self.parts, lights, strict=True):
            if isinstance(part.paint, Wood):
                part = _grained(part, part.paint, light)
            if isinstance(part.paint, str):
                plain.append(part._replace(uvs=None))
                colours.append(_lit(part, part.paint, light))
            else:
                pictured.setdefault(id(part.paint), []).append(part)
        meshes: list[tuple[Part, np.ndarray | None]] = [(_merged(parts), None) for parts in pictured.values()]
        if plain:
            meshes.insert(0, (_merged(plain), to_linear(np.concatenate(colours))))
        return meshes

    def _light(self) -> list[np.ndarray]:
        """The brightness of each point of each part, from 0 to 1."""
        sizes = [len(part.points) for part in self.parts]
        starts = np.cumsum([0, *sizes[:-1]])
        points, normals = (np.concatenate([part[field] for part in self.parts]) for field in (0, 1))
        light = 0.88 + 0.28 * normals @ KEY_LIGHT
        # Darker towards the floor, and wherever a large part is close by.
        light *= 0.84 + 0.16 * np.clip(points[:, 2] / max(min(points[:, 2].max(), 1.0), 0.01), 0, 1)
        lows, highs = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
        probes = points + SHADOW_REACH_M * normals
        shade = np.zeros(len(points))
        for index in np.argsort(-np.prod(highs - lows, axis=1), kind="stable")[:8]:
            outside = np.maximum(np.maximum(lows[index] - probes, probes - highs[index]), 0).max(axis=1)
            outside[starts[index] : starts[index] + sizes[index]] = np.inf
            shade = np.maximum(shade, 1 - outside / SHADOW_REACH_M)
        return np.split(np.clip(light * (1 - 0.2 * shade), 0, 1), starts[1:])


def _lit(part: Part, colour: str, light: np.ndarray) -> np.ndarray:
    lit = light[:, None] * ImageColor.getrgb(colour)
    if isinstance(colour, Glossy):
        lit += (255 - lit) * 0.45 * np.maximum(part.normals @ HIGHLIGHT, 0)[:, None] ** 16
    return np.asarray(lit)


def _grained(part: Part, colour: str, light: np.ndarray) -> Part:
    """Maps wood grain onto a part, along its longest side. The picture has the grain across it and the light up it."""
    across = np.arange(3) != np.ptp(part.points, axis=0).round(4).argmax()
    uvs = np.stack([part.points @ across / GRAIN_REPEAT_M, light], axis=1)
    return part._replace(paint=surfaces.grain(colour), uvs=uvs)


def _merged(parts: list[Part]) -> Part:
    starts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
    uvs = [part.uvs for part in parts if part.uvs is not None]
    return Part(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=True)]),
        parts[0].paint,
        np.concatenate(uvs) if uvs else None,
    )
