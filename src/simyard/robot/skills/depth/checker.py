"""Tries poses of the arm out against points that cameras have seen."""

import mujoco
import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import REST, ArmChecker, Load
from simyard.robot.skills.collision_model import ARM_BASE, SENSED_GAP_M
from simyard.robot.skills.depth.cloud import thinned
from simyard.robot.skills.scene_model import Box

OBSTACLE_SPACING_M = 0.008  # under half a finger's width
# The arm as it is drawn is a little larger than its collision shapes.
LINK_SKIN_M = 0.015
FINGER_SKIN_M = 0.003
_HAND_PARTS = ("robot0_link7", "gripper0_")


class DepthChecker(ArmChecker):
    """Takes each part of the arm, and what it holds, for a box. Space that no camera sees counts as free."""

    def __init__(self, arm: mujoco.MjModel) -> None:
        """`arm` is a model of the robot alone."""
        super().__init__(arm)
        self.base = self._data.body(ARM_BASE).xpos.copy()
        meshes = np.flatnonzero(arm.geom_dataid >= 0).tolist()
        self._shapes = {arm.geom(geom).name: _bounds(arm, geom) for geom in meshes}
        self._obstacles = np.empty((0, 3))
        self._heights = np.empty(0)  # of the obstacles, in rising order
        self._held: Box | None = None

    def is_on_the_arm(self, points: np.ndarray, joints: np.ndarray, fingers: np.ndarray) -> np.ndarray:
        """Says which points show the arm itself."""
        found = np.zeros(len(points), bool)
        for name, box in self._parts(joints, fingers).items():
            skin_m = FINGER_SKIN_M if "finger" in name else LINK_SKIN_M
            found |= (np.abs((points - box.centre) @ box.axes) < box.half + skin_m).all(axis=1)
        return found

    def see(self, obstacles: np.ndarray, held: np.ndarray, hand: np.ndarray) -> None:
        """Takes the points to keep clear of, and those that will move with a hand that is now at this pose."""
        sparse = thinned(obstacles, OBSTACLE_SPACING_M)
        self._obstacles = sparse[np.argsort(sparse[:, 2])]
        self._heights = self._obstacles[:, 2].copy()
        self._held = _around(held).moved(poses.inverse(hand)) if len(held) else None

    def clearance(self, hand: np.ndarray, load: Load, joints: np.ndarray | None = None) -> float:
        fingers = np.array([load.width, -load.width]) / 2
        if joints is None:
            to_hand = hand @ poses.inverse(self.rest_pose)
            parts = self._parts(REST, fingers).items()
            boxes = [box.moved(to_hand) for name, box in parts if name.startswith(_HAND_PARTS)]
        else:
            boxes = list(self._parts(joints, fingers).values())
        if self._held:
            boxes.append(self._held.moved(hand))
        return min(map(self._gap, boxes))

    def _parts(self, joints: np.ndarray, fingers: np.ndarray) -> dict[str, Box]:
        self._data.qpos[:] = (*joints, *fingers)
        mujoco.mj_kinematics(self._model, self._data)
        frames = {name: self._data.body(self._model.geom(name).bodyid[0]) for name in self._shapes}
        return {name: self._shapes[name].moved(poses.pose(body.xpos, body.xmat)) for name, body in frames.items()}

    def _gap(self, box: Box) -> float:
        reach = np.abs(box.axes) @ box.half + SENSED_GAP_M
        first, last = np.searchsorted(self._heights, (box.centre[2] - reach[2], box.centre[2] + reach[2]))
        near = self._obstacles[first:last]
        for axis in (0, 1):
            near = near[np.abs(near[:, axis] - box.centre[axis]) < reach[axis]]
        outside = np.abs((near - box.centre) @ box.axes) - box.half
        return float(outside.max(axis=1).min(initial=SENSED_GAP_M))


def _around(points: np.ndarray) -> Box:
    low = points.min(axis=0)
    high = points.max(axis=0)
    return Box((low + high) / 2, np.eye(3), (high - low) / 2)


def _bounds(model: mujoco.MjModel, geom: int) -> Box:
    """Gives the box around a mesh, in its body's frame."""
    mesh = model.geom_dataid[geom]
    first = model.mesh_vertadr[mesh]
    rotation = np.empty(9)
    mujoco.mju_quat2Mat(rotation, model.geom_quat[geom])
    corners = model.mesh_vert[first : first + model.mesh_vertnum[mesh]]
    return _around(corners @ rotation.reshape(3, 3).T + model.geom_pos[geom])
