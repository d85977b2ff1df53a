"""A collision world whose figures stop rays and bodies, wherever they are put."""

import math
from collections.abc import Mapping

import numpy as np

from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose

MARGIN_M = 2.0  # figures may stand this far outside the scene


class MovingWorld(CollisionWorld):
    """Shares a scene's meshes, and has its own arrangement of the figures. At first none is there.

    The tree gets a new root, over the old one and a leaf of the figures, so that moving one rebuilds nothing.
    """

    def __init__(self, space: CollisionWorld) -> None:
        vars(self).update(vars(space), _remembered={})
        fixed = space.geometry
        self.first_figure = len(space.scene.transforms)
        self._poses: Mapping[int, Pose] = {}
        everywhere = fixed.boxes[0] + [[-MARGIN_M], [MARGIN_M]]
        boxes = np.concatenate([[everywhere], fixed.boxes[1:], [fixed.boxes[0], everywhere]])
        links = np.concatenate(
            [[(len(fixed.links), 0, 0)], fixed.links[1:], [fixed.links[0], (0, self.first_figure, 0)]]
        )
        self.geometry = fixed._replace(
            boxes=boxes.astype(fixed.boxes.dtype),
            links=links.astype(fixed.links.dtype),
            order=np.resize(fixed.order, len(fixed.roots)),
            to_world=fixed.to_world.copy(),
            to_local=fixed.to_local.copy(),
        )

    def arrange(self, poses: Mapping[int, Pose]) -> None:
        """Puts each numbered figure at its pose, and takes away the others."""
        if poses == self._poses:
            return
        for figure, pose in poses.items():
            if self._poses.get(figure) != pose:
                self._place(self.first_figure + figure, pose)
        present = [self.first_figure + figure for figure in poses]
        self.geometry.order[self.first_figure : self.first_figure + len(present)] = present
        self.geometry.links[-1, 2] = len(present)
        self._poses = dict(poses)

    def _place(self, instance: int, pose: Pose) -> None:
        x, y, z = pose.feet
        cos, sin = math.cos(math.radians(pose.yaw)), math.sin(math.radians(pose.yaw))
        self.geometry.to_world[instance] = (cos, -sin, 0, x), (sin, cos, 0, y), (0, 0, 1, z)
        self.geometry.to_local[instance] = (
            (cos, sin, 0, -cos * x - sin * y),
            (-sin, cos, 0, sin * x - cos * y),
            (0, 0, 1, -z),
        )
