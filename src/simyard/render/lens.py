"""Pinhole cameras, as the kernels take them."""

import numpy as np

from simyard.render.arrays import Lens


def lens_at(
    position: np.ndarray, axes: np.ndarray, focal_px: float, size: tuple[int, int], near: float, far: float
) -> Lens:
    """Makes a pinhole camera.

    The rows of `axes` point right, down and forwards in the picture. `size` is height, width.
    """
    x = size[1] / 2
    y = size[0] / 2
    inverse = 1 / focal_px
    to_pixels = np.array([[focal_px, 0, x], [0, focal_px, y], [0, 0, 1]])
    from_pixels = np.array([[inverse, 0, -x * inverse], [0, inverse, -y * inverse], [0, 0, 1]])
    return _lens(to_pixels @ axes, axes.T @ from_pixels, position, near, far)


def reflected(lens: Lens, normal: np.ndarray, height: float) -> Lens:
    """The lens that sees what a mirror shows. The eye is `height` in front of the mirror."""
    flip = np.eye(3) - 2 * normal[:, None] * normal
    return _lens(lens.projection[:, :3] @ flip, flip @ lens.rays, lens.eye - 2 * height * normal, lens.near, lens.far)


def _lens(linear: np.ndarray, rays: np.ndarray, position: np.ndarray, near: float, far: float) -> Lens:
    projection = np.empty((3, 4))
    x, y, z = position.tolist()
    projection[:, :3] = linear
    projection[:, 3] = -linear @ position
    return Lens(projection, rays, (x, y, z), float(near), float(far))
