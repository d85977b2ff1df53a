"""Answers an agent's questions about depth, in the pixels of the picture that it was shown."""

import numpy as np
from scipy.spatial import KDTree

from simyard.errors import SimyardError
from simyard.robot.interfaces.tools.briefing import rounded
from simyard.robot.interfaces.tools.episode import ToolEpisode
from simyard.robot.skills import poses
from simyard.robot.skills.depth.cloud import VOXEL_M, pixel_points
from simyard.robot.skills.depth.regions import regions

MIDDLE_M = 0.015  # the radius of the patch whose height is a region's `top`


def measurement(episode: ToolEpisode, x: int, y: int, camera: str) -> dict[str, object]:
    return {"point": rounded(_point_at(episode, x, y, camera), 3)}


def region_list(episode: ToolEpisode, camera: str) -> dict[str, object]:
    picture = _picture_points(episode, camera)
    picture = picture[:, : len(picture)]  # of cameras side by side, the first
    scene = episode.depth_scene()
    found = [_extent(points) | _place_in(picture, points) for points in regions(scene.standing)]
    return {"table_z": scene.table_m, "regions": found}


def grasp_list(episode: ToolEpisode, x: int, y: int, camera: str, count: int) -> dict[str, object]:
    grasps = episode.depth_scene().grasps(_point_at(episode, x, y, camera), count)
    if not grasps:
        raise SimyardError("found no grasp there: the thing is too wide or too flat, hemmed in, or out of reach")
    described = [
        {
            "approach": rounded(grasp.standoff[:3, 3], 3),
            "position": rounded(grasp.hand[:3, 3], 3),
            "orientation": rounded(poses.in_degrees(grasp.hand), 0),
            "width_m": round(grasp.width, 3),
        }
        for grasp in grasps
    ]
    return {"grasps": described}


def _picture_points(episode: ToolEpisode, camera: str) -> np.ndarray:
    cameras = episode.cameras(camera)
    readings = episode.simulator.cameras.geometry(cameras)
    return np.hstack([pixel_points(readings, name) for name in cameras])


def _point_at(episode: ToolEpisode, x: int, y: int, camera: str) -> np.ndarray:
    picture = _picture_points(episode, camera)
    height, width = picture.shape[:2]
    if not (0 <= x < width and 0 <= y < height):
        raise SimyardError(f"x must be from 0 to {width - 1}, and y from 0 to {height - 1}")
    if np.isnan(picture[y, x, 0]):
        raise SimyardError("that pixel shows nothing")
    return np.asarray(picture[y, x])


def _extent(points: np.ndarray) -> dict[str, object]:
    low = points.min(axis=0)
    high = points.max(axis=0)
    middle = (low[:2] + high[:2]) / 2
    distances = np.linalg.norm(points[:, :2] - middle, axis=1)
    top = np.append(middle, points[distances < distances.min() + MIDDLE_M, 2].max())
    return {"low": rounded(low, 3), "high": rounded(high, 3), "top": rounded(top, 3)}


def _place_in(picture: np.ndarray, points: np.ndarray) -> dict[str, object]:
    """Gives the box of the pixels that show these points, and the one that is nearest their middle."""
    pixels = np.argwhere(((picture >= points.min(axis=0)) & (picture <= points.max(axis=0))).all(axis=2))
    distances, _ = KDTree(points).query(picture[tuple(pixels.T)], distance_upper_bound=2 * VOXEL_M)
    shown = pixels[np.isfinite(distances), ::-1]
    if not len(shown):
        return {}
    pixel = shown[np.linalg.norm(shown - shown.mean(axis=0), axis=1).argmin()]
    return {"pixel": pixel.tolist(), "box": [*shown.min(axis=0).tolist(), *(shown.max(axis=0) + 1).tolist()]}
