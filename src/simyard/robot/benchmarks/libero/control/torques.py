"""robosuite's operational space and joint position controllers, as compiled calls. Import LIBERO before this."""

import numba
import numpy as np
from robosuite.utils.control_utils import nullspace_torques, opspace_matrices, orientation_error

Arrays = tuple[np.ndarray, ...]  # Numba takes a plain tuple faster than a named one


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def set_torques(now: Arrays, goal_place: np.ndarray, goal_turn: np.ndarray, drive: Arrays) -> None:
    """Sets the torques that move the hand to a pose.

    Position and rotation are uncoupled. The arm's joints come first in `mass`, `jacobian` and `qvel`.
    """
    mass, jacobian, qvel, place, turn, joints = now
    rest_joints, gains, bias, limits, motors = drive
    count = len(joints)
    stiffness = gains[0]
    damping = gains[1]
    force = (goal_place - place) * stiffness[:3] - np.dot(jacobian[:3], qvel) * damping[:3]
    twist = orientation_error(goal_turn, turn) * stiffness[3:] - np.dot(jacobian[3:], qvel) * damping[3:]
    # Column-major, as robosuite's indexing leaves them: the layout decides the order in which BLAS adds.
    arm_mass = np.asfortranarray(mass[:count, :count])
    full = np.asfortranarray(jacobian[:, :count])
    linear = np.asfortranarray(jacobian[:3, :count])
    angular = np.asfortranarray(jacobian[3:, :count])
    _, linear_inertia, angular_inertia, null_space = opspace_matrices(arm_mass, full, linear, angular)
    wrench = np.concatenate((np.dot(linear_inertia, force), np.dot(angular_inertia, twist)))
    torques = np.dot(full.T, wrench) + bias + nullspace_torques(arm_mass, null_space, rest_joints, joints, qvel[:count])
    for joint in range(count):
        motors[joint] = min(max(torques[joint], limits[0, joint]), limits[1, joint])


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def set_joint_torques(now: Arrays, goal_joints: np.ndarray, drive: Arrays) -> None:
    """Sets the torques that move the joints to their goals, with the pose controller's stiffness and damping."""
    mass, _, qvel, _, _, joints = now
    _, gains, bias, limits, motors = drive
    count = len(joints)
    acceleration = (goal_joints - joints) * gains[0, 0] - qvel[:count] * gains[1, 0]
    for joint in range(count):
        torque = (mass[joint, :count] * acceleration).sum() + bias[joint]
        motors[joint] = min(max(torque, limits[0, joint]), limits[1, joint])
