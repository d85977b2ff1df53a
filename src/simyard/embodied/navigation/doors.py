"""Measures the clear way before a door that the agent has seen."""

import numpy as np

from simyard.embodied.navigation.kernels import CELL_M, SOLID
from simyard.embodied.navigation.sightings import Sighting
from simyard.embodied.navigation.voxel_map import VoxelMap

FRAME_M = 0.16  # a box round a door takes in both sides of its frame
OBSTACLE_HEIGHTS_M = (0.1, 1.7)
BEFORE_THE_DOOR_M = np.arange(0.3, 1.2, CELL_M / 2)
MIN_OBSTACLE_M = 0.25  # less than this across is the edge of a wall that the map's cells have blurred


def clear_width_m(voxels: VoxelMap, door: Sighting) -> float:
    """Measures the door's own width, or the widest gap between the things that stand before it."""
    look = door.best
    middle, along, width = look.plane
    facing = along[::-1] * (1, -1)
    facing *= np.sign(facing @ (look.feet[:2] - middle))
    width -= FRAME_M
    across = np.arange(-width / 2, width / 2, CELL_M / 2)
    places = middle + across[:, None, None] * along + BEFORE_THE_DOOR_M[:, None] * facing
    x, y = np.moveaxis(((places - voxels.corner[:2]) // CELL_M).astype(int), 2, 0)
    solid = voxels.section(SOLID, *np.add(OBSTACLE_HEIGHTS_M, look.feet[2]))
    is_blocked = solid[x.clip(0, solid.shape[0] - 1), y.clip(0, solid.shape[1] - 1)].any(axis=1)
    if is_blocked.sum() * CELL_M / 2 < MIN_OBSTACLE_M:
        return max(float(width), 0.0)
    return float(np.diff(np.flatnonzero([True, *is_blocked, True])).max() - 1) * CELL_M / 2
