"""Loads one Meta-World task, and puts its physics, goal and cameras together."""

from collections.abc import Sequence
from dataclasses import dataclass

import mujoco
import numpy as np

from simyard.physics.cameras.rig import CameraRig
from simyard.physics.textures import TextureSource
from simyard.robot.benchmarks.base import Simulator, TaskGoal
from simyard.robot.benchmarks.metaworld.physics import MetaWorldPhysics
from simyard.robot.benchmarks.metaworld.tasks import MetaWorldTask
from simyard.robot.benchmarks.mujoco_cameras import MujocoCameras, camera_settings
from simyard.robot.config import RobotConfig
from simyard.robot.specs.benchmarks import METAWORLD_SPEC
from simyard.robot.specs.observations import CAMERAS, Sensors, is_picture

_ALIASES = dict(zip(CAMERAS, ("corner2", "gripperPOV"), strict=True))
_UPSIDE_DOWN = ("corner", "corner2", "corner3")


@dataclass(frozen=True, eq=False)
class _Texture:
    pixels: np.ndarray

    def texels(self) -> np.ndarray:
        return self.pixels


class MetaWorldCameras(MujocoCameras):
    """Gives a policy pictures that end up unmirrored."""

    def readings(self, names: Sequence[str]) -> Sensors:
        return {name: _mirrored(name, values) for name, values in super().readings(names).items()}


class MetaWorldSimulator(Simulator):
    """Runs episodes in Meta-World's own environment, and draws them with Simyard's cameras."""

    physics: MetaWorldPhysics

    def __init__(self, task: MetaWorldTask, config: RobotConfig) -> None:
        physics = MetaWorldPhysics(task.name, config.seed)
        model = physics.model
        textures: list[TextureSource] = [_Texture(model.tex(number).data) for number in range(model.ntex)]
        _prepare_for_drawing(model)
        rig = CameraRig(model, lambda: model, textures, camera_settings(config), _things(model), _ALIASES)
        cameras = MetaWorldCameras(rig, lambda: physics.snapshot)
        goal = TaskGoal([f"{task.instruction} succeeds"], lambda: [physics.has_succeeded])
        super().__init__(METAWORLD_SPEC, task, physics, goal, cameras)
        self.reset(0)


def _prepare_for_drawing(model: mujoco.MjModel) -> None:
    """Shows group 0 as Meta-World does, and turns its upside-down cameras upright. Neither changes any motion."""
    model.geom_group[model.geom_group == 0] = 1
    for name in _UPSIDE_DOWN:
        turn = model.camera(name).quat
        mujoco.mju_mulQuat(turn, turn.copy(), np.array([0.0, 0, 0, 1]))


def _things(model: mujoco.MjModel) -> dict[str, int]:
    roots = dict.fromkeys(model.body_rootid[model.geom_bodyid].tolist())
    robot = int(model.body("hand").rootid[0])
    return {"robot": robot} | {
        model.body(root).name or f"body_{root}": root for root in roots if root not in (0, robot)
    }


def _mirrored(name: str, values: np.ndarray) -> np.ndarray:
    """Undoes beforehand the mirroring that is part of LIBERO's protocol, and no part of Meta-World's."""
    if is_picture(name):
        return values[:, ::-1]
    return np.abs(values) if name.endswith("_intrinsics") else values
