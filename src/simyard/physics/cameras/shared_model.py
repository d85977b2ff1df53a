"""Gives a simulator's cameras its scene's meshes, which all simulators of that scene share."""

from dataclasses import replace
from weakref import WeakValueDictionary

import mujoco
import numpy as np

from simyard.physics.memory import discard, release_free_memory
from simyard.physics.mjcf import compiled, mesh_mjcf
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.visual_fields import visual_fields

# Two thirds of a model with meshes. MuJoCo makes them for rays and collisions, and this model is only drawn.
_NOT_DRAWN = ("bvh_", "mesh_poly")

_mesh_models: WeakValueDictionary[str, mujoco.MjModel] = WeakValueDictionary()


def shared_mesh_model(mjcf: str) -> mujoco.MjModel:
    source = mesh_mjcf(mjcf)
    model = _mesh_models[source] = _mesh_models.get(source) or _mesh_model(source)
    return model


class SharedModel:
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
