"""Poses as 4x4 matrices. The hand closes along its x axis and points along its z axis."""

import itertools
import math

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from simyard.robot.specs.observations import Sensors

UP = np.array([0.0, 0.0, 1.0])
# How far a turn counts as, when poses are compared.
METRES_PER_RADIAN = 0.1
# From the frame of `robot0_eef_quat`, whose fingers close along y, to that of these poses.
_FROM_WRIST = Rotation.from_euler("z", -90, degrees=True)
_POINTING_DOWN = Rotation.from_euler("x", 180, degrees=True) * _FROM_WRIST


def pose(position: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3] = rotation.reshape(3, 3)
    matrix[:3, 3] = position
    return matrix


def of_the_hand(sensors: Sensors) -> np.ndarray:
    """Gives the hand's pose by the arm's own readings."""
    return pose(sensors["robot0_eef_pos"], (Rotation.from_quat(sensors["robot0_eef_quat"]) * _FROM_WRIST).as_matrix())


def from_degrees(position: np.ndarray, orientation_deg: np.ndarray) -> np.ndarray:
    """Gives the hand's pose after turns about the world's x, y and z, in that order, from pointing straight down."""
    return pose(position, (Rotation.from_euler("xyz", orientation_deg, degrees=True) * _POINTING_DOWN).as_matrix())


def in_degrees(hand: np.ndarray) -> np.ndarray:
    """Gives the turns that `from_degrees` takes."""
    return np.asarray((Rotation.from_matrix(hand[:3, :3]) * _POINTING_DOWN.inv()).as_euler("xyz", degrees=True))


def hand_rotation(closing: np.ndarray, pointing: np.ndarray) -> np.ndarray:
    return np.column_stack([closing, cross(pointing, closing), pointing])


def inverse(matrix: np.ndarray) -> np.ndarray:
    return pose(-matrix[:3, :3].T @ matrix[:3, 3], matrix[:3, :3].T)


def shifted(matrix: np.ndarray, shift: np.ndarray) -> np.ndarray:
    return pose(matrix[:3, 3] + shift, matrix[:3, :3])


def length(vector: np.ndarray) -> float:
    return math.sqrt(vector @ vector)


def unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / max(length(vector), 1e-12))


def cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    product = np.empty(3)
    mujoco.mju_cross(product, np.array(a, float), np.array(b, float))
    return product


def quaternion(rotation: np.ndarray) -> np.ndarray:
    result = np.empty(4)
    mujoco.mju_mat2Quat(result, rotation.ravel())
    return result


def turn(vector: np.ndarray) -> np.ndarray:
    """Gives the rotation about a vector, by its length in radians."""
    quat = np.empty(4)
    matrix = np.empty(9)
    mujoco.mju_axisAngle2Quat(quat, unit(vector), length(vector))
    mujoco.mju_quat2Mat(matrix, quat)
    return matrix.reshape(3, 3)


def difference(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives the shift and the rotation vector that take one pose to the other, in the world's frame."""
    rotation = np.empty(3)
    mujoco.mju_quat2Vel(rotation, quaternion(end[:3, :3] @ start[:3, :3].T), 1)
    return end[:3, 3] - start[:3, 3], rotation


def distance(start: np.ndarray, end: np.ndarray) -> float:
    shift, rotation = difference(start, end)
    return math.hypot(length(shift), METRES_PER_RADIAN * length(rotation))


def through(corners: list[np.ndarray], spacing: float) -> list[np.ndarray]:
    """Gives evenly spaced poses along straight lines, leaving out the first corner."""
    poses = []
    for start, end in itertools.pairwise(corners):
        shift, rotation = difference(start, end)
        count = max(1, math.ceil(distance(start, end) / spacing))
        for share in np.arange(1, count + 1) / count:
            poses.append(pose(start[:3, 3] + share * shift, turn(share * rotation) @ start[:3, :3]))
    return poses
