"""Where in a picture each geom can appear: seen directly, or in the scene's one mirror."""

import itertools
from dataclasses import dataclass

import mujoco
import numpy as np

OPAQUE = 0.995  # MuJoCo blends anything less
_BOX_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_PLANE = mujoco.mjtGeom.mjGEOM_PLANE.value
_BOX = mujoco.mjtGeom.mjGEOM_BOX.value


@dataclass(frozen=True)
class Projection:
    """Maps the world onto a part of a picture."""

    matrix: np.ndarray  # from the world to pixels times depth, and depth
    window: np.ndarray  # left, bottom, right and top, in whole pixels
    near_m: float
    is_mirrored: bool = False

    def rectangles(self, poses: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        """Gives the part of the window that holds each box, which may be empty. A box is a centre and half sizes."""
        matrices = self.matrix @ poses
        corners = boxes[:, None, :3] + _BOX_CORNERS * boxes[:, None, 3:]
        projected = corners @ matrices[:, :, :3].transpose(0, 2, 1) + matrices[:, None, :, 3]
        scaled = projected[..., :2]
        depths = projected[..., 2:]
        low = self.window[:2]
        high = self.window[2:]
        pixels = scaled / np.maximum(depths, self.near_m)
        found = np.hstack([np.floor(pixels.min(axis=1)) - 1, np.ceil(pixels.max(axis=1)) + 1])
        found[(depths < self.near_m).any(axis=(1, 2))] = self.window
        is_beyond = (scaled < (low - 1) * depths).all(axis=1) | (scaled > (high + 1) * depths).all(axis=1)
        found[is_beyond.any(axis=1)] = 0
        return np.asarray(found.clip(np.tile(low, 2), np.tile(high, 2)), int)


def geom_poses(data: mujoco.MjData) -> np.ndarray:
    """Gives every geom's pose as a 4 x 4 matrix."""
    poses = np.tile(np.eye(4), (len(data.geom_xpos), 1, 1))
    poses[:, :3, :3] = data.geom_xmat.reshape(-1, 3, 3)
    poses[:, :3, 3] = data.geom_xpos
    return poses


def projections_of(
    scene: mujoco.MjvScene, model: mujoco.MjModel, data: mujoco.MjData, camera: int, size: int
) -> list[Projection]:
    half = size / 2
    turn = data.cam_xmat[camera].reshape(3, 3).T
    focal = half / np.tan(np.radians(model.cam_fovy[camera]) / 2)
    lens = np.array([[focal, 0, -half], [0, focal, -half], [0, 0, -1]])
    matrix = lens @ np.column_stack([turn, -turn @ data.cam_xpos[camera]])
    direct = Projection(matrix, np.array([0, 0, size, size]), scene.camera[0].frustum_near)
    # MuJoCo draws the whole scene again in the top of its first shiny box or plane.
    shiny = (geom for geom in scene.geoms[: scene.ngeom] if geom.type in (_PLANE, _BOX) and geom.reflectance > 0)
    mirror = next((geom for geom in shiny if geom.rgba[3] >= OPAQUE), None)
    return [direct] if mirror is None else [direct, *_in_mirror(direct, mirror)]


def _in_mirror(direct: Projection, mirror: mujoco.MjvGeom) -> list[Projection]:
    pose = np.eye(4)
    half_sizes = mirror.size * (1, 1, 0)
    pose[:3, :3] = mirror.mat
    normal = mirror.mat[:, 2].astype(float)
    pose[:3, 3] = mirror.pos + (mirror.size[2] * normal if mirror.type == _BOX else 0)
    is_endless = not half_sizes[:2].all()
    window = direct.window if is_endless else direct.rectangles(pose[None], np.array([[0, 0, 0, *half_sizes]]))[0]
    reflection = np.eye(4)
    reflection[:3] -= 2 * np.outer(normal, np.append(normal, -normal @ pose[:3, 3]))
    is_seen = (window[2:] > window[:2]).all()
    return [Projection(direct.matrix @ reflection, window, direct.near_m, is_mirrored=True)] if is_seen else []
