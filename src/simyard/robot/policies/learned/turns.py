"""Rotations of single 3 x 3 matrices. SciPy's take ten times as long, and the policy makes many in each step."""

import math

import numpy as np

DOWN = np.diag([1.0, -1, -1])  # the hand's axes when it points down, with its camera away from the robot


def yawed(angle: float) -> np.ndarray:
    cosine, sine = math.cos(angle), math.sin(angle)
    return np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])


def from_vector(vector: np.ndarray) -> np.ndarray:
    """Gives the rotation about a vector, by its length."""
    angle = math.hypot(*vector)
    x, y, z = vector / (angle or 1)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)


def as_vector(turn: np.ndarray) -> np.ndarray:
    """Undoes `from_vector`, for less than half a turn."""
    axis = np.array([turn[2, 1] - turn[1, 2], turn[0, 2] - turn[2, 0], turn[1, 0] - turn[0, 1]])
    twice_sine = math.hypot(*axis)
    return np.asarray(axis * (math.atan2(twice_sine, turn.trace() - 1) / (twice_sine or 1)))


def twist(axes: np.ndarray) -> float:
    """Gives the hand's turn about the vertical, once its tilt is taken out. It is 0 where the arm starts."""
    return math.atan2(axes[1, 0] + axes[0, 1], axes[0, 0] - axes[1, 1])
