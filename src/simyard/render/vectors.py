"""Three-vectors as tuples, which stay in registers."""

import numpy as np

from simyard.render.arrays import Vector, Vectors
from simyard.render.jit import kernel


@kernel
def row(array: np.ndarray, index: int) -> Vector:
    return np.float64(array[index, 0]), np.float64(array[index, 1]), np.float64(array[index, 2])


@kernel
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel
def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@kernel
def absolute(a: Vector) -> Vector:
    return abs(a[0]), abs(a[1]), abs(a[2])


@kernel
def blend(a: Vector, b: Vector, c: Vector, weights: Vector) -> Vector:
    return dot((a[0], b[0], c[0]), weights), dot((a[1], b[1], c[1]), weights), dot((a[2], b[2], c[2]), weights)


@kernel
def rotated(matrix: np.ndarray, a: Vector) -> Vector:
    return dot(row(matrix, 0), a), dot(row(matrix, 1), a), dot(row(matrix, 2), a)


@kernel
def placed(matrix: np.ndarray, a: Vector) -> Vector:
    x, y, z = rotated(matrix, a)
    return x + matrix[0, 3], y + matrix[1, 3], z + matrix[2, 3]


@kernel
def placed_triangle(matrix: np.ndarray, corners: np.ndarray) -> Vectors:
    return placed(matrix, row(corners, 0)), placed(matrix, row(corners, 1)), placed(matrix, row(corners, 2))


@kernel
def world_normal(to_local: np.ndarray, normal: Vector) -> Vector:
    """Turns a normal into world space, by the inverse transpose, so that stretched instances are lit correctly."""
    turned = blend(row(to_local, 0), row(to_local, 1), row(to_local, 2), normal)
    return scaled(turned, 1 / max(np.sqrt(dot(turned, turned)), 1e-300))
