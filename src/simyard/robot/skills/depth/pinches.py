"""Proposes grasps on points of a thing: the fingers close along the surface's normal."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from simyard.robot.skills import poses
from simyard.robot.skills.depth.cloud import VOXEL_M, thinned
from simyard.robot.skills.grasps import DEPTH_M, Grasp, ranked_pinches
from simyard.robot.skills.poses import UP

TRY_EVERY_M = 0.018
NORMAL_NEIGHBOURS = 16
# Not a right angle, at which roll and yaw would mean the same.
TILTS = np.radians([0, 30, -30, 60, -60, 85, -85])
HEADINGS = np.radians(np.arange(0, 360, 45))
LEVEL = 0.85  # a normal that points up by more than this is that of a level surface


def pinches(thing: np.ndarray, hand_now: np.ndarray) -> list[Grasp]:
    """Lists the grasps that fit between the fingers, best for lifting first."""
    middle = (thing.min(axis=0) + thing.max(axis=0)) / 2
    places = thinned(thing, TRY_EVERY_M)
    normals = _normals(thing, places)
    tries = ((at, rotation) for at, normal in zip(places, normals, strict=True) for rotation in _closing_along(normal))
    return ranked_pinches(_with_underside(thing), middle, tries, hand_now)


def _with_underside(thing: np.ndarray) -> np.ndarray:
    """Adds the underside, which no camera sees. Without it, a flat thing would seem too thin to pinch."""
    bottom = thing[:, 2].min() - VOXEL_M / 2
    underside = thing[thing[:, 2] < bottom + DEPTH_M]
    underside[:, 2] = bottom
    return np.vstack([thing, underside])


def _normals(points: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Gives the direction in which the points around each place spread least."""
    around = points[KDTree(points).query(places, NORMAL_NEIGHBOURS)[1]]
    spread = around - around.mean(axis=1, keepdims=True)
    return np.asarray(np.linalg.svd(spread, full_matrices=False)[2][:, -1])


def _closing_along(normal: np.ndarray) -> Iterator[np.ndarray]:
    if abs(normal[2]) > LEVEL:  # such as the top of a drawer's handle, which is taken from the side
        for heading in HEADINGS:
            yield poses.hand_rotation(UP, np.array([np.cos(heading), np.sin(heading), 0]))
        return
    closing = poses.unit(normal * (1, 1, 0))
    for tilt in TILTS:
        yield poses.hand_rotation(closing, poses.turn(tilt * closing) @ -UP)
