"""Samples textures."""

import math

import numpy as np

from simyard.render.arrays import Surfaces, Vector
from simyard.render.jit import kernel
from simyard.render.vectors import dot

REPEAT, MIRROR, CLAMP, BLACK = range(4)
_LANES = 0x00FF00FF00FF00FF


@kernel
def sample(surfaces: Surfaces, texture: int, level: int, u: float, v: float) -> int:
    """Samples a texture bilinearly. Returns red, blue, green and alpha in 16-bit lanes, from the lowest up."""
    offset, width, height = level_of(surfaces, texture, level)
    left, right, across = _neighbours(u, width, surfaces.wraps[texture, 0])
    below, above, up = _neighbours(v, height, surfaces.wraps[texture, 1])
    if left < 0 or below < 0:
        return 0
    texels = surfaces.texels
    low = _mix(_spread(texels[offset + below * width + left]), _spread(texels[offset + below * width + right]), across)
    high = _mix(_spread(texels[offset + above * width + left]), _spread(texels[offset + above * width + right]), across)
    return _mix(low, high, up)


@kernel
def level_of(surfaces: Surfaces, texture: int, level: int) -> tuple[int, int, int]:
    """A mip level's offset, width and height."""
    return surfaces.levels[texture, level, 0], surfaces.levels[texture, level, 1], surfaces.levels[texture, level, 2]


@kernel
def is_cut_out(surfaces: Surfaces, triangle: int, weights: Vector) -> bool:
    texture = surfaces.textures[triangle]
    uvs = surfaces.uvs[triangle]
    total = weights[0] + weights[1] + weights[2]
    u, v = dot(column(uvs, 0), weights) / total, dot(column(uvs, 1), weights) / total
    return bool((sample(surfaces, texture, int(np.int64(0)), u, v) >> 48) < surfaces.cutoffs[texture])


@kernel
def column(array: np.ndarray, index: int) -> Vector:
    return np.float64(array[0, index]), np.float64(array[1, index]), np.float64(array[2, index])


@kernel
def _neighbours(coordinate: float, size: int, wrap: int) -> tuple[int, int, int]:
    """The texels on both sides of a coordinate, and the second one's share out of 256."""
    if wrap == REPEAT:
        coordinate -= math.floor(coordinate)
    elif wrap == MIRROR:
        coordinate = 1 - abs(coordinate - 2 * math.floor(coordinate / 2) - 1)
    elif wrap == BLACK and not 0 <= coordinate <= 1:
        return -1, -1, 0
    coordinate = min(coordinate, 1.0) if coordinate > 0 else 0.0  # NaN ends up at 0 too
    position = int(coordinate * size * 256) - 128
    first, second = position >> 8, (position >> 8) + 1
    if first < 0:
        first = size - 1 if wrap == REPEAT else 0
    if second >= size:
        second = 0 if wrap == REPEAT else size - 1
    return first, second, position & 255


@kernel
def _spread(texel: int) -> int:
    wide = np.int64(texel)
    return int((wide | wide << 24) & _LANES)


@kernel
def _mix(a: int, b: int, share: int) -> int:
    """Blends all four channels in one multiplication. Unsigned, because alpha reaches the top bit."""
    blend = np.uint64(a) * np.uint64(256 - share) + np.uint64(b) * np.uint64(share)
    return int(np.int64(blend >> np.uint64(8))) & _LANES
