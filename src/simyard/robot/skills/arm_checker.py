"""Tries poses out on a model of the arm. What the arm must keep clear of is a subclass's to say."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import mujoco
import numpy as np

from simyard.physics.memory import new_data
from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills import poses
from simyard.robot.skills.scene_model import HAND_SITE

# robosuite's controller keeps the joints near this posture, weighing each by about this much inertia.
REST = np.array([0.0, -0.161, 0.0, -2.4446, 0.0, 2.2268, np.pi / 4])
INERTIA = np.array([7.0, 4.5, 3.0, 2.2, 1.05, 0.9, 0.72])
JOINT_MARGIN = 0.05
# The elbow is straight at -0.47. A hand that overshoots by a few centimetres would snap it through, for good.
STRAIGHTEST_ELBOW = -1.15


@dataclass(frozen=True)
class Load:
    """What the hand is like along a path."""

    width: float
    item: SceneItem | None = None
    in_hand: np.ndarray | None = None


class ArmChecker(ABC):
    """Works out inverse kinematics and clearances, for poses that the arm is not in."""

    def __init__(self, model: mujoco.MjModel) -> None:
        self._model = model
        self._data = new_data(model)
        self._site = model.site(HAND_SITE).id
        self._limits = model.jnt_range[:7] + (JOINT_MARGIN, -JOINT_MARGIN)
        self._jacobian = np.empty((6, model.nv))
        self._data.qpos[:7] = REST
        self.rest_pose = self._hand_pose()

    @abstractmethod
    def clearance(self, hand: np.ndarray, load: Load, joints: np.ndarray | None = None) -> float:
        """Measures the narrowest gap to anything; below 0, the deepest overlap. With no `joints`, the hand floats."""

    def joints_for(self, hand: np.ndarray, start: np.ndarray, elbow: float = STRAIGHTEST_ELBOW) -> np.ndarray | None:
        """Finds where the controller would take the joints from `start`, or None if that is out of their range."""
        joints = start.copy()
        for _ in range(30):
            self._data.qpos[:7] = joints
            shift, rotation = poses.difference(self._hand_pose(), hand)
            miss = max(poses.length(shift) / 0.12, poses.length(rotation) / 0.5)
            if miss < 0.012:
                in_range = ((self._limits[:, 0] < joints) & (joints < self._limits[:, 1])).all()
                return joints if in_range and joints[3] < elbow else None
            mujoco.mj_comPos(self._model, self._data)
            mujoco.mj_jacSite(self._model, self._data, self._jacobian[:3], self._jacobian[3:], self._site)
            jacobian = self._jacobian[:, :7]
            homeward = 0.3 * min(1, miss) * (REST - joints)
            wanted = np.concatenate([shift, rotation]) / max(1, miss) - jacobian @ homeward
            light = jacobian / INERTIA
            joints += homeward + light.T @ np.linalg.solve(light @ jacobian.T + 1e-5 * np.eye(6), wanted)
        return None

    def _hand_pose(self) -> np.ndarray:
        mujoco.mj_kinematics(self._model, self._data)
        return poses.pose(self._data.site_xpos[self._site], self._data.site_xmat[self._site])
