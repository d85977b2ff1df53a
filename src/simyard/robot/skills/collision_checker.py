"""Tries poses out in the policy's copy of the scene: can the arm get there, and how much room is left?"""

from dataclasses import dataclass

import mujoco
import numpy as np

from simyard.physics.memory import new_data
from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills import poses
from simyard.robot.skills.collision_model import SENSED_GAP_M, collision_model
from simyard.robot.skills.scene_model import HAND_SITE, SceneModel

# robosuite's controller keeps the joints near this posture, weighing each by about this much inertia.
REST = np.array([0.0, -0.161, 0.0, -2.4446, 0.0, 2.2268, np.pi / 4])
INERTIA = np.array([7.0, 4.5, 3.0, 2.2, 1.05, 0.9, 0.72])
JOINT_MARGIN = 0.05
# The elbow is straight at -0.47. A hand that overshoots by a few centimetres would snap it through, for good.
STRAIGHTEST_ELBOW = -1.15
# The hand is steered precisely; the elbow is not.
SLACK_M = {"robot0_": 0.008, "gripper0_hand": 0.003}
FAR_AWAY = np.array([0.0, 0.0, 50.0])


@dataclass(frozen=True)
class Load:
    """What the hand is like along a path."""

    width: float
    item: SceneItem | None = None
    in_hand: np.ndarray | None = None


class CollisionChecker:
    """Works out inverse kinematics and clearances, for poses that the arm is not in."""

    def __init__(self, scene: SceneModel) -> None:
        self._scene = scene
        self._model = collision_model(scene.layout.mjcf, boxes_as_meshes=True)
        self._data = new_data(self._model)
        model = self._model
        names = [self._model.geom(geom).name for geom in range(self._model.ngeom)]
        self._site = model.site(HAND_SITE).id
        self._base = model.body("robot0_base").id
        slack = [sum(gap for prefix, gap in SLACK_M.items() if name.startswith(prefix)) for name in names]
        self._slack = np.array(slack)
        self._links = np.flatnonzero([name.startswith("robot0_") for name in names])
        self._fingers = [np.flatnonzero([name.startswith(f"gripper0_finger{n}") for name in names]) for n in (1, 2)]
        self._limits = model.jnt_range[:7] + (JOINT_MARGIN, -JOINT_MARGIN)
        self._jacobian = np.empty((6, model.nv))
        self._moving: SceneItem | None = None
        self._data.qpos[:7] = REST
        self._base_pose = poses.pose(model.body_pos[self._base], poses.turn(np.zeros(3)))
        self.rest_pose = self._hand_pose()
        self._base_in_hand = poses.inverse(self.rest_pose) @ self._base_pose

    def joints_for(self, hand: np.ndarray, start: np.ndarray, elbow: float = STRAIGHTEST_ELBOW) -> np.ndarray | None:
        """Finds where the controller would take the joints from `start`, or None if that is out of their range."""
        joints = start.copy()
        self._set_base(self._base_pose)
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

    def clearance(
        self, hand: np.ndarray, load: Load, joints: np.ndarray | None = None, moved: tuple[int, float] | None = None
    ) -> float:
        """Measures the narrowest gap to anything; below 0, the deepest overlap. With no `joints`, the hand floats."""
        self._arrange(self._base_pose if joints is not None else hand @ self._base_in_hand, joints, load.width)
        if moved:
            self._data.qpos[self._model.jnt_qposadr[moved[0]]] = moved[1]
        self._move(load.item, None if load.in_hand is None else hand @ load.in_hand)
        return self._narrowest()

    def item_clearance(self, item: SceneItem, where: np.ndarray) -> float:
        self._arrange(poses.shifted(self._base_pose, FAR_AWAY), None, 0)
        self._move(item, where)
        return self._narrowest()

    def held(self) -> SceneItem | None:
        """Finds the item that both fingers are pressing on."""
        scene = self._scene
        if scene.commanded_width > scene.width + 0.001:
            return None
        self._arrange(self._base_pose, scene.joints, scene.width)
        self._data.qpos[7:9] = scene.data.qpos[7:9]  # a load can push both fingers to one side
        self._move(None, None)
        self._narrowest()
        touching = self._data.contact.geom[self._data.contact.dist < 0.002]
        touched = [set(touching[np.isin(touching, finger).any(axis=1)].ravel()) for finger in self._fingers]
        movable = (item for item in scene.layout.items if item.movable)
        return next((item for item in movable if all(finger & set(scene.geoms_of(item)) for finger in touched)), None)

    def _hand_pose(self) -> np.ndarray:
        mujoco.mj_kinematics(self._model, self._data)
        return poses.pose(self._data.site_xpos[self._site], self._data.site_xmat[self._site])

    def _set_base(self, where: np.ndarray) -> None:
        self._model.body_pos[self._base] = where[:3, 3]
        self._model.body_quat[self._base] = poses.quaternion(where[:3, :3])

    def _arrange(self, base: np.ndarray, joints: np.ndarray | None, width: float) -> None:
        self._model.body_pos[:] = self._scene.model.body_pos
        self._model.body_quat[:] = self._scene.model.body_quat
        self._set_base(base)
        self._model.geom_contype[self._links] = joints is not None
        self._data.qpos[:] = self._scene.data.qpos
        self._data.qpos[:7] = REST if joints is None else joints
        self._data.qpos[7:9] = (width / 2, -width / 2)

    def _move(self, item: SceneItem | None, where: np.ndarray | None) -> None:
        """Places a carried item, which meets what the robot meets, and not the robot."""
        model = self._model
        if item is not self._moving:
            for thing, moves in ((self._moving, 0), (item, 1)):
                if thing:
                    geoms = self._scene.geoms_of(thing)
                    model.geom_contype[geoms] = model.body_contype[model.geom_bodyid[geoms]] = moves
                    model.geom_conaffinity[geoms] = model.body_conaffinity[model.geom_bodyid[geoms]] = 1 - moves
            self._moving = item
        if item and where is not None:
            at = model.jnt_qposadr[model.body_jntadr[self._scene.body(item)]]
            self._data.qpos[at : at + 3] = where[:3, 3]
            self._data.qpos[at + 3 : at + 7] = poses.quaternion(where[:3, :3])

    def _narrowest(self) -> float:
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_collision(self._model, self._data)
        if not self._data.ncon:
            return SENSED_GAP_M
        return float((self._data.contact.dist - self._slack[self._data.contact.geom].sum(axis=1)).min())
