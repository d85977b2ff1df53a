"""What shading needs of a triangle, worked out once and kept while the next rows of pixels show it too."""

from typing import Any, NamedTuple

import numpy as np

from simyard.render.arrays import Band, Geometry, Surfaces, Vector, Vectors
from simyard.render.jit import inlined
from simyard.render.projection import compose, weight_planes
from simyard.render.simd.lanes import Floats
from simyard.render.static.texels import REPEAT, column
from simyard.render.vectors import blend, dot, minus, placed_triangle, row, scaled, world_normal

# 1, u, v, the normal and the colour, each divided by depth, are linear across the screen: each has a row for its
# plane. If the corners agree on the normal and the colour, the triangle is plain, and these take one row each.
# A plain triangle's AWAY is then the plane of its normal's dot product with a pixel's ray.
ONE, U, V, NORMAL, AWAY, COLOUR, ROWS = 0, 1, 2, 3, 4, 6, 9
SLOTS = 256
SPARE_PIXELS = 64

Run = tuple[int, int, int]  # the row, start and stop of pixels that show one triangle
Line = tuple[Any, Any]  # a value at a run's start, and its change for each pixel


class Row(NamedTuple):
    """What is known of a row's pixels before their texels are read. Each array has room to work past its end."""

    ends: np.ndarray  # a bit for each pixel that ends a run of one triangle, in 64-bit words
    per_ray: np.ndarray  # 1 / the length of each pixel's ray
    tints: np.ndarray  # packed RGB
    below: np.ndarray  # the index of the lower pair of texels
    above: np.ndarray  # that of the upper pair; both are 0 if the tint is the pixel's whole colour
    shares: np.ndarray  # the position among the four texels in 256ths, with y in the second byte


class Workspace(NamedTuple):
    """Scratch arrays for shading, which keep the planes of recent triangles. Each thread needs its own."""

    keys: np.ndarray  # the instance and triangle in each slot
    planes: np.ndarray  # (SLOTS, ROWS, 3)
    is_plain: np.ndarray
    pixels: Row

    @classmethod
    def for_width(cls, width: int) -> "Workspace":
        room = width + SPARE_PIXELS
        pixels = Row(np.empty(width // 64 + 1, np.int64), np.ones(room, np.float32), *np.zeros((4, room), np.int32))
        return cls(np.full(SLOTS, -1, np.int64), np.empty((SLOTS, ROWS, 3)), np.empty(SLOTS, bool), pixels)


@inlined
def slot_of(
    geometry: Geometry, surfaces: Surfaces, band: Band, instance: int, triangle: int, workspace: Workspace
) -> int:
    key = instance << 32 | triangle
    slot = (triangle + 37 * instance) & SLOTS - 1
    if workspace.keys[slot] == key:
        return slot
    workspace.keys[slot] = key
    planes = workspace.planes[slot]
    compose(band.lens.projection, geometry.to_world[instance], band.to_screen)
    a, b, c = placed_triangle(band.to_screen, geometry.corners[triangle])
    weights = weight_planes(a, b, c)
    texture = surfaces.textures[triangle]
    _put_plane(planes, ONE, weights, (1.0, 1.0, 1.0))
    for axis in range(2 if texture >= 0 else 0):
        uvs = column(surfaces.uvs[triangle], axis)
        tile = np.floor(min(uvs)) if surfaces.wraps[texture, axis] == REPEAT else 0.0  # small numbers keep precision
        _put_plane(planes, U + axis, weights, minus(uvs, (tile, tile, tile)))
    normals = surfaces.normals[triangle]
    colours = surfaces.colours[triangle]
    to_local = geometry.to_local[instance]
    workspace.is_plain[slot] = _rows_agree(normals) and _rows_agree(colours)
    if workspace.is_plain[slot]:
        normal = world_normal(to_local, row(normals, 0))
        _put(planes, NORMAL, normal)
        _put(planes, AWAY, blend(row(band.lens.rays, 0), row(band.lens.rays, 1), row(band.lens.rays, 2), normal))
        _put(planes, COLOUR, row(colours, 0))
        return slot
    size = 1 / np.sqrt(dot(row(to_local, 0), row(to_local, 0)))
    for axis in range(3):
        turn = scaled(column(to_local, axis), size)
        turned = dot(row(normals, 0), turn), dot(row(normals, 1), turn), dot(row(normals, 2), turn)
        _put_plane(planes, NORMAL + axis, weights, turned)
        _put_plane(planes, COLOUR + axis, weights, column(colours, axis))
    return slot


@inlined
def line_of(planes: np.ndarray, index: int, run: Run) -> Line:
    """A plane's values along a run."""
    return np.float32(dot(row(planes, index), (run[1] + 0.5, run[0] + 0.5, 1.0))), np.float32(planes[index, 0])


@inlined
def value_at(line: Line, x: Floats) -> Floats:
    return x * line[1] + line[0]


@inlined
def _rows_agree(array: np.ndarray) -> bool:
    return row(array, 0) == row(array, 1) and row(array, 0) == row(array, 2)


@inlined
def _put_plane(planes: np.ndarray, index: int, weights: Vectors, at_corners: Vector) -> None:
    _put(planes, index, blend(weights[0], weights[1], weights[2], at_corners))


@inlined
def _put(planes: np.ndarray, index: int, vector: Vector) -> None:
    planes[index, 0], planes[index, 1], planes[index, 2] = vector
