"""Splits polygons into triangles."""

import mapbox_earcut
import numpy as np


def triangulate(points: np.ndarray, counts: np.ndarray, indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Splits polygons. Returns each triangle's three positions in `indices`, and the polygon that it came from."""
    starts = np.cumsum(counts) - counts
    corners = [np.zeros((0, 3), np.int64)]
    polygons = [np.zeros(0, np.int64)]
    for size in np.unique(counts[counts >= 3]):
        of_size = np.flatnonzero(counts == size)
        fan = np.stack([np.zeros(size - 2, int), np.arange(1, size - 1), np.arange(2, size)], axis=1)
        concave = np.zeros(len(of_size), bool)
        if size > 3:
            outlines = points[indices[starts[of_size, None] + np.arange(size)]].astype(float)
            outlines -= outlines[:, :1]
            fan_normals = np.cross(outlines[:, 1:-1], outlines[:, 2:])
            normals = fan_normals.sum(axis=1)
            # A fan covers its polygon exactly unless one of its triangles is turned over.
            concave = (np.einsum("ptc,pc->pt", fan_normals, normals) < 0).any(axis=1)
            for which in np.flatnonzero(concave):
                ears = _clip_ears(outlines[which], normals[which])
                corners.append(starts[of_size[which]] + ears)
                polygons.append(np.full(len(ears), of_size[which]))
        corners.append((starts[of_size[~concave], None, None] + fan).reshape(-1, 3))
        polygons.append(np.repeat(of_size[~concave], size - 2))
    return np.concatenate(corners), np.concatenate(polygons)


def _clip_ears(outline: np.ndarray, normal: np.ndarray) -> np.ndarray:
    flattened = np.delete(outline, np.abs(normal).argmax(), axis=1)
    ears = mapbox_earcut.triangulate_float64(np.ascontiguousarray(flattened), np.array([len(outline)], np.uint32))
    ears = ears.reshape(-1, 3).astype(np.int64)
    a, b, c = outline[ears].transpose(1, 0, 2)
    return np.asarray(np.where((np.cross(b - a, c - a) @ normal < 0)[:, None], ears[:, ::-1], ears))
