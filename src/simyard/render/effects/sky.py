"""Paints sky and ground where a picture shows nothing."""

import numpy as np

from simyard.render.arrays import Vector
from simyard.render.jit import inlined, kernel
from simyard.render.simd.intrinsics import bits, lane_numbers, load, load_rgb, sqrt, store_rgb, truncated, where
from simyard.render.simd.lanes import LANES, Floats, Ints, maximum, minimum
from simyard.render.vectors import dot, rotated

ZENITH, HORIZON = (92.0, 146.0, 218.0), (196.0, 218.0, 240.0)
FAR_GROUND, NADIR = (146.0, 152.0, 134.0), (104.0, 110.0, 90.0)
HORIZON_WIDTH = 0.008  # in radians; a sharp line would show the pixels' steps


@kernel
def paint_sky(rgb: np.ndarray, depth: np.ndarray, rays: np.ndarray) -> None:
    """Colours the pixels of infinite depth. Rows are a whole number of lanes long, and `rays` is the lens's."""
    height, width = depth.shape
    step = rotated(rays, (1.0, 0.0, 0.0))
    for y in range(height):
        first = rotated(rays, (0.5, y + 0.5, 1.0))
        for x in range(0, width, LANES):
            pixel = y * width + x
            is_empty = load(depth, pixel) == np.inf
            if bits(is_empty):
                along = lane_numbers() + x
                ray = along * step[0] + first[0], along * step[1] + first[1], along * step[2] + first[2]
                colour = _colour(ray[2] / sqrt(dot(ray, ray)))
                store_rgb(rgb, 3 * pixel, where(is_empty, colour, load_rgb(rgb, 3 * pixel)))


@inlined
def _colour(rise: Floats) -> Ints:
    """The packed colour in a direction, from the sine of its elevation."""
    haze = 1 - maximum(rise, 0 - rise)
    haze = haze * haze * haze
    sky_share = minimum(maximum(rise / HORIZON_WIDTH + 0.5, 0), 1)
    red, green, blue = _mixed(_mixed(NADIR, FAR_GROUND, haze), _mixed(ZENITH, HORIZON, haze), sky_share)
    return truncated(red + 0.5) | truncated(green + 0.5) << 8 | truncated(blue + 0.5) << 16


@inlined
def _mixed(a: Vector, b: Vector, share: Floats) -> tuple[Floats, Floats, Floats]:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share
