"""Loads one LIBERO task, and puts its physics, goal, cameras and items together."""

from functools import partial

from simyard.physics.cameras.rig import CameraRig
from simyard.physics.cameras.shared_model import shared_mesh_model
from simyard.physics.mjcf import compiling
from simyard.physics.textures import textures_of
from simyard.robot.benchmarks.base import Simulator, TaskGoal
from simyard.robot.benchmarks.global_generator import borrowed_generator
from simyard.robot.benchmarks.libero.items import SceneItems
from simyard.robot.benchmarks.libero.physics import LiberoPhysics
from simyard.robot.benchmarks.libero.starts import preset_for
from simyard.robot.benchmarks.libero.stock import physics_environment
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.benchmarks.mujoco_cameras import MujocoCameras, camera_settings
from simyard.robot.config import RobotConfig
from simyard.robot.specs.action_spaces import ACTION_SPACES, DELTA_POSE
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.benchmarks import LIBERO_SPEC


class LiberoSimulator(Simulator):
    """Runs episodes as stock LIBERO does, to the last bit."""

    physics: LiberoPhysics
    cameras: MujocoCameras
    items: SceneItems

    def __init__(self, task: LiberoTask, config: RobotConfig | None = None) -> None:
        config = config or RobotConfig()
        with borrowed_generator(), compiling:
            env = physics_environment(task, config.assets)
        self._env = env
        self._preset = preset_for(task, config)
        physics = LiberoPhysics(env, task.init_states(), self._preset, ACTION_SPACES[config.action_space])
        parsed = env.parsed_problem["goal_state"]
        goal = TaskGoal(list(map(" ".join, parsed)), lambda: [bool(env._eval_predicate(words)) for words in parsed])

        mjcf = env.model.get_xml()
        things = {"robot": env.robots[0].robot_model} | env.objects_dict | env.fixtures_dict
        roots = {name: physics.model.body(thing.root_body).id for name, thing in things.items()}
        self.textures = textures_of(mjcf)  # by id
        rig = CameraRig(physics.model, partial(shared_mesh_model, mjcf), self.textures, camera_settings(config), roots)
        cameras = MujocoCameras(rig, lambda: physics.snapshot)

        super().__init__(LIBERO_SPEC, task, physics, goal, cameras, SceneItems(env, task, physics, goal))
        self.reset(0, settle=False)

    def reset(self, init_state: int, *, settle: bool = True) -> None:
        """Starts an episode. With `settle`, it also waits the preset's steps for things to come to rest."""
        super().reset(init_state)
        self.physics.capture()  # judging may have lit a stove
        for _ in range(self._preset.settling_steps if settle else 0):
            self.step(SETTLE, DELTA_POSE)

    def _judge(self) -> None:
        super()._judge()
        self._env._post_process()  # shows or hides a stove's glow
