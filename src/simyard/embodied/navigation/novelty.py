"""Decides which views are worth a model's time: those that show surfaces which no earlier one showed as well."""

import numpy as np

from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.voxel_map import RANGE_M

SAMPLES_ACROSS = 32
PATCH_M = 0.5
NEARER = 0.55  # a surface is new again from this share of its earlier distance
CLOSE_ENOUGH_M = 2.5  # from nearer than this, a model sees no more
MIN_NEW_SHARE = 0.07  # of the picture
FLOOR_M = 0.08


class Novelty:
    """Remembers from how near the models have seen each patch of surface."""

    def __init__(self) -> None:
        self._nearest_m: dict[tuple[int, ...], float] = {}

    def is_new(self, view: DepthView) -> bool:
        patches, distances, samples = _patches(view)
        earlier = np.array([self._nearest_m.get(patch, np.inf) for patch in patches])
        return bool(((earlier > CLOSE_ENOUGH_M) & (distances < NEARER * earlier)).sum() >= MIN_NEW_SHARE * samples)

    def add(self, view: DepthView) -> None:
        patches, distances, _ = _patches(view)
        for patch, distance in zip(patches, distances.tolist(), strict=True):
            self._nearest_m[patch] = min(distance, self._nearest_m.get(patch, np.inf))


def _patches(view: DepthView) -> tuple[list[tuple[int, ...]], np.ndarray, int]:
    """Divides the surfaces in view into patches.

    The floor is left out, since whatever lies on it stands out from it.
    """
    points = view.points(stride=max(view.camera.width // SAMPLES_ACROSS, 1)).reshape(-1, 3)
    distances = np.linalg.norm(points - view.eye, axis=1)
    kept = (distances < RANGE_M) & (np.abs(points[:, 2] - view.pose.z) > FLOOR_M)
    return list(map(tuple, (points[kept] // PATCH_M).astype(int).tolist())), distances[kept], len(points)
