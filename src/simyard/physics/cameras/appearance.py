"""Gives a simulator's cameras its scene's meshes, which all simulators of that scene share."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast
from weakref import WeakValueDictionary

import mujoco
import numpy as np

from simyard.physics.cameras.renderers import CameraRenderer, open_renderer
from simyard.physics.memory import discard, release_free_memory
from simyard.physics.mjcf import compiled, mesh_mjcf
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import Texture
from simyard.physics.visual_fields import visual_fields

if TYPE_CHECKING:
    from simyard.physics.cameras.fast.renderer import FastRenderer

# Two thirds of a model with meshes. MuJoCo makes them for rays and collisions, and this model is only drawn.
_NOT_DRAWN = ("bvh_", "mesh_poly")

_mesh_models: WeakValueDictionary[str, mujoco.MjModel] = WeakValueDictionary()
# A shared model takes on one simulator's looks at a time.
_drawing = threading.Lock()


class Appearance:
    """Draws one simulator with its scene's shared meshes. It loads nothing until the first picture."""

    def __init__(self, model: mujoco.MjModel, with_meshes: Callable[[], mujoco.MjModel], size: int) -> None:
        self._own = model
        self._with_meshes = with_meshes
        self._size = size
        self._shared: _SharedModel | None = None
        self._cameras: dict[bool, tuple[CameraRenderer, tuple[Texture, ...]]] = {}  # by whether they are the fast ones
        self._last_fast: tuple[SensorSnapshot, list[str]] | None = None

    def draw(
        self, snapshot: SensorSnapshot, textures: Sequence[Texture], names: list[str], *, fast: bool
    ) -> dict[str, np.ndarray]:
        with _drawing:
            shared = self._shared = self._shared or _SharedModel(self._own, self._with_meshes())
            shared.take_own_looks()
            cameras, worn = self._cameras.get(fast, (None, ()))
            if not cameras or tuple(textures) != worn:
                # The old ones are closed last, so that what both use stays loaded.
                old = cameras
                cameras = open_renderer(shared.model, tuple(textures), size=self._size, fast=fast)
                self._cameras[fast] = cameras, tuple(textures)
                if old:
                    old.close()
            if fast:
                self._last_fast = snapshot, names
            return cameras.draw(shared.with_geom_poses(snapshot), names)

    def depth_and_masks(
        self, snapshot: SensorSnapshot, textures: Sequence[Texture], names: list[str]
    ) -> dict[str, np.ndarray]:
        """Draws depth and masks, always with the fast camera, whose pass for colour has them too."""
        if not self._last_fast or self._last_fast[0] is not snapshot or self._last_fast[1] != names:
            self.draw(snapshot, textures, names, fast=True)
        return cast("FastRenderer", self._cameras[True][0]).depth_and_masks(names)

    def close(self) -> None:
        opened = self._cameras
        self._cameras = {}
        self._shared = None
        while opened:
            opened.popitem()[1][0].close()
            release_free_memory()


def shared_mesh_model(mjcf: str) -> mujoco.MjModel:
    source = mesh_mjcf(mjcf)
    model = _mesh_models[source] = _mesh_models.get(source) or _mesh_model(source)
    return model


class _SharedModel:
    """One simulator's hold on the model that has the meshes."""

    def __init__(self, own: mujoco.MjModel, model: mujoco.MjModel) -> None:
        self.model = model
        self._own = own
        self._looks = list(zip(visual_fields(own), visual_fields(model), strict=True))
        self._turns = np.empty((model.ngeom, 3, 3))
        for turn, quaternion in zip(self._turns, model.geom_quat, strict=True):
            mujoco.mju_quat2Mat(turn.ravel(), quaternion)

    def take_own_looks(self) -> None:
        for own, shared in self._looks:
            shared[:] = own
        self.model.vis.headlight.active = self._own.vis.headlight.active

    def with_geom_poses(self, snapshot: SensorSnapshot) -> SensorSnapshot:
        """Adds the geoms' poses. MuJoCo moves a geom as it centres its mesh, and the physics' model has no meshes."""
        bodies = self.model.geom_bodyid
        places = snapshot.arrays["xpos"][bodies]
        turns = snapshot.arrays["xmat"][bodies].reshape(-1, 3, 3)
        poses = {
            "geom_xpos": places + np.einsum("gij,gj->gi", turns, self.model.geom_pos),
            "geom_xmat": (turns @ self._turns).reshape(-1, 9),
        }
        return replace(snapshot, arrays=snapshot.arrays | poses)


def _mesh_model(mjcf: str) -> mujoco.MjModel:
    model = compiled(mjcf)
    for name in dir(model):
        if name.startswith(_NOT_DRAWN):
            discard(getattr(model, name))
    release_free_memory()
    return model
