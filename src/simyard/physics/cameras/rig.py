"""The cameras that a policy is given, and what it reads from each beside colour."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import mujoco
import numpy as np

from simyard.errors import SimyardError, did_you_mean
from simyard.physics.cameras.appearance import Appearance
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import Texture

BACKGROUND = "background"  # label 0 of a mask
_TO_OPENCV = np.array([1, -1, -1])  # MuJoCo's cameras have y up, and look along -z


@dataclass(frozen=True)
class CameraSettings:
    """Which cameras an agent gets, what draws them, and what it reads beside colour."""

    cameras: tuple[str, ...]
    fast_camera: bool = False
    depth: bool = False
    masks: bool = False
    calibration: bool = False


class CameraRig:
    """Draws a model's cameras in colour, with depth, masks and calibration. Pictures come bottom row first."""

    def __init__(
        self,
        model: mujoco.MjModel,
        with_meshes: Callable[[], mujoco.MjModel],
        settings: CameraSettings,
        size: int,
        things: Mapping[str, int],
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        """Checks the cameras' names. `things` has the root body of each thing in a mask; `aliases` are more names."""
        self._model = model
        self.settings = settings
        self.size = size
        self.camera_names = [model.camera(camera).name for camera in range(model.ncam)]
        self._own_names = {name: name for name in self.camera_names}
        self._own_names |= aliases or {}
        for name in settings.cameras:
            if name not in self._own_names:
                raise SimyardError(f"the scene has no camera {name[:80]!r}; {did_you_mean(name[:80], self._own_names)}")
        self._appearance = Appearance(model, with_meshes, size)
        self.mask_names = [BACKGROUND, *things]
        self._label_of_geom = np.zeros(model.ngeom + 1, np.uint8)  # the last is for pixels that show no geom
        for label, body in enumerate(things.values(), 1):
            self._label_of_geom[:-1][model.body_rootid[model.geom_bodyid] == body] = label

    def colour(
        self, snapshot: SensorSnapshot, textures: Sequence[Texture], cameras: Sequence[str]
    ) -> dict[str, np.ndarray]:
        own = [self._own_names[name] for name in cameras]
        drawn = self._appearance.draw(snapshot, textures, own, fast=self.settings.fast_camera)
        return {f"{name}_image": drawn[f"{own_name}_image"] for name, own_name in zip(cameras, own, strict=True)}

    def geometry(
        self, snapshot: SensorSnapshot, textures: Sequence[Texture], cameras: Sequence[str]
    ) -> dict[str, np.ndarray]:
        """Gives whichever of depth, masks and calibration were asked for."""
        settings = self.settings
        readings: dict[str, np.ndarray] = {}
        own = {name: self._own_names[name] for name in cameras}
        if settings.depth or settings.masks:
            drawn = self._appearance.depth_and_masks(snapshot, textures, list(own.values()))
        for name, own_name in own.items():
            if settings.depth:
                readings[f"{name}_depth"] = np.nan_to_num(drawn[f"{own_name}_depth"], posinf=0)
            if settings.masks:
                readings[f"{name}_mask"] = self._label_of_geom[drawn[f"{own_name}_mask"]]
            if settings.calibration:
                camera = self._model.camera(own_name).id
                readings[f"{name}_intrinsics"] = self._intrinsics(camera)
                readings[f"{name}_extrinsics"] = _extrinsics(snapshot, camera)
        return readings

    def close(self) -> None:
        self._appearance.close()

    def _intrinsics(self, camera: int) -> np.ndarray:
        """Gives the camera matrix of the picture once it is turned by 180 degrees, which mirrors it."""
        focal = self.size / 2 / np.tan(np.radians(self._model.cam_fovy[camera]) / 2)
        centre = (self.size - 1) / 2
        return np.array([[-focal, 0, centre], [0, focal, centre], [0, 0, 1]])


def _extrinsics(snapshot: SensorSnapshot, camera: int) -> np.ndarray:
    to_world = np.eye(4)
    to_world[:3, :3] = snapshot.arrays["cam_xmat"][camera].reshape(3, 3) * _TO_OPENCV
    to_world[:3, 3] = snapshot.arrays["cam_xpos"][camera]
    return to_world
