"""Loads one LIBERO task, and puts its physics, goal, cameras and items together."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from simyard.physics.cameras.appearance import shared_mesh_model
from simyard.physics.cameras.rig import CameraRig, CameraSettings
from simyard.physics.mjcf import compiling
from simyard.physics.textures import textures_of
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.global_generator import borrowed_generator
from simyard.robot.benchmarks.libero.goal import LiberoGoal
from simyard.robot.benchmarks.libero.items import SceneItems
from simyard.robot.benchmarks.libero.layout import SceneState
from simyard.robot.benchmarks.libero.physics import LiberoPhysics
from simyard.robot.benchmarks.libero.stock import physics_environment
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.benchmarks.mujoco_cameras import MujocoCameras, camera_settings
from simyard.robot.config import RobotConfig
from simyard.robot.specs.action_spaces import ACTION_SPACES, DELTA_POSE, ActionSpace
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.benchmarks import LIBERO_SPEC
from simyard.robot.specs.observations import CAMERAS
from simyard.robot.specs.presets import DEFAULT_PRESET, Preset


class LiberoSimulator(Simulator):
    """Runs episodes as stock LIBERO does, to the last bit. `seed` takes the place of the preset's."""

    physics: LiberoPhysics
    items: SceneItems

    def __init__(
        self,
        task: LiberoTask,
        *,
        preset: Preset = DEFAULT_PRESET,
        seed: int | None = None,
        assets: str | Path | None = None,
        fast_camera: bool = False,
        sensing: CameraSettings | None = None,
        action_space: ActionSpace = DELTA_POSE,
    ) -> None:
        with borrowed_generator(), compiling:
            env = physics_environment(task, assets)
        self._env = env
        self._preset = preset if seed is None else replace(preset, seed=seed)
        physics = LiberoPhysics(env, task.init_states(), self._preset, action_space)
        goal = LiberoGoal(env)

        mjcf = env.model.get_xml()
        things = {"robot": env.robots[0].robot_model} | env.objects_dict | env.fixtures_dict
        roots = {name: physics.model.body(thing.root_body).id for name, thing in things.items()}
        sensing = sensing or CameraSettings(CAMERAS, fast_camera)
        rig = CameraRig(physics.model, partial(shared_mesh_model, mjcf), sensing, preset.image_size, roots)
        self.textures = textures_of(mjcf)  # by id; the cameras follow any that is replaced
        cameras = MujocoCameras(rig, self.textures, lambda: physics.snapshot)

        super().__init__(LIBERO_SPEC, task, physics, goal, cameras, SceneItems(env, task, physics, goal))
        self.reset(0, settle=False)

    @classmethod
    def of(cls, task: LiberoTask, preset: Preset, config: RobotConfig) -> Self:
        """Loads a task with the assets, cameras and action space of a config."""
        space = ACTION_SPACES[config.action_space]
        return cls(task, preset=preset, assets=config.assets, sensing=camera_settings(config), action_space=space)

    def reset(self, init_state: int, *, settle: bool = True) -> None:
        """Starts an episode. With `settle`, it also waits the preset's steps for things to come to rest."""
        super().reset(init_state)
        self.physics.capture()  # judging may have lit a stove
        for _ in range(self._preset.settling_steps if settle else 0):
            self.step(SETTLE, DELTA_POSE)

    def scene_state(self) -> SceneState:
        return self.items.state()

    def _judge(self) -> None:
        super()._judge()
        self._env._post_process()  # shows or hides a stove's glow
