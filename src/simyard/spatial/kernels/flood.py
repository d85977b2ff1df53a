"""Finds every point of a grid that a body can get to."""

import numpy as np

from simyard.render.arrays import Geometry, Vector
from simyard.render.jit import allocating_kernel
from simyard.spatial.kernels.stride import NOTHING, Hull, floor_under, obstacle_at


@allocating_kernel
def flood(
    geometry: Geometry, stacks: np.ndarray, hull: Hull, start: Vector, cell: float, steps: np.ndarray, limit: int
) -> tuple[np.ndarray, np.ndarray]:
    """Finds up to `limit` spots, outwards from the start, and for each the spot that each step leads to."""
    spots = np.empty((limit, 3))
    neighbours = np.empty((limit, len(steps)), np.int32)
    flies = steps[0, 2] != 0
    nobody = np.zeros((0, 5))
    # A walker's column holds one spot for each storey; a flyer's holds one for each cell.
    layer, tolerance = (cell, cell / 2) if flies else (hull.step_height, hull.step_height)
    known = {(0, 0, 0): 0}
    spots[0, 0], spots[0, 1], spots[0, 2] = start
    done, count = 0, 1
    while done < count:
        for step in range(len(steps)):
            i = round((spots[done, 0] - start[0]) / cell) + steps[step, 0]
            j = round((spots[done, 1] - start[1]) / cell) + steps[step, 1]
            x, y, z = start[0] + i * cell, start[1] + j * cell, spots[done, 2] + steps[step, 2] * cell
            k = round((z - start[2]) / layer)
            found = -1
            for nearby in (k, k - 1, k + 1):
                if (i, j, nearby) in known and abs(spots[known[i, j, nearby], 2] - z) < tolerance:
                    found = known[i, j, nearby]
                    break
            inside = hull.low[0] <= x <= hull.high[0] and hull.low[1] <= y <= hull.high[1]
            if found < 0 and count < len(spots) and inside and hull.low[2] <= z <= hull.high[2]:
                z = floor_under(geometry, stacks, hull, (x, y, z))
                if z > -np.inf and obstacle_at(geometry, stacks, hull, nobody, (x, y, z))[0] == NOTHING:
                    key = (i, j, round((z - start[2]) / layer))
                    if key not in known:
                        found = known[key] = count
                        spots[count, 0], spots[count, 1], spots[count, 2] = x, y, z
                        count += 1
            neighbours[done, step] = found
        done += 1
    return spots[:count], neighbours[:count].copy()
