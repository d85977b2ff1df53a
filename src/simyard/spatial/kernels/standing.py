"""Tries many places at once for a body to stand."""

import numpy as np

from simyard.render.arrays import Geometry
from simyard.render.jit import kernel
from simyard.spatial.kernels.stride import NOTHING, Hull, floor_under, obstacle_at


@kernel
def stand_many(geometry: Geometry, stacks: np.ndarray, hull: Hull, others: np.ndarray, feet: np.ndarray) -> None:
    """Puts each row of `feet` on the floor within a step of it. Its z becomes NaN if the body does not fit there."""
    for spot in range(len(feet)):
        x, y = feet[spot, 0], feet[spot, 1]
        z = floor_under(geometry, stacks, hull, (x, y, feet[spot, 2]))
        fits = z > -np.inf and obstacle_at(geometry, stacks, hull, others, (x, y, z))[0] == NOTHING
        feet[spot, 2] = z if fits else np.nan
