"""Depth, object masks and the camera's calibration, for agents that declare them in `agents.sensors`."""

import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from simyard.embodied.camera import CameraConfig, Frame
from simyard.embodied.renderer import lens_of
from simyard.errors import SimyardError
from simyard.scenes.model import Scene
from simyard.spatial.pose import Pose
from simyard.twin.sensors.masks import NOTHING, SeenObject, object_masks

SENSORS = ("depth", "masks", "camera")
MAX_PNG_DEPTH_MM = 2**16 - 1


@dataclass(frozen=True, eq=False)
class SensorReading:
    """One view. What was not asked for is None. The camera is OpenCV's: x right, y down, z forward."""

    rgb: np.ndarray  # (height, width, 3) uint8
    depth: np.ndarray | None = None  # (height, width) float32: metres along z, and 0 where nothing is seen
    masks: np.ndarray | None = None  # (height, width) int32: an object's id, or -1
    objects: tuple[SeenObject, ...] | None = None  # those in the masks, the largest first
    intrinsics: np.ndarray | None = None  # (3, 3); (0, 0) is the centre of the top left pixel
    camera_to_world: np.ndarray | None = None  # (4, 4)

    def points(self) -> np.ndarray:
        """Returns where each pixel lies in the world, as (height, width, 3), with NaN where nothing is seen."""
        if self.depth is None or self.intrinsics is None or self.camera_to_world is None:
            raise SimyardError("points need the sensors depth and camera; add them to agents.sensors")
        rows, columns = np.indices(self.depth.shape)
        rays = np.stack([columns, rows, np.ones_like(rows)], axis=-1) @ np.linalg.inv(self.intrinsics).T
        in_camera = rays * np.where(self.depth > 0, self.depth, np.nan)[..., None]
        return np.asarray(in_camera @ self.camera_to_world[:3, :3].T + self.camera_to_world[:3, 3])


def read_sensors(
    sensors: Collection[str], frame: Frame, camera: CameraConfig, eye: Pose, scene: Scene, team: Sequence[str]
) -> SensorReading:
    """Derives the named sensors from a frame.

    `team` has every agent's name, in the order of their figures. The arrays are copies.
    """
    depth = _as_read(frame.depth, camera.far) if "depth" in sensors else None
    masks, objects = object_masks(scene, team, frame.prim_ids) if "masks" in sensors else (None, None)
    intrinsics, camera_to_world = calibration(camera, eye) if "camera" in sensors else (None, None)
    return SensorReading(frame.rgb.copy(), depth, masks, objects, intrinsics, camera_to_world)


def _as_read(depth: np.ndarray, far: float) -> np.ndarray:
    read = depth.copy()
    if not read.max() <= far:  # indoors, most views have nothing to replace
        read[~np.isfinite(read)] = 0
        np.minimum(read, far, out=read)
    return read


def blind_frame(rgb: np.ndarray) -> Frame:
    """Makes a frame with no depth and no masks, as a blind agent gets."""
    return Frame(rgb, np.full(rgb.shape[:2], np.inf, np.float32), np.full(rgb.shape[:2], NOTHING, np.int32))


def calibration(camera: CameraConfig, eye: Pose) -> tuple[np.ndarray, np.ndarray]:
    """Returns the intrinsics, and camera to world.

    They come from the renderer's lens, which counts from pixels' corners.
    """
    focal = camera.focal_px
    from_corners = np.array([[focal, 0, camera.width / 2], [0, focal, camera.height / 2], [0, 0, 1]])
    camera_to_world = np.eye(4)
    camera_to_world[:3, :3] = np.linalg.solve(from_corners, lens_of(camera, eye).projection[:, :3]).T
    camera_to_world[:3, 3] = eye.x, eye.y, eye.z
    return from_corners - [[0, 0, 0.5], [0, 0, 0.5], [0, 0, 0]], camera_to_world


def depth_png(depth: np.ndarray) -> bytes:
    """Writes depth as 16-bit millimetres, as depth cameras write them. 0 is nothing, or too far to fit."""
    millimetres = np.rint(depth * 1000)
    file = io.BytesIO()
    Image.fromarray(np.where(millimetres <= MAX_PNG_DEPTH_MM, millimetres, 0).astype(np.uint16)).save(file, "PNG")
    return file.getvalue()
