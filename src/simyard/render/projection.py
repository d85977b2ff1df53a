"""Projects instances onto the screen, in homogeneous coordinates."""

import numpy as np

from simyard.render.arrays import Vector, Vectors
from simyard.render.jit import kernel
from simyard.render.vectors import cross, dot, row, scaled


@kernel
def compose(outer: np.ndarray, inner: np.ndarray, result: np.ndarray) -> None:
    for i in range(3):
        for j in range(4):
            result[i, j] = dot(row(outer, i), (inner[0, j], inner[1, j], inner[2, j]))
        result[i, 3] += outer[i, 3]


@kernel
def weight_planes(a: Vector, b: Vector, c: Vector) -> Vectors:
    """Gives each corner's weight as a function of (x, y, 1). The three sum to 1 / depth."""
    bc = cross(b, c)
    scale = 1 / dot(a, bc)
    return scaled(bc, scale), scaled(cross(c, a), scale), scaled(cross(a, b), scale)
