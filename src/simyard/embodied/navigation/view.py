"""One look through the camera: all that the navigator ever learns of the world."""

import functools
from dataclasses import dataclass

import numpy as np

from simyard.embodied.camera import CameraConfig, view_axes
from simyard.spatial.pose import Point, Pose

Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


@dataclass(frozen=True, eq=False)
class DepthView:
    """One picture with its depth and pose.

    `depth` is in metres along the view axis, and infinite where nothing is seen.
    """

    rgb: np.ndarray
    depth: np.ndarray
    pose: Pose
    eye_height: float
    camera: CameraConfig

    @property
    def eye(self) -> Point:
        return self.pose.x, self.pose.y, self.pose.z + self.eye_height

    @functools.cached_property
    def axes(self) -> np.ndarray:
        """Rows for the picture's right, its down and the way ahead."""
        return view_axes(self.pose.yaw, self.pose.pitch)

    def points(self, box: Box | None = None, stride: int = 1) -> np.ndarray:
        """Returns where the pixels lie in the world, as (rows, columns, 3), with NaN where nothing is seen."""
        height, width = self.depth.shape
        left, top, right, bottom = box or (0, 0, width, height)
        rows, columns = np.mgrid[top:bottom:stride, left:right:stride]
        seen = self.depth[rows, columns]
        depth = np.where(np.isfinite(seen), seen, np.nan)
        rays = np.stack([columns + 0.5 - width / 2, rows + 0.5 - height / 2], axis=-1) / self.camera.focal_px
        return np.asarray(self.eye + depth[..., None] * (rays @ self.axes[:2] + self.axes[2]))
