"""Moves the front camera around the point of the table that it looks at."""

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

# For each level.
AZIMUTH_DEG = 6
ELEVATION_DEG = 2
DISTANCE_SHARE = 0.04


def orbit(model: mujoco.MjModel, table_height_m: float, level: int, rng: np.random.Generator) -> None:
    camera = model.camera("agentview")
    turn = Rotation.from_quat(camera.quat, scalar_first=True)
    right, _, back = turn.as_matrix().T
    target = camera.pos - back * (camera.pos[2] - table_height_m) / back[2]
    azimuth, elevation, farther = level * rng.choice([-1, 1], 3) * (AZIMUTH_DEG, ELEVATION_DEG, DISTANCE_SHARE)
    swing = Rotation.from_euler("z", azimuth, degrees=True) * Rotation.from_rotvec(elevation * right, degrees=True)
    camera.pos[:] = target + (1 + farther) * swing.apply(camera.pos - target)
    camera.quat[:] = (swing * turn).as_quat(scalar_first=True)
