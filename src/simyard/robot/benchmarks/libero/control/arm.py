"""Drives the arm as robosuite's controller does, at one forward pass for each physics step in place of three."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import mujoco
import numpy as np

from simyard.robot.specs.action_spaces import DELTA_POSE, JOINT_POSITIONS, ActionSpace

FAR = 1000.0  # in metres or radians; a wilder goal could overflow


class Dynamics(NamedTuple):
    """What the controller steers by."""

    mass: np.ndarray
    jacobian: np.ndarray
    qvel: np.ndarray
    place: np.ndarray
    turn: np.ndarray
    joints: np.ndarray


@dataclass(frozen=True)
class ArmState:
    """What outlasts a step."""

    grip: float
    goal_turn: np.ndarray
    at_reset: Dynamics | None


class ArmController:
    """Steers the arm for one episode.

    Each sum is worked as robosuite works it, so the motion is the same to the bit.
    """

    def __init__(self, robot: Any, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        from simyard.robot.benchmarks.libero.control import substeps  # which needs LIBERO to be imported first

        self._model = model
        self._data = data
        self._compiled = substeps
        self.rest_joints = robot.controller.initial_joint
        controller = self._controller = robot.controller
        site = self.site = model.site(controller.eef_name).id
        joints = slice(len(controller.qpos_index))
        fingers = _actuators(model, robot.gripper.actuators)
        low, high = model.actuator_ctrlrange[fingers].T
        self._finger_ranges = np.array([0.5 * (high + low), 0.5 * (high - low)])
        self._grip = 0.0
        self._grip_change = 0.0
        self._grip_speed = robot.gripper.speed
        # Views of MuJoCo's own arrays, which would otherwise be looked up 25 times in each step.
        mass = np.empty((model.nv, model.nv))
        jacobian = np.empty((6, model.nv))
        hand = data.site_xpos[site], data.site_xmat[site].reshape(3, 3)
        self._now = Dynamics(mass, jacobian, data.qvel, *hand, data.qpos[joints])
        self._linear = jacobian[:3]
        self._angular = jacobian[3:]
        self._sparse_mass = data.qM
        self._fingers = data.ctrl[fingers]
        self._drive = (
            controller.initial_joint,
            np.array([controller.kp, controller.kd]),
            data.qfrc_bias[joints],
            np.array(robot.torque_limits),
            data.ctrl[_actuators(model, robot.robot_model.actuators)],
        )
        # robosuite steers an episode's first physics step by the pose from before the initial state was set.
        self._at_reset: Dynamics | None = _as_last_seen(controller, model.nv)

    def begin_step(self, action: np.ndarray, space: ActionSpace) -> None:
        """Takes up a new goal, in the first physics step."""
        model = self._model
        data = self._data
        compiled = self._compiled
        mujoco.mj_step1(model, data)
        mujoco.mj_jacSite(model, data, self._linear, self._angular, self.site)
        mujoco.mj_fullM(model, self._now.mass, self._sparse_mass)
        dynamics = self._at_reset or self._now
        self._at_reset = None
        self._aim(action, space, dynamics)
        compiled.drive_arm(tuple(dynamics), self._goal, self._drive)
        self._grip = compiled.move_fingers(self._fingers, self._finger_ranges, self._grip + self._grip_change)
        mujoco.mj_step2(model, data)

    def go_on(self, physics_steps: int) -> None:
        addresses = self._model._address, self._data._address, self._sparse_mass.ctypes.data
        arm = tuple(self._now), self._goal, self._drive
        fingers = self._fingers, self._finger_ranges, self._grip, self._grip_change
        calls = self._compiled.MUJOCO_CALLS
        self._grip = self._compiled.run_substeps(*calls, addresses, self.site, physics_steps, *arm, *fingers)

    def get_state(self) -> ArmState:
        return ArmState(self._grip, np.array(self._controller.goal_ori), self._at_reset)

    def set_state(self, state: ArmState) -> None:
        self._grip = state.grip
        self._controller.goal_ori = state.goal_turn
        self._at_reset = state.at_reset

    def _aim(self, action: np.ndarray, space: ActionSpace, dynamics: Dynamics) -> None:
        """Sets the step's goal. robosuite's controller itself turns a pose, or a change of pose, into one."""
        self._grip_change = self._grip_speed * float(np.sign(action[-1]))
        if space is JOINT_POSITIONS:
            self._goal = np.zeros(3), np.eye(3), action[:-1].clip(*self._model.jnt_range[: len(action) - 1].T)
            return
        controller = self._controller
        controller.ee_pos = dynamics.place
        controller.ee_ori_mat = dynamics.turn
        controller.new_update = False
        controller.use_delta = space is DELTA_POSE
        controller.set_goal(action[:6] if controller.use_delta else action[:6].clip(-FAR, FAR))
        self._goal = controller.goal_pos, np.asarray(controller.goal_ori, np.float64), np.zeros(0)


def _as_last_seen(controller: Any, dofs: int) -> Dynamics:
    count = len(controller.joint_pos)
    mass = np.zeros((dofs, dofs))
    jacobian = np.zeros((6, dofs))
    mass[:count, :count] = controller.mass_matrix
    jacobian[:, :count] = controller.J_full
    qvel = np.pad(controller.joint_vel, (0, dofs - count))
    return Dynamics(mass, jacobian, qvel, controller.ee_pos, controller.ee_ori_mat, controller.joint_pos)


def _actuators(model: mujoco.MjModel, names: list[str]) -> slice:
    return slice(model.actuator(names[0]).id, model.actuator(names[-1]).id + 1)
