"""Finds every point of a grid that a body can get to."""

import math

import numpy as np

from simyard.render.arrays import Geometry, Vector
from simyard.render.jit import allocating_kernel
from simyard.spatial.kernels.stride import (
    NOTHING,
    WALK,
    Hull,
    floor_under,
    move,
    nearest_within,
    obstacle_at,
)

MAX_SHIFT_CELLS = 0.499  # so that a spot still rounds to its own cell
TOUCHING_M = 0.005
CENTRING_STEPS, CENTRING_DECAY = 10, 0.6


@allocating_kernel
def flood(
    geometry: Geometry,
    stacks: np.ndarray,
    hull: Hull,
    snug: Hull,
    start: Vector,
    cell: float,
    steps: np.ndarray,
    limit: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Finds up to `limit` spots, outwards from the start, and for each the spot that each step leads to.

    `hull` is padded, so that no step between two spots needs trying. Where a way is too narrow for that, a walker's
    spot moves off the grid to the way's middle, and each step to it is tried with the `snug` hull.
    """
    spots = np.empty((limit, 3))
    neighbours = np.empty((limit, len(steps)), np.int32)
    is_snug = np.empty(limit, np.bool_)
    flies = steps[0, 2] != 0
    nobody = np.zeros((0, 5))
    # A walker's column holds one spot for each storey; a flyer's holds one for each cell.
    layer, tolerance = (cell, cell / 2) if flies else (hull.step_height, hull.step_height)
    known = {(0, 0, 0): 0}
    too_narrow = {(0, 0, 0)}
    spots[0, 0], spots[0, 1], spots[0, 2] = start
    is_snug[0] = False
    done, count = 0, 1
    while done < count:
        here = (spots[done, 0], spots[done, 1], spots[done, 2])
        for step in range(len(steps)):
            i = round((here[0] - start[0]) / cell) + steps[step, 0]
            j = round((here[1] - start[1]) / cell) + steps[step, 1]
            x, y, z = start[0] + i * cell, start[1] + j * cell, here[2] + steps[step, 2] * cell
            k = round((z - start[2]) / layer)
            found = -1
            for nearby in (k, k - 1, k + 1):
                if (i, j, nearby) in known and abs(spots[known[i, j, nearby], 2] - z) < tolerance:
                    found = known[i, j, nearby]
                    break
            inside = hull.low[0] <= x <= hull.high[0] and hull.low[1] <= y <= hull.high[1]
            if found >= 0:
                there = (spots[found, 0], spots[found, 1], spots[found, 2])
                if (is_snug[done] or is_snug[found]) and not _can_step(geometry, stacks, snug, nobody, here, there):
                    found = -1
            elif count < len(spots) and inside and hull.low[2] <= z <= hull.high[2]:
                there = (x, y, floor_under(geometry, stacks, hull, (x, y, z)))
                is_tight = there[2] > -np.inf and obstacle_at(geometry, stacks, hull, nobody, there)[0] != NOTHING
                if is_tight:
                    tried = (i, j, round((there[2] - start[2]) / layer))
                    may_fit = hull.mode == WALK and tried not in too_narrow
                    there = _in_the_middle(geometry, stacks, hull, snug, there, cell) if may_fit else (x, y, -np.inf)
                    if may_fit and there[2] == -np.inf:
                        too_narrow.add(tried)
                if there[2] > -np.inf:
                    key = (i, j, round((there[2] - start[2]) / layer))
                    is_sure = not (is_tight or is_snug[done])
                    if key not in known and (is_sure or _can_step(geometry, stacks, snug, nobody, here, there)):
                        found = known[key] = count
                        spots[count, 0], spots[count, 1], spots[count, 2] = there
                        is_snug[count] = is_tight
                        count += 1
            neighbours[done, step] = found
        done += 1
    return spots[:count], neighbours[:count].copy()


@allocating_kernel
def _can_step(
    geometry: Geometry, stacks: np.ndarray, snug: Hull, nobody: np.ndarray, start: Vector, end: Vector
) -> bool:
    """True if the body gets from one spot to the next, though it may slide along a jamb on the way."""
    at = start
    for _ in range(2):
        at = move(geometry, stacks, snug, nobody, at, (end[0] - at[0], end[1] - at[1], 0.0))[0]
    return math.hypot(end[0] - at[0], end[1] - at[1]) < TOUCHING_M and abs(end[2] - at[2]) < snug.step_height


@allocating_kernel
def _in_the_middle(geometry: Geometry, stacks: np.ndarray, hull: Hull, snug: Hull, at: Vector, cell: float) -> Vector:
    """Finds the place in a cell that has most room, if it is in a narrow way and the body fits. Else its z is -inf."""
    nowhere = (at[0], at[1], -np.inf)
    reach = hull.radius + cell
    _, dx, dy = nearest_within(geometry, stacks, hull, at, reach)
    room = math.hypot(dx, dy)
    if room < max(snug.radius - cell / math.sqrt(2), 1e-6):
        return nowhere
    farther = (at[0] - dx * (reach / room - 1), at[1] - dy * (reach / room - 1), at[2])
    if nearest_within(geometry, stacks, hull, farther, reach - TOUCHING_M)[0] < 0:
        return nowhere  # a circle a cell wider than the hull fits against this wall, so the grid has a spot in it
    x, y, stride, limit = at[0], at[1], cell / 2, MAX_SHIFT_CELLS * cell
    best_x, best_y, most = x, y, room
    for _ in range(CENTRING_STEPS):
        x = min(max(x - dx / room * stride, at[0] - limit), at[0] + limit)
        y = min(max(y - dy / room * stride, at[1] - limit), at[1] + limit)
        stride *= CENTRING_DECAY
        _, dx, dy = nearest_within(geometry, stacks, hull, (x, y, at[2]), reach)
        room = math.hypot(dx, dy)
        if room == 0:
            break
        if room > most:
            best_x, best_y, most = x, y, room
    if most < snug.radius:
        return nowhere
    return best_x, best_y, floor_under(geometry, stacks, hull, (best_x, best_y, at[2]))
