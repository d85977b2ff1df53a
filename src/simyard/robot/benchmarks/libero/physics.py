"""LIBERO's physics, stepped as stock LIBERO steps it, to the last bit."""

import copy
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.state import PhysicsState
from simyard.robot.benchmarks.libero.control.arm import ArmController, ArmState
from simyard.robot.benchmarks.libero.control.conversions import as_absolute_pose, as_joint_positions
from simyard.robot.benchmarks.libero.control.sensor_clock import SensorClock
from simyard.robot.benchmarks.libero.resets import SET_BY_A_RESET, Resets
from simyard.robot.specs.action_spaces import ABSOLUTE_POSE, JOINT_POSITIONS, ActionSpace
from simyard.robot.specs.actions import UnstablePhysics
from simyard.robot.specs.observations import Sensors, WorldPose
from simyard.robot.specs.presets import Preset
from simyard.worlds.splits import is_training

_UNSTABLE = (mujoco.mjtWarning.mjWARN_BADQPOS, mujoco.mjtWarning.mjWARN_BADQVEL, mujoco.mjtWarning.mjWARN_BADQACC)
PUSH_DECAY = 0.7
WEAKEST_PUSH_N = 25


@dataclass(frozen=True)
class LiberoState:
    """All that LiberoPhysics needs in order to go on from one moment."""

    mujoco: PhysicsState
    arm: ArmState
    clock: SensorClock
    snapshot: SensorSnapshot
    controller_pose: WorldPose


class LiberoPhysics:
    """Drives robosuite's environment without reloading it. The preset's seed places the fixtures."""

    def __init__(self, env: Any, init_states: np.ndarray, preset: Preset, action_space: ActionSpace) -> None:
        self.model = env.sim.model._model
        self.data = env.sim.data._data
        self.action_space = action_space
        self._env = env
        self._init_states = init_states if preset.uses_init_states else None
        self._resets = Resets(env, preset.seed, seeds_each_episode=preset.seeds_each_episode)

    def reset(self, init_state: int) -> None:
        """Starts the episode that stock LIBERO would run in this place, after the episodes before it."""
        states = None if is_training(init_state) else self._init_states
        if states is not None and not 0 <= init_state < len(states):
            raise SimyardError(f"there is no initial state {init_state}; they are 0 to {len(states) - 1}")
        self._resets.reset(init_state)
        if states is not None:
            self._env.sim.set_state_from_flattened(states[init_state])
        mujoco.mj_forward(self.model, self.data)
        self._arm = ArmController(self._env.robots[0], self.model, self.data)
        controller = self._env.robots[0].controller
        # As in robosuite, the controller last saw the hand before the initial state was set.
        self.controller_pose = WorldPose(controller.ee_pos.copy(), controller.ee_ori_mat.copy())
        timestep_s = self._env.model_timestep
        self._clock = SensorClock(timestep_s, self._env.control_timestep, (1 if states is None else 2) * timestep_s)
        self.capture()

    def step(self, action: np.ndarray, space: ActionSpace) -> None:
        self._arm.begin_step(action, space)
        reads = self._clock.advance()
        done = 1
        for stop in (number for number, is_read in enumerate(reads, 1) if is_read):
            self._arm.go_on(stop - done)
            self.capture()
            done = stop
        self._arm.go_on(len(reads) - done)
        site = self._arm.site
        self.controller_pose = WorldPose(
            self.data.site_xpos[site].copy(), self.data.site_xmat[site].reshape(3, 3).copy()
        )
        push = self.data.xfrc_applied
        if push.any():
            push *= PUSH_DECAY if np.abs(push).max() > WEAKEST_PUSH_N else 0
        if any(self.data.warning[kind].number for kind in _UNSTABLE):
            raise UnstablePhysics("the physics became unstable, and MuJoCo reset the scene")

    def capture(self) -> None:
        """Has the sensors and the cameras see the scene as it is now."""
        self.snapshot = SensorSnapshot.of(self.model, self.data)

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        if self.action_space is ABSOLUTE_POSE:
            return as_absolute_pose(action, self.snapshot, self._arm.site)
        if self.action_space is JOINT_POSITIONS:
            return as_joint_positions(action, self.snapshot, self._arm.site, self.model, self._arm.rest_joints)
        return action

    def readings(self, *, objects: bool) -> Sensors:
        """Gives LIBERO's observation less the pictures, under its names. No real robot senses the objects' poses."""
        from robosuite.utils import transform_utils as poses

        robot = self._env.robots[0]
        qpos = self.snapshot.arrays["qpos"]
        qvel = self.snapshot.arrays["qvel"]
        places = self.snapshot.arrays["xpos"]
        turns = self.snapshot.arrays["xquat"][:, [1, 2, 3, 0]]
        joints = qpos[robot._ref_joint_pos_indexes]
        wrist = self._env.sim.model.body_name2id(robot.robot_model.eef_name)
        hand = self.snapshot.arrays["site_xpos"][robot.eef_site_id], turns[wrist]
        body = {
            "robot0_joint_pos": joints,
            "robot0_joint_pos_cos": np.cos(joints),
            "robot0_joint_pos_sin": np.sin(joints),
            "robot0_joint_vel": qvel[robot._ref_joint_vel_indexes],
            "robot0_eef_pos": hand[0].copy(),
            "robot0_eef_quat": hand[1],
            "robot0_gripper_qpos": qpos[robot._ref_gripper_joint_pos_indexes],
            "robot0_gripper_qvel": qvel[robot._ref_gripper_joint_vel_indexes],
        }
        proprioception = {"robot0_proprio-state": np.concatenate(list(body.values()))}
        if not objects:
            return body | proprioception
        into_hand = poses.pose_inv(poses.pose2mat(hand))
        things: dict[str, np.ndarray] = {}
        for name in self._env.objects_dict:
            pose = places[self._env.obj_body_id[name]].copy(), turns[self._env.obj_body_id[name]]
            relative = poses.mat2pose(into_hand.dot(poses.pose2mat(pose)))
            keys = (f"{name}_{key}" for key in ("pos", "quat", "to_robot0_eef_pos", "to_robot0_eef_quat"))
            things |= dict(zip(keys, (*pose, *relative), strict=True))
        return body | things | proprioception | {"object-state": np.concatenate(list(things.values()))}

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        return self.data.qpos.copy(), self.data.qvel.copy()

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        self.data.qpos[:] = qpos
        self.data.qvel[:] = qvel

    def get_state(self) -> LiberoState:
        state = PhysicsState.of(self.model, self.data, SET_BY_A_RESET)
        return LiberoState(state, self._arm.get_state(), copy.copy(self._clock), self.snapshot, self.controller_pose)

    def set_state(self, state: LiberoState) -> None:
        state.mujoco.restore(self.model, self.data)
        self._arm.set_state(state.arm)
        self._clock = copy.copy(state.clock)
        self.snapshot = copy.copy(state.snapshot)  # a new object, so that the cameras draw it again
        self.controller_pose = state.controller_pose
