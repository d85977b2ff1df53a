"""Estimates how well a target shows from every spot, at a cost that stays small in a large building."""

from dataclasses import replace

import numpy as np

from simyard.embodied.camera import CameraConfig
from simyard.spatial.body import Body
from simyard.twin.tasks.targets import VIEW_SAMPLES, Target

# Above this many spots (1,500 square metres of floor), one estimate serves each cube of ROUGH_SPACING_M.
MAX_ESTIMATES = 100_000
ROUGH_SPACING_M = 1.0
# A target that is wider than this, such as every chair of an office, is judged by the part near each spot.
MAX_WHOLE_WIDTH_M = 20.0
NEARBY_AREA_M2 = 10.0  # about a sofa's surface
NEARBY_SPACING_M = 3.0


def view_shares(
    target: Target, body: Body, spots: np.ndarray, camera: CameraConfig, at_least: float, spacing_m: float = 0.0
) -> np.ndarray:
    """Estimates the share of a picture that the target would fill from each spot.

    Spots within `spacing_m` share an estimate.
    """
    if len(spots) > MAX_ESTIMATES:
        spacing_m = max(spacing_m, ROUGH_SPACING_M)
    if not spacing_m:
        return _shares(target, body, spots, camera, at_least)
    middles, cube_of_spot = _cubes(spots, spacing_m)
    return np.asarray(_shares(target, body, spots[middles], camera, at_least)[cube_of_spot])


def part_near(target: Target, place: np.ndarray) -> Target:
    """Returns all of a compact target, and of a wide one the part that is nearest."""
    return _nearest_part(target, place) if _is_wide(target) else target


def _is_wide(target: Target) -> bool:
    return bool(target.area_m2 and np.ptp(target.points, axis=0).max() > MAX_WHOLE_WIDTH_M)


def _nearest_part(target: Target, place: np.ndarray) -> Target:
    total = len(target.points)
    # Half at most, or else two small things that are far apart would still count as one.
    count = min(max(round(total * min(NEARBY_AREA_M2 / target.area_m2, 0.5)), VIEW_SAMPLES), total)
    offsets = target.points - place
    nearest = np.sort(np.argpartition(np.einsum("ij,ij->i", offsets, offsets), count - 1)[:count])
    area_m2 = target.area_m2 * count / total
    return replace(target, points=target.points[nearest], normals=target.normals[nearest], area_m2=area_m2)


def _shares(target: Target, body: Body, spots: np.ndarray, camera: CameraConfig, at_least: float) -> np.ndarray:
    if not _is_wide(target):
        return target.view_share_from(body, spots, camera, at_least)
    shares = np.zeros(len(spots))
    middles, cube_of_spot = _cubes(spots, NEARBY_SPACING_M)
    for cube, middle in enumerate(middles):
        own = cube_of_spot == cube
        part = _nearest_part(target, spots[middle] + (0, 0, body.size.eye_height / 2))
        shares[own] = part.view_share_from(body, spots[own], camera, at_least)
    return shares


def _cubes(spots: np.ndarray, side_m: float) -> tuple[np.ndarray, np.ndarray]:
    """Finds the spot nearest to the middle of each cube that holds any, and each spot's cube."""
    # The offset keeps a level floor from lying on the boundary between two layers of cubes.
    places = (spots - spots.min(axis=0)) / side_m + (0, 0, 0.37)
    cells = places.astype(np.int64)
    keys = np.ravel_multi_index(tuple(cells.T), tuple(cells.max(axis=0) + 1))
    by_centrality = np.argsort(np.abs(places - cells - 0.5).sum(axis=1), kind="stable")
    distinct, first = np.unique(keys[by_centrality], return_index=True)
    return by_centrality[first], np.searchsorted(distinct, keys)
