"""A change of pose, as the action of another space that moves the arm the same way."""

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from simyard.physics.snapshot import SensorSnapshot
from simyard.robot.specs.actions import METRES_PER_UNIT, RADIANS_PER_UNIT

DAMPING = 1e-3  # keeps the joints' steps small where the arm is nearly straight
POSTURE_GAIN = 0.05  # of the way to the rest pose, in the motions that leave the hand where it is


def as_absolute_pose(action: np.ndarray, snapshot: SensorSnapshot, site: int) -> np.ndarray:
    move, turn = _in_metres_and_radians(action)
    goal = Rotation.from_rotvec(turn) * Rotation.from_matrix(snapshot.arrays["site_xmat"][site].reshape(3, 3))
    # The hand points down, which is half a turn. With x kept positive, the vector does not jump to its opposite there.
    vector = goal.as_rotvec()
    angle = goal.magnitude()
    vector = vector * (1 - 2 * np.pi / angle) if vector[0] < 0 else vector
    return np.concatenate([snapshot.arrays["site_xpos"][site] + move, vector, action[6:]])


def as_joint_positions(
    action: np.ndarray, snapshot: SensorSnapshot, site: int, model: mujoco.MjModel, rest: np.ndarray
) -> np.ndarray:
    """Converts a change of pose to joint positions, by one step of damped least squares."""
    count = len(rest)
    bodies = model.jnt_bodyid[:count]
    joints = snapshot.arrays["qpos"][:count]
    turns = snapshot.arrays["xmat"][bodies].reshape(-1, 3, 3)
    axes = np.einsum("jab,jb->ja", turns, model.jnt_axis[:count])
    anchors = snapshot.arrays["xpos"][bodies] + np.einsum("jab,jb->ja", turns, model.jnt_pos[:count])
    jacobian = np.hstack([np.cross(axes, snapshot.arrays["site_xpos"][site] - anchors), axes]).T
    inverse = jacobian.T @ np.linalg.inv(jacobian @ jacobian.T + DAMPING * np.eye(6))
    posture = (np.eye(count) - np.linalg.pinv(jacobian) @ jacobian) @ (POSTURE_GAIN * (rest - joints))
    return np.append(joints + inverse @ np.concatenate(_in_metres_and_radians(action)) + posture, action[6])


def _in_metres_and_radians(action: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return METRES_PER_UNIT * action[:3].clip(-1, 1), RADIANS_PER_UNIT * action[3:6].clip(-1, 1)
