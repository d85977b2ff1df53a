"""Darkens a picture by ambient occlusion: soft shade from a coarse grid, with a fine line in creases and outlines."""

import math

import numpy as np

from simyard.render.effects.horizons import BORDER, NOTHING, Grid, lit_grid
from simyard.render.jit import inlined, kernel
from simyard.render.mipmaps import TWO_BYTES, tinted
from simyard.render.simd.intrinsics import (
    address_of,
    floats,
    floor,
    from_float_bits,
    gather_pairs,
    lane_numbers,
    load,
    load_rgb,
    store,
    store_rgb,
    truncated,
    where,
)
from simyard.render.simd.lanes import LANES, Floats, maximum, minimum

GRID_SIDE = 120  # about this many cells each way, whatever the picture's size
SAME_SURFACE = 0.03  # depths that differ by less than this share blend freely
LINE_STRENGTH = 0.22
FULL_BEND = 3.0  # the change of slope that gets the darkest line; a room's corner has about 2, shared by two pixels

Sample = tuple[Floats, Floats]  # light and nearness


def occlude(rgb: np.ndarray, depth: np.ndarray, focal_px: float, width: int) -> None:
    """Darkens `rgb` in place. The rows of both arrays are padded from `width` to a whole number of lanes."""
    spacing = max(round(math.sqrt(width * len(depth)) / GRID_SIDE), 1)
    grid = lit_grid(depth[:, :width], focal_px, spacing)
    # Widening first and then filling in rows takes two samples for each pixel, where doing both at once takes four.
    widened = np.empty((2, grid.rows, depth.shape[1]), np.float32)
    _widen(grid, depth, widened[0], widened[1])
    _darken(rgb, depth, widened[0], widened[1], spacing, focal_px)


@kernel
def _widen(grid: Grid, depth: np.ndarray, light: np.ndarray, nearness: np.ndarray) -> None:
    """Finds the light and nearness of every pixel in the rows that the grid sampled."""
    width = depth.shape[1]
    for y in range(grid.rows):
        start = 4 * ((y + BORDER) * grid.light.shape[1] + BORDER)
        for x in range(0, width, LANES):
            place = minimum((lane_numbers() + x) / grid.spacing, grid.columns - 1)
            lights = gather_pairs(address_of(grid.light) + start, truncated(place))
            nears = gather_pairs(address_of(grid.nearness) + start, truncated(place))
            left = from_float_bits(lights[0]), from_float_bits(nears[0])
            right = from_float_bits(lights[1]), from_float_bits(nears[1])
            here = minimum(load(depth, y * grid.spacing * width + x), 1 / NOTHING)
            store(light, y * width + x, _between(left, right, place - floor(place), here))
            store(nearness, y * width + x, 1 / here)


@kernel
def _darken(
    rgb: np.ndarray, depth: np.ndarray, light: np.ndarray, nearness: np.ndarray, spacing: int, focal_px: float
) -> None:
    height, width = depth.shape
    for y in range(height):
        upper = y // spacing * width
        lower = min(y // spacing + 1, len(light) - 1) * width
        share = floats(y % spacing / spacing)
        for x in range(0, width, LANES):
            pixel = y * width + x
            here = load(depth, pixel)
            above = load(light, upper + x), load(nearness, upper + x)
            below = load(light, lower + x), load(nearness, lower + x)
            brightness = _between(above, below, share, here)
            if 0 < y < height - 1:
                bend = _bend(depth, pixel, x) * (focal_px / FULL_BEND)
                brightness = brightness * (1 - LINE_STRENGTH * minimum(bend, 1))
            tint = truncated(where(here < np.inf, brightness, 1) * 256 + 0.5)
            colour = load_rgb(rgb, 3 * pixel)
            store_rgb(rgb, 3 * pixel, tinted((colour & TWO_BYTES, colour >> 8 & 255), tint, tint, tint, 0x00800080))


@inlined
def _between(first: Sample, second: Sample, share: Floats, depth: Floats) -> Floats:
    """Interpolates light, favouring the sample at the pixel's own depth so that shade does not cross an outline."""
    first_off, second_off = first[1] * depth - 1, second[1] * depth - 1
    first_weight = (1 - share) * (second_off * second_off + SAME_SURFACE**2)
    second_weight = share * (first_off * first_off + SAME_SURFACE**2)
    return first[0] + (second[0] - first[0]) * second_weight / (first_weight + second_weight)


@inlined
def _bend(depth: np.ndarray, pixel: int, x: int) -> Floats:
    """How much nearer a pixel's neighbours are than a plane would put them, as a share. It is 0 on any plane."""
    width = depth.shape[1]
    columns = lane_numbers() + x
    here = load(depth, pixel)
    across = here / load(depth, pixel - 1) + here / load(depth, pixel + 1)
    down = here / load(depth, pixel - width) + here / load(depth, pixel + width)
    return maximum(maximum(where((columns > 0) & (columns < width - 1), across, 0), down) - 2, 0)
