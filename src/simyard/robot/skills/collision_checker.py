"""Tries poses out in the policy's copy of the scene: can the arm get there, and how much room is left?"""

import mujoco
import numpy as np

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import REST, STRAIGHTEST_ELBOW, ArmChecker, Load
from simyard.robot.skills.collision_model import ARM_BASE, SENSED_GAP_M, collision_model
from simyard.robot.skills.scene_model import SceneModel

# The hand is steered precisely; the elbow is not.
SLACK_M = {"robot0_": 0.008, "gripper0_hand": 0.003}
FAR_AWAY = np.array([0.0, 0.0, 50.0])


class CollisionChecker(ArmChecker):
    """Checks poses against the true shapes of the scene."""

    def __init__(self, scene: SceneModel) -> None:
        super().__init__(collision_model(scene.layout.mjcf, boxes_as_meshes=True))
        self._scene = scene
        model = self._model
        names = [self._model.geom(geom).name for geom in range(self._model.ngeom)]
        self._base = model.body(ARM_BASE).id
        slack = [sum(gap for prefix, gap in SLACK_M.items() if name.startswith(prefix)) for name in names]
        self._slack = np.array(slack)
        self._links = np.flatnonzero([name.startswith("robot0_") for name in names])
        self._fingers = [np.flatnonzero([name.startswith(f"gripper0_finger{n}") for name in names]) for n in (1, 2)]
        self._moving: SceneItem | None = None
        self._base_pose = poses.pose(model.body_pos[self._base], poses.turn(np.zeros(3)))
        self._base_in_hand = poses.inverse(self.rest_pose) @ self._base_pose

    def joints_for(self, hand: np.ndarray, start: np.ndarray, elbow: float = STRAIGHTEST_ELBOW) -> np.ndarray | None:
        self._set_base(self._base_pose)
        return super().joints_for(hand, start, elbow)

    def clearance(
        self, hand: np.ndarray, load: Load, joints: np.ndarray | None = None, moved: tuple[int, float] | None = None
    ) -> float:
        """Measures the narrowest gap. `moved` sets one of the scene's joints first."""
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
