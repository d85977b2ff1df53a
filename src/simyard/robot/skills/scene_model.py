"""The policy's own copy of the scene, with collision shapes only. Nothing here can reach the simulator."""

from dataclasses import dataclass

import mujoco
import numpy as np

from simyard.physics.memory import new_data
from simyard.robot.benchmarks.libero.layout import SceneItem, SceneLayout, SceneState
from simyard.robot.skills.collision_model import collision_model
from simyard.robot.skills.poses import pose

HAND_SITE = "gripper0_grip_site"
_CORNERS = np.stack(np.meshgrid(*[(-1.0, 1.0)] * 3), axis=-1).reshape(-1, 3)


@dataclass(frozen=True)
class Box:
    """An oriented box. `half` is its half-size along each axis."""

    centre: np.ndarray
    axes: np.ndarray  # in columns
    half: np.ndarray

    def reach(self, direction: np.ndarray) -> float:
        return float(np.abs(direction @ self.axes) @ self.half)

    def moved(self, by: np.ndarray) -> "Box":
        """Gives the box after a 4x4 transform."""
        return Box(by[:3, :3] @ self.centre + by[:3, 3], by[:3, :3] @ self.axes, self.half)

    def points(self, spacing: float) -> np.ndarray:
        lines = [np.linspace(-half, half, 2 + int(2 * half / spacing)) for half in self.half]
        return np.asarray(self.centre + np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 3) @ self.axes.T)


class SceneModel:
    """The poses of the hand and of every item, as of the last `update`."""

    def __init__(self, layout: SceneLayout) -> None:
        self.layout = layout
        self.model = collision_model(layout.mjcf)
        self.data = new_data(self.model)
        self._fixtures = [self.body(item) for item in layout.items if not item.movable]
        self._roots = self.model.body_rootid[self.model.geom_bodyid]

    def update(self, state: SceneState) -> None:
        self.model.body_pos[self._fixtures] = state.fixture_poses[:, :3]
        self.model.body_quat[self._fixtures] = state.fixture_poses[:, 3:]
        self.data.qpos[:] = state.qpos
        mujoco.mj_kinematics(self.model, self.data)
        self.commanded_width = state.commanded_width
        self.width = float(state.qpos[7] - state.qpos[8])
        self.joints = state.qpos[:7].copy()
        self.hand = pose(self.data.site(HAND_SITE).xpos, self.data.site(HAND_SITE).xmat)

    def body(self, item: SceneItem) -> int:
        return int(self.model.body(item.root_body).id)

    def pose_of(self, item: SceneItem) -> np.ndarray:
        return pose(self.data.xpos[self.body(item)], self.data.xmat[self.body(item)])

    def position_of(self, item: SceneItem) -> np.ndarray:
        return np.array(self.data.xpos[self.body(item)])

    def geoms_of(self, item: SceneItem) -> np.ndarray:
        return np.flatnonzero(self._roots == self.body(item))

    def boxes(self, geoms: np.ndarray) -> list[Box]:
        axes = self.data.geom_xmat.reshape(-1, 3, 3)
        half = self.model.geom_aabb[:, 3:]
        return [Box(self.data.geom_xpos[geom].copy(), axes[geom].copy(), half[geom]) for geom in geoms]

    def corners_of(self, item: SceneItem) -> np.ndarray:
        return np.vstack([box.centre + _CORNERS * box.half @ box.axes.T for box in self.boxes(self.geoms_of(item))])

    def regions(self, prefix: str) -> list[str]:
        """Lists the scene's named boxes, such as a drawer's inside, leaving out those that say where things start."""
        boxes = np.flatnonzero(self.model.site_type == mujoco.mjtGeom.mjGEOM_BOX)
        names = [name for site in boxes if (name := self.model.site(site).name).startswith(prefix)]
        return [name for name in names if name.endswith(("_region", "_side")) and "_init_" not in name]

    def region(self, name: str) -> Box:
        site = self.data.site(name)
        return Box(site.xpos.copy(), site.xmat.reshape(3, 3).copy(), self.model.site(name).size)

    def hinges_of(self, item: SceneItem) -> list[int]:
        """Lists an item's sliding and turning joints."""
        own = self.model.body_rootid[self.model.jnt_bodyid] == self.body(item)
        return np.flatnonzero(own & (self.model.jnt_type != mujoco.mjtJoint.mjJNT_FREE)).tolist()

    def joint_position(self, joint: int) -> float:
        return float(self.data.qpos[self.model.jnt_qposadr[joint]])
