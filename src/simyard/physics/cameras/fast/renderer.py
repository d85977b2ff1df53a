"""Draws a MuJoCo scene's cameras with Simyard's own rasteriser, which needs no OpenGL."""

from collections.abc import Sequence

import mujoco
import numpy as np

from simyard.physics.cameras.fast.scene import MujocoScene
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import TextureSource
from simyard.physics.visual_fields import visual_fields
from simyard.render.lens import lens_at
from simyard.render.rigid.view import FrameState, View
from simyard.render.threads import in_parallel

_TO_VIEW = np.array([[1], [1], [-1]])  # MuJoCo's cameras look along -z


class FastRenderer:
    """Draws on the CPU, and follows edits to lights, materials and cameras. One thread at a time may use it."""

    def __init__(self, model: mujoco.MjModel, textures: Sequence[TextureSource], *, size: int) -> None:
        self._model = model
        self._textures = textures
        self._size = size
        self._views: dict[str, View] = {}
        self._range = model.vis.map.znear * model.stat.extent, model.vis.map.zfar * model.stat.extent
        self._looks = [array.data for array in visual_fields(model)]
        self._looks_read = b""
        self._follow_edits()

    def draw(self, snapshot: SensorSnapshot, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Draws the named cameras, bottom row first."""
        self._follow_edits()
        for name in set(names) - self._views.keys():
            self._views[name] = View(self._source.scene, self._size, self._size)
        poses = self._source.poses(snapshot)
        materials = self._source.materials(snapshot)

        def picture(name: str) -> tuple[str, np.ndarray]:
            camera = self._model.camera(name).id
            size = (self._size, self._size)
            axes = snapshot.arrays["cam_xmat"][camera].reshape(3, 3).T * _TO_VIEW
            lens = lens_at(snapshot.arrays["cam_xpos"][camera], axes, self._focal_px[camera], size, *self._range)
            state = FrameState(poses, materials, self._source.lights(snapshot, axes[2]))
            return f"{name}_image", self._views[name].draw(lens, state)

        return dict(in_parallel(picture, list(dict.fromkeys(names))))

    def depth_and_masks(self, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Gives the last pictures' depth, in metres along the view axis, and each pixel's geom, or -1."""
        geom_of = np.full(len(self._source.scene.meshes) + 1, -1, np.int32)
        geom_of[: len(self._source.geoms)] = self._source.geoms
        depths = {f"{name}_depth": self._views[name].depth() for name in names}
        return depths | {f"{name}_mask": geom_of[self._views[name].instances()] for name in names}

    def close(self) -> None:
        """Does nothing, since only memory is held."""

    def _follow_edits(self) -> None:
        now = b"".join([bytes([self._model.vis.headlight.active]), *self._looks])
        if now != self._looks_read:
            self._source = MujocoScene(self._model, self._textures)
            self._views.clear()
            self._focal_px = self._size / 2 / np.tan(np.radians(self._model.cam_fovy) / 2)
            self._looks_read = now
