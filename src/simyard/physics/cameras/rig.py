"""The cameras that a policy is given, and what it reads from each beside colour."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import mujoco
import numpy as np

from simyard.errors import SimyardError, did_you_mean
from simyard.physics.cameras.opengl.renderer import GlRenderer
from simyard.physics.cameras.shared_model import SharedModel
from simyard.physics.memory import release_free_memory
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import TextureSource

if TYPE_CHECKING:
    from simyard.physics.cameras.fast.renderer import FastRenderer

BACKGROUND = "background"  # label 0 of a mask
_TO_OPENCV = np.array([1, -1, -1])  # MuJoCo's cameras have y up, and look along -z
# A shared model takes on one simulator's looks at a time.
_drawing = threading.Lock()


@dataclass(frozen=True)
class CameraSettings:
    """Which cameras an agent gets, what draws them, and what it reads beside colour."""

    cameras: tuple[str, ...]
    size: int  # pixels a side
    fast_camera: bool
    depth: bool
    masks: bool
    calibration: bool


class CameraRig:
    """Draws a model's cameras in colour, with depth, masks and calibration. Pictures come bottom row first.

    It loads no meshes until the first picture, and follows any texture that is replaced in `textures`.
    """

    def __init__(
        self,
        model: mujoco.MjModel,
        with_meshes: Callable[[], mujoco.MjModel],
        textures: list[TextureSource],
        settings: CameraSettings,
        things: Mapping[str, int],
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        """Checks the cameras' names. `things` has the root body of each thing in a mask; `aliases` are more names."""
        self._model = model
        self.settings = settings
        self.camera_names = [model.camera(camera).name for camera in range(model.ncam)]
        self._own_names = {name: name for name in self.camera_names} | dict(aliases or {})
        for name in settings.cameras:
            if name not in self._own_names:
                raise SimyardError(f"the scene has no camera {name[:80]!r}; {did_you_mean(name[:80], self._own_names)}")
        self._with_meshes = with_meshes
        self._textures = textures
        self._shared: SharedModel | None = None
        self._renderers: dict[
            bool, tuple[GlRenderer | FastRenderer, list[TextureSource]]
        ] = {}  # by whether each is fast
        self._last_fast: tuple[SensorSnapshot, list[str]] | None = None
        self.mask_names = [BACKGROUND, *things]
        self._label_of_geom = np.zeros(model.ngeom + 1, np.uint8)  # the last is for pixels that show no geom
        for label, body in enumerate(things.values(), 1):
            self._label_of_geom[:-1][model.body_rootid[model.geom_bodyid] == body] = label

    def colour(self, snapshot: SensorSnapshot, cameras: Sequence[str]) -> dict[str, np.ndarray]:
        own = [self._own_names[name] for name in cameras]
        drawn = self._draw(snapshot, own, fast=self.settings.fast_camera)
        return {f"{name}_image": drawn[f"{own_name}_image"] for name, own_name in zip(cameras, own, strict=True)}

    def geometry(self, snapshot: SensorSnapshot, cameras: Sequence[str]) -> dict[str, np.ndarray]:
        """Gives whichever of depth, masks and calibration were asked for."""
        settings = self.settings
        readings: dict[str, np.ndarray] = {}
        own = {name: self._own_names[name] for name in cameras}
        if settings.depth or settings.masks:
            drawn = self._depth_and_masks(snapshot, list(own.values()))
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
        self._shared = None
        while self._renderers:
            self._renderers.popitem()[1][0].close()
            release_free_memory()

    def _draw(self, snapshot: SensorSnapshot, names: list[str], *, fast: bool) -> dict[str, np.ndarray]:
        with _drawing:
            shared = self._shared = self._shared or SharedModel(self._model, self._with_meshes())
            shared.take_own_looks()
            renderer, worn = self._renderers.get(fast, (None, []))
            if not renderer or self._textures != worn:
                # The old one is closed last, so that what both use stays loaded.
                old = renderer
                worn = list(self._textures)
                renderer = _renderer_class(fast)(shared.model, worn, size=self.settings.size)
                self._renderers[fast] = renderer, worn
                if old:
                    old.close()
            if fast:
                self._last_fast = snapshot, names
            return renderer.draw(shared.with_geom_poses(snapshot), names)

    def _depth_and_masks(self, snapshot: SensorSnapshot, names: list[str]) -> dict[str, np.ndarray]:
        """Draws depth and masks, always with the fast camera, whose pass for colour has them too."""
        if not self._last_fast or self._last_fast[0] is not snapshot or self._last_fast[1] != names:
            self._draw(snapshot, names, fast=True)
        return cast("FastRenderer", self._renderers[True][0]).depth_and_masks(names)

    def _intrinsics(self, camera: int) -> np.ndarray:
        """Gives the camera matrix of the picture once it is turned by 180 degrees, which mirrors it."""
        focal = self.settings.size / 2 / np.tan(np.radians(self._model.cam_fovy[camera]) / 2)
        centre = (self.settings.size - 1) / 2
        return np.array([[-focal, 0, centre], [0, focal, centre], [0, 0, 1]])


def _renderer_class(fast: bool) -> "type[GlRenderer | FastRenderer]":
    """Picks the renderer. It never falls back: the caller decides that, and can record it."""
    if not fast:
        return GlRenderer
    from simyard.physics.cameras.fast.renderer import FastRenderer

    return FastRenderer


def _extrinsics(snapshot: SensorSnapshot, camera: int) -> np.ndarray:
    to_world = np.eye(4)
    to_world[:3, :3] = snapshot.arrays["cam_xmat"][camera].reshape(3, 3) * _TO_OPENCV
    to_world[:3, 3] = snapshot.arrays["cam_xpos"][camera]
    return to_world
