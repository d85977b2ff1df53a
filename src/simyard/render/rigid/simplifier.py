"""Thins a mesh with meshoptimizer, and gives what is left normals that light it as the original was lit."""

import ctypes

import meshoptimizer
import numpy as np

from simyard.render.jit import kernel
from simyard.render.vectors import blend, cross, dot, minus, row, scaled

# A corner is a position, a normal and a UV.
POSITION, NORMAL, UV, CORNER_NUMBERS = 0, 3, 6, 8
# A triangle this many times as wide as the error keeps its corners, because light is worked out there.
LARGE = 16
# Normals may make a triangle seem to bulge by this many times the error, or as much as the original did.
MAX_BULGE = 2


class Simplifier:
    """Simplifies one mesh by collapsing edges. Each call of `thinned` goes on from the last, so errors must grow."""

    def __init__(self, corners: np.ndarray) -> None:
        self._originals = corners = np.ascontiguousarray(corners, np.float32)
        flat = corners.reshape(-1, CORNER_NUMBERS)
        # Welded across creases, which would otherwise pin the points.
        self._indices = np.arange(len(flat), dtype=np.uint32)
        places = np.hstack([flat[:, :NORMAL], flat[:, UV:]])
        count = meshoptimizer.generate_vertex_remap(self._indices, self._indices.copy(), vertices=places)
        self._by_vertex = np.argsort(self._indices, kind="stable")
        self._starts = np.searchsorted(self._indices[self._by_vertex], np.arange(count + 1))
        self._vertices = flat[self._by_vertex[self._starts[:-1]]]
        first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
        areas = np.linalg.norm(np.cross(first[:, :NORMAL], second[:, :NORMAL]), axis=1) / 2
        uv_area = np.abs(first[:, UV] * second[:, UV + 1] - first[:, UV + 1] * second[:, UV]).sum() / 2
        self._metres_per_uv = np.sqrt(areas.sum() / uv_area) if uv_area else 0.0
        self._largest_areas = np.maximum.reduceat(areas[self._by_vertex // 3], self._starts[:-1])

    def thinned(self, error_m: float) -> np.ndarray:
        points, uvs = np.ascontiguousarray(self._vertices[:, :NORMAL]), np.ascontiguousarray(self._vertices[:, UV:])
        extent = float(np.ptp(points, axis=0).max()) or 1.0
        fewer = np.empty_like(self._indices)
        weights = np.full(2, self._metres_per_uv / extent, np.float32)
        # The binding declares no C types for this call, so they are given here.
        sizes = map(ctypes.c_size_t, (len(fewer), len(points), points.strides[0], uvs.strides[0], len(weights)))
        left = meshoptimizer.simplify_with_attributes(
            *(fewer, self._indices, points, uvs, weights, *sizes),
            vertex_lock=self._largest_areas > (LARGE * error_m) ** 2,
            target_index_count=ctypes.c_size_t(0),
            target_error=ctypes.c_float(error_m / extent),
        )
        self._indices = fewer[:left] if left else self._indices
        corners = self._vertices[self._indices].reshape(-1, 3, CORNER_NUMBERS)
        _choose_normals(corners, self._indices, self._originals, self._by_vertex, self._starts, MAX_BULGE * error_m)
        return corners


@kernel
def _choose_normals(
    corners: np.ndarray,
    indices: np.ndarray,
    originals: np.ndarray,
    by_vertex: np.ndarray,
    starts: np.ndarray,
    bulge_m: float,
) -> None:
    """Gives each corner the normal of its vertex that is most like its triangle's, so that no bevel tilts a face."""
    for index, vertex in enumerate(indices):
        triangle = corners[index // 3]
        allowed_m = bulge_m
        face = cross(minus(row(triangle, 1), row(triangle, 0)), minus(row(triangle, 2), row(triangle, 0)))
        face = normal = scaled(face, 1 / max(np.sqrt(dot(face, face)), 1e-30))
        best = -np.inf
        for corner in by_vertex[starts[vertex] : starts[vertex + 1]]:
            candidate = row(originals[corner // 3, :, NORMAL:], corner % 3)
            allowed_m = max(allowed_m, _bulge(originals[corner // 3], candidate))
            if dot(candidate, face) > best:
                best = dot(candidate, face)
                normal = candidate
        share = min(1.0, allowed_m / max(_bulge(triangle, normal), 1e-30))
        normal = blend(normal, face, face, (share, 1 - share, 0.0))
        for axis in range(3):
            triangle[index % 3, NORMAL + axis] = normal[axis] / max(np.sqrt(dot(normal, normal)), 1e-30)


@kernel
def _bulge(triangle: np.ndarray, normal: tuple[float, float, float]) -> float:
    a, b, c = dot(row(triangle, 0), normal), dot(row(triangle, 1), normal), dot(row(triangle, 2), normal)
    return max(a, b, c) - min(a, b, c)
