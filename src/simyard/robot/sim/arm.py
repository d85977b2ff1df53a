"""Drives the arm with robosuite's own controller, at one forward pass for each physics step in place of three."""

from typing import Any

import mujoco
import numpy as np


class Arm:
    """Lasts for one episode. Each sum is worked as robosuite works it, so the motion is the same to the last bit."""

    def __init__(self, robot: Any, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        self._model, self._data = model, data
        self._controller, self._gripper = robot.controller, robot.gripper
        self._site = model.site(self._controller.eef_name).id
        self._positions, self._dofs = _span(self._controller.qpos_index), _span(self._controller.qvel_index)
        self._motors = _span(robot._ref_joint_actuator_indexes)
        self._fingers = _span([model.actuator(name).id for name in robot.gripper.actuators])
        self._weakest, self._strongest = robot.torque_limits
        low, high = model.actuator_ctrlrange[self._fingers].T
        self._finger_middle, self._finger_reach = 0.5 * (high + low), 0.5 * (high - low)
        self._jacobian, self._mass = np.empty((6, model.nv)), np.empty((model.nv, model.nv))
        self._grip, self._grip_change = np.zeros(2), np.zeros(2)

    def physics_step(self, new_action: np.ndarray | None) -> None:
        model, data, controller = self._model, self._data, self._controller
        mujoco.mj_step1(model, data)
        # False on an episode's first step, which robosuite steers by the pose from before the initial state was set.
        if controller.new_update:
            self._inform_controller()
        if new_action is not None:
            controller.set_goal(new_action[:6])
            self._grip_change = np.array([-1.0, 1.0]) * self._gripper.speed * np.sign(new_action[6])
        data.ctrl[self._motors] = np.minimum(np.maximum(controller.run_controller(), self._weakest), self._strongest)
        self._grip = np.minimum(np.maximum(self._grip + self._grip_change, -1.0), 1.0)
        data.ctrl[self._fingers] = self._finger_middle + self._finger_reach * self._grip
        mujoco.mj_step2(model, data)

    def _inform_controller(self) -> None:
        model, data, controller, dofs = self._model, self._data, self._controller, self._dofs
        linear, angular = self._jacobian[:3], self._jacobian[3:]
        mujoco.mj_jacSite(model, data, linear, angular, self._site)
        mujoco.mj_fullM(model, self._mass, data.qM)
        controller.ee_pos = data.site_xpos[self._site].copy()
        controller.ee_ori_mat = data.site_xmat[self._site].reshape(3, 3).copy()
        controller.ee_pos_vel, controller.ee_ori_vel = np.dot(linear, data.qvel), np.dot(angular, data.qvel)
        controller.joint_pos, controller.joint_vel = data.qpos[self._positions].copy(), data.qvel[dofs].copy()
        # Column-major, as robosuite's indexing leaves them: the layout decides the order in which BLAS adds.
        controller.J_full = np.asfortranarray(self._jacobian[:, dofs])
        controller.J_pos, controller.J_ori = np.asfortranarray(linear[:, dofs]), np.asfortranarray(angular[:, dofs])
        controller.mass_matrix = np.asfortranarray(self._mass[dofs, dofs])
        controller.new_update = False


def _span(indexes: list[int]) -> slice:
    return slice(indexes[0], indexes[-1] + 1)
