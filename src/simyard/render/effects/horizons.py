"""Estimates how much of the light from all round reaches each point of a coarse grid of depths.

Every point looks along the same directions for the highest thing above its own plane. So there is no noise, and eight
neighbours read their samples with one load. Nearness, which is 1 / depth, is linear across the picture of a plane.
"""

from typing import NamedTuple

import numpy as np

from simyard.render.jit import inlined, kernel
from simyard.render.simd.intrinsics import floats, lane_numbers, load, magnitude, sqrt, store, where
from simyard.render.simd.lanes import LANES, Floats, maximum, minimum

REACH_M = 0.9  # what is further from a point does not shade it, or things would have dark halos
STRENGTH = 1.4
DARKEST = 0.45
LEAST_RISE = 0.06  # the sine of the lowest horizon that counts, so that a curved surface does not show its facets
BLUR = 2  # cells to each side
BLUR_TOLERANCE = 0.08  # a cell this share of its depth from a point and from its plane is on another surface
TRUSTED_BEND, LEAST_TRUST = 0.2, 0.01
NOTHING = 1e-6  # the nearness of an empty cell

DIRECTIONS, STEPS, BORDER = 16, 5, 24


def _offsets() -> np.ndarray:
    """The cells sampled, as (directions, steps, 2). Directions differ in their distances, so that no rings show."""
    numbers = np.arange(DIRECTIONS)[:, None]
    angles = (numbers + 0.5) * 2 * np.pi / DIRECTIONS
    distances = BORDER ** ((np.arange(STEPS) + (numbers * 3 % 8 + 1) / 8) / (STEPS + 0.25))
    return np.rint(np.stack([distances * np.cos(angles), distances * np.sin(angles)], axis=-1)).astype(np.int64)


OFFSETS = _offsets()
FADES = (1 - np.linalg.norm(OFFSETS, axis=-1) / BORDER).astype(np.float32) ** 0.75


class Grid(NamedTuple):
    """A sample of a picture's pixels, with a border of empty cells so that no read needs a check."""

    nearness: np.ndarray
    depth: np.ndarray
    light: np.ndarray  # from 0 to 1
    rows: int
    columns: int
    spacing: int  # pixels from one cell to the next


def lit_grid(depth: np.ndarray, focal_px: float, spacing: int) -> Grid:
    """Samples a picture's depths at every `spacing`th pixel, and finds the light at each."""
    sampled = depth[::spacing, ::spacing]
    rows, columns = sampled.shape
    depths = np.full((rows + 2 * BORDER, columns + 2 * BORDER + LANES), 1 / NOTHING, np.float32)
    np.minimum(sampled, 1 / NOTHING, out=depths[BORDER : BORDER + rows, BORDER : BORDER + columns])
    rough = Grid(1 / depths, depths, np.ones_like(depths), rows, columns, spacing)
    centre = (depth.shape[1] - 1) / 2 / spacing, (depth.shape[0] - 1) / 2 / spacing
    trust = np.zeros_like(depths)
    _find_light(rough, trust, (OFFSETS, FADES), centre, focal_px / spacing)
    smooth = rough._replace(light=np.ones_like(depths))
    _blur(rough, trust, smooth.light)
    return smooth


@kernel
def _find_light(
    grid: Grid, trust: np.ndarray, samples: tuple[np.ndarray, np.ndarray], centre: tuple[float, float], focal: float
) -> None:
    """Fills in the grid's light. `trust` is low on what is too thin for the grid to give its plane."""
    offsets, fades = samples
    stride = grid.depth.shape[1]
    per_cell = np.float32(1 / focal)
    for y in range(grid.rows):
        for x in range(0, grid.columns, LANES):
            cell = (y + BORDER) * stride + x + BORDER
            nearness = load(grid.nearness, cell)
            depth = load(grid.depth, cell)
            per_x, bend_x = _slope(grid, cell, 1)
            per_y, bend_y = _slope(grid, cell, stride)
            bend = (bend_x + bend_y) * depth * (focal / TRUSTED_BEND)
            store(trust, cell, maximum(1 / (1 + bend * bend), LEAST_TRUST))
            right = (lane_numbers() + (x - centre[0])) * per_cell
            down = floats(y - centre[1]) * per_cell
            # The plane holds the points whose dot product with (a, b, c) is 1.
            a, b = per_x * focal, per_y * focal
            c = nearness - a * right - b * down
            distance = 1 / sqrt(a * a + b * b + c * c)
            hidden = floats(0)
            for direction in range(DIRECTIONS):
                horizon = floats(0)
                for step in range(STEPS):
                    dx, dy = offsets[direction, step, 0], offsets[direction, step, 1]
                    there = load(grid.depth, cell + dy * stride + dx)
                    to_z = there - depth
                    to_x = to_z * right + there * (np.float32(dx) * per_cell)
                    to_y = to_z * down + there * (np.float32(dy) * per_cell)
                    squared = to_x * to_x + to_y * to_y + to_z * to_z
                    rise = (0 - distance) * (a * to_x + b * to_y + c * to_z) / sqrt(squared)
                    # A sample fades out with its distance in the picture too, or the last would leave a ring.
                    fade = maximum(1 - squared * REACH_M**-2, 0) * fades[direction, step]
                    horizon = maximum((rise - LEAST_RISE) * fade, horizon)
                hidden = hidden + horizon
            # It nears the darkest smoothly, since a limit would show as an edge.
            shade = hidden * (STRENGTH / DIRECTIONS / (1 - DARKEST))
            store(grid.light, cell, 1 - (1 - DARKEST) * shade / sqrt(1 + shade * shade))


@kernel
def _blur(grid: Grid, trust: np.ndarray, result: np.ndarray) -> None:
    """Averages the light among nearby cells of the same surface."""
    stride = grid.depth.shape[1]
    for y in range(grid.rows):
        for x in range(0, grid.columns, LANES):
            cell = (y + BORDER) * stride + x + BORDER
            nearness = load(grid.nearness, cell)
            per_x, per_y = _slope(grid, cell, 1)[0], _slope(grid, cell, stride)[0]
            strictness = load(grid.depth, cell) * (1 / BLUR_TOLERANCE)
            total = weights = floats(0)
            for dy in range(-BLUR, BLUR + 1):
                for dx in range(-BLUR, BLUR + 1):
                    other = cell + dy * stride + dx
                    change = load(grid.nearness, other) - nearness
                    apart = minimum(magnitude(change), magnitude(change - per_x * dx - per_y * dy))
                    closeness = (2 * BLUR - abs(dx)) * (2 * BLUR - abs(dy))
                    weight = (1 - minimum(apart * strictness, 1)) * load(trust, other) * closeness
                    total = total + weight * load(grid.light, other)
                    weights = weights + weight
            store(result, cell, total / weights)


@inlined
def _slope(grid: Grid, cell: int, step: int) -> tuple[Floats, Floats]:
    """The change in nearness for a step, on the side where the surface goes on straighter, and how much that bends."""
    here = load(grid.nearness, cell)
    before, after = load(grid.nearness, cell - step), load(grid.nearness, cell + step)
    back, on = here - before, after - here
    bend_before = magnitude(before - load(grid.nearness, cell - 2 * step) - back)
    bend_after = magnitude(load(grid.nearness, cell + 2 * step) - after - on)
    # Beside an outline both sides may be straight, and the smaller change is then the point's own surface.
    is_before = bend_before + 0.1 * magnitude(back) < bend_after + 0.1 * magnitude(on)
    return where(is_before, back, on), where(is_before, bend_before, bend_after)
