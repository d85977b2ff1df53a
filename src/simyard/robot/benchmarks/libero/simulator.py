"""One LIBERO task, loaded once and run many times."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Self

import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.physics.cameras.appearance import shared_mesh_model
from simyard.physics.cameras.rig import BACKGROUND, CameraRig, CameraSettings
from simyard.physics.mjcf import compiling
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.state import PhysicsState
from simyard.physics.textures import textures_of
from simyard.robot.benchmarks.base import hash_of_joints
from simyard.robot.benchmarks.libero.control.arm import Arm, ArmState
from simyard.robot.benchmarks.libero.control.conversions import as_absolute_pose, as_joint_positions
from simyard.robot.benchmarks.libero.control.sensor_clock import SensorClock
from simyard.robot.benchmarks.libero.items import Shifts
from simyard.robot.benchmarks.libero.layout import Layout, SceneState
from simyard.robot.benchmarks.libero.resets import SET_BY_A_RESET, Resets, borrowed_generator
from simyard.robot.benchmarks.libero.stock import physics_environment
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.specs.action_spaces import ABSOLUTE_POSE, DELTA_POSE, JOINT_POSITIONS, ActionSpace
from simyard.robot.specs.actions import SETTLE, STEPS_PER_SECOND, UnstablePhysics, checked_action
from simyard.robot.specs.observations import CAMERAS, Pose, Sensors
from simyard.robot.specs.presets import DEFAULT_PRESET, Preset

PUSH_DECAY, WEAKEST_PUSH_N = 0.7, 25
_UNSTABLE = (mujoco.mjtWarning.mjWARN_BADQPOS, mujoco.mjtWarning.mjWARN_BADQVEL, mujoco.mjtWarning.mjWARN_BADQACC)


@dataclass(frozen=True)
class SimulatorState:
    """One moment of an episode. It can be pickled, and set in any simulator of the same task."""

    task: LiberoTask
    physics: PhysicsState
    arm: ArmState
    clock: SensorClock
    snapshot: SensorSnapshot
    predicates: tuple[bool, ...]
    controller_pose: Pose


class LiberoSimulator:
    """Steps as stock LIBERO does, to the last bit. `seed` takes the place of the preset's."""

    steps_per_second, mirrors_pictures = STEPS_PER_SECOND, True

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
        self.task, self.image_size, self._preset = task, preset.image_size, preset
        sensing = sensing or CameraSettings(fast_camera=fast_camera)
        self.cameras, self.action_space = sensing.cameras, action_space
        with borrowed_generator(), compiling:
            self._env = physics_environment(task, assets)
        self.model, self.data = self._env.sim.model._model, self._env.sim.data._data
        seed = preset.seed if seed is None else seed
        self._resets = Resets(self._env, seed, seeds_each_episode=preset.seeds_each_episode)
        self.shifts = Shifts(self._env, self._predicates)
        self._init_states = task.init_states()
        mjcf = self._env.model.get_xml()
        self.textures = textures_of(mjcf)  # by id; the cameras follow any that is replaced
        things = {"robot": self._env.robots[0].robot_model} | self._env.objects_dict | self._env.fixtures_dict
        roots = {name: self.model.body(thing.root_body).id for name, thing in things.items()}
        self.mask_names = [BACKGROUND, *roots]
        self.camera_names = [self.model.camera(each).name for each in range(self.model.ncam)]
        self._rig = CameraRig(self.model, partial(shared_mesh_model, mjcf), sensing, self.image_size, roots)
        self._pictures: Sensors = {}
        self.reset(0, settle=False)

    def reset(self, init_state: int, *, settle: bool = True) -> None:
        """Starts the episode that stock LIBERO would run in this place, after the episodes before it."""
        if self._preset.uses_init_states and not 0 <= init_state < len(self._init_states):
            raise SimyardError(f"there is no initial state {init_state}; they are 0 to {len(self._init_states) - 1}")
        self._resets.reset(init_state)
        if self._preset.uses_init_states:
            self._env.sim.set_state_from_flattened(self._init_states[init_state])
        mujoco.mj_forward(self.model, self.data)
        self._arm = Arm(self._env.robots[0], self.model, self.data)
        controller = self._env.robots[0].controller
        # The hand as robosuite's controller last saw it: here before the initial state was set, as in robosuite.
        self.controller_pose = Pose(controller.ee_pos.copy(), controller.ee_ori_mat.copy())
        self._judge()
        self._capture()
        self._clock = SensorClock(self._env.model_timestep, self._env.control_timestep)
        self._clock.restart(readings=2 if self._preset.uses_init_states else 1)
        for _ in range(self._preset.settling_steps if settle else 0):
            self.step(SETTLE, DELTA_POSE)

    def step(self, action: object, space: ActionSpace | None = None) -> bool:
        """Runs a twentieth of a second, and says whether the task's goal holds."""
        space = space or self.action_space
        numbers = checked_action(action, space)
        self._arm.begin_step(numbers, space)
        reads, done = self._clock.advance(), 1
        for stop in (number for number, is_read in enumerate(reads, 1) if is_read):
            self._arm.go_on(stop - done)
            self._capture()
            done = stop
        self._arm.go_on(len(reads) - done)
        site = self._arm.site
        self.controller_pose = Pose(self.data.site_xpos[site].copy(), self.data.site_xmat[site].reshape(3, 3).copy())
        if self.is_pushed:
            self.data.xfrc_applied[:] *= PUSH_DECAY if np.abs(self.data.xfrc_applied).max() > WEAKEST_PUSH_N else 0
        if any(self.data.warning[kind].number for kind in _UNSTABLE):
            raise UnstablePhysics("the physics became unstable, and MuJoCo reset the scene")
        self._judge()
        return self.success

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        """The action of this simulator's space that does what this change of pose would."""
        if self.action_space is ABSOLUTE_POSE:
            return as_absolute_pose(action, self._snapshot, self._arm.site)
        if self.action_space is JOINT_POSITIONS:
            return as_joint_positions(action, self._snapshot, self._arm.site, self.model, self._arm.rest_joints)
        return action

    def observe(self, *, images: bool = True, objects: bool = True) -> Sensors:
        """LIBERO's observation. Pictures take most of the time, so they are drawn only here."""
        readings = self._snapshot.readings(self._env, objects=objects)
        return readings | self.camera_readings(self.cameras) if images else readings

    def camera_readings(self, cameras: Sequence[str]) -> Sensors:
        return self.pictures(cameras) | self._rig.geometry(self._snapshot, self.textures, cameras)

    def pictures(self, cameras: Sequence[str] = CAMERAS) -> Sensors:
        if missing := [name for name in cameras if f"{name}_image" not in self._pictures]:
            self._pictures |= self._rig.colour(self._snapshot, self.textures, missing)
        return {f"{name}_image": self._pictures[f"{name}_image"].copy() for name in cameras}

    def snapshot(self) -> Callable[[], Sensors]:
        """Draws this moment, at any time before the simulator is closed."""
        return partial(self._draw, self._snapshot)

    @property
    def goal(self) -> list[str]:
        """The predicates whose truth `predicates` gives."""
        return [" ".join(predicate) for predicate in self._env.parsed_problem["goal_state"]]

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self._env, self.task)

    def scene_state(self) -> SceneState:
        return SceneState.of(self.layout, self.model, self.data)

    def shift_item(self, name: str, shift: list[float]) -> None:
        """For injected faults. The next observation shows it. No policy is given the simulator."""
        self.shifts.shift(name, shift)
        self._capture()

    def push_hand(self, force: list[float]) -> None:
        """For injected faults. The force, in newtons, dies away over a few steps."""
        self.data.body("robot0_right_hand").xfrc_applied[:3] = force

    @property
    def is_pushed(self) -> bool:
        return bool(self.data.xfrc_applied.any())

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        """Every joint's position and velocity."""
        return self.data.qpos.copy(), self.data.qvel.copy()

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        self.data.qpos[:], self.data.qvel[:] = qpos, qvel

    def get_state(self) -> SimulatorState:
        physics = PhysicsState.of(self.model, self.data, SET_BY_A_RESET)
        arm, clock = self._arm.get_state(), copy.copy(self._clock)
        predicates = tuple(self.predicates)
        return SimulatorState(self.task, physics, arm, clock, self._snapshot, predicates, self.controller_pose)

    def set_state(self, state: SimulatorState) -> None:
        """The same actions then give the same steps and observations, to the last bit."""
        if state.task != self.task:
            raise SimyardError(f"this state was saved in the task {state.task.name}, not in {self.task.name}")
        state.physics.restore(self.model, self.data)
        self._arm.set_state(state.arm)
        self._clock, self._snapshot, self._pictures = copy.copy(state.clock), state.snapshot, {}
        self.predicates, self.success = list(state.predicates), all(state.predicates)
        self.controller_pose = state.controller_pose

    def save_state(self) -> Callable[[], None]:
        """Returns a function that puts the simulator back to this step of this episode."""
        return partial(self.set_state, self.get_state())

    def state_hash(self) -> str:
        return hash_of_joints(self.data.qpos)

    def close(self) -> None:
        if hasattr(self, "_rig"):
            self._rig.close()
        task = self.task
        vars(self).clear()
        self.task = task

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _draw(self, snapshot: SensorSnapshot) -> Sensors:
        return self._rig.colour(snapshot, self.textures, CAMERAS)

    def _capture(self) -> None:
        self._snapshot = SensorSnapshot.of(self.model, self.data)
        self._pictures = {}

    def _predicates(self) -> list[bool]:
        return [bool(self._env._eval_predicate(each)) for each in self._env.parsed_problem["goal_state"]]

    def _judge(self) -> None:
        self.predicates = self._predicates()
        self.success = all(self.predicates)
        self._env._post_process()
