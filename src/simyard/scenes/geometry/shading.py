"""Converts normals and colours to the compact forms that a Mesh stores."""

import numpy as np

CREASE_COSINE = np.cos(np.radians(40))


def to_srgb(linear: np.ndarray) -> np.ndarray:
    linear = np.clip(np.nan_to_num(linear), 0, 1)
    encoded = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(np.round(255 * encoded).astype(np.uint8))


def to_linear(srgb: np.ndarray) -> np.ndarray:
    value = np.asarray(srgb) / 255
    return np.asarray(np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4))


def unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))


def packed_normals(normals: np.ndarray) -> np.ndarray:
    return np.asarray(np.round(127 * unit(np.nan_to_num(normals, posinf=0, neginf=0))).astype(np.int8))


def estimated_normals(points: np.ndarray, triangles: np.ndarray, *, smooth: bool = True) -> np.ndarray:
    """Estimates each corner's normal: smooth across gentle edges and flat across sharp ones."""
    corners = points[triangles].astype(float)
    weighted = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    flat = np.broadcast_to(unit(weighted)[:, None], corners.shape)
    if not smooth:
        return flat
    sums = [np.bincount(triangles.ravel(), np.repeat(flat[:, 0, axis], 3), len(points)) for axis in range(3)]
    blended = unit(np.stack(sums, axis=1))[triangles]
    gentle = ((blended * flat).sum(axis=2) > CREASE_COSINE).all(axis=1)
    return np.where(gentle[:, None, None], blended, flat)
