"""Turns depth pictures into points in the world."""

from collections.abc import Iterable

import numpy as np

from simyard.robot.specs.observations import Sensors

VOXEL_M = 0.004
ENOUGH_PIXELS = 256  # a side; more would fall into the same voxels


def pixel_points(readings: Sensors, camera: str, stride: int = 1) -> np.ndarray:
    """Gives the point that each pixel shows, or NaN, for the picture upright and not mirrored."""
    depth = readings[f"{camera}_depth"][::-1]
    rows, columns = np.ogrid[: depth.shape[0] : stride, : depth.shape[1] : stride]
    distance = np.where(depth > 0, depth, np.nan)[::stride, ::stride]
    to_world = readings[f"{camera}_extrinsics"]
    to_rays = to_world[:3, :3] @ np.linalg.inv(np.abs(readings[f"{camera}_intrinsics"]))
    rays = [across * columns + down * rows + ahead for across, down, ahead in to_rays]
    return np.dstack([origin + distance * ray for origin, ray in zip(to_world[:3, 3], rays, strict=True)])


def fused(readings: Sensors, cameras: Iterable[str]) -> np.ndarray:
    """Lists the points that these cameras see."""
    clouds = []
    for camera in cameras:
        stride = max(1, len(readings[f"{camera}_depth"]) // ENOUGH_PIXELS)
        clouds.append(pixel_points(readings, camera, stride).reshape(-1, 3))
    points = np.vstack(clouds)
    return np.asarray(points[~np.isnan(points[:, 0])])


def thinned(points: np.ndarray, voxel_m: float = VOXEL_M) -> np.ndarray:
    """Keeps one point in each cube of this size, or in each square if the points are 2D."""
    if not len(points):
        return points
    cells = ((points - points.min(axis=0)) / voxel_m).astype(int)
    _, firsts = np.unique(np.ravel_multi_index(tuple(cells.T), cells.max(axis=0) + 1), return_index=True)
    return points[firsts]
