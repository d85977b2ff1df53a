"""A body that walks or flies through a scene, and collides with it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simyard.render.arrays import new_stacks
from simyard.spatial.body_size import BodySize
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.kernels import stride
from simyard.spatial.pose import Point, Pose

NOBODY = np.zeros((0, 5))
_MODES = {"walk": stride.WALK, "fly": stride.FLY, "bounds": stride.BOUNDS}


class Body:
    """Moves a cylinder through a scene. It holds no pose, so the same body can try a move out and then make it."""

    def __init__(self, space: CollisionWorld, size: BodySize, movement: str = "walk") -> None:
        """`movement` is walk, fly, or bounds: level movement that only the scene's bounds stop."""
        self.space = space
        self.size = size
        self.flies = movement == "fly"
        low, high = space.scene.bounds
        inset = np.minimum(size.wall_clearance, (high - low) / 2)
        self.hull = stride.Hull(
            mode=_MODES[movement],
            radius=size.radius,
            height=size.height,
            step_height=float(min(size.step_height, size.height / 2)),
            foot_radius=max(size.radius - 0.08, size.radius / 2),
            min_floor_normal_z=1 / math.hypot(1, size.max_slope),
            low=point(low + inset),
            high=point(high - inset),
        )

    def move(self, start: Point, shift: Point, others: np.ndarray = NOBODY) -> tuple[Point, int]:
        """Moves the body, and returns where the feet end up, and the first obstacle: an instance, or one of the codes
        in `stride`.
        """
        return stride.move(self.space.geometry, new_stacks(), self.hull, others, point(start), point(shift))

    def can_go_straight(self, start: Point, end: Point) -> bool:
        shift = (end[0] - start[0], end[1] - start[1], end[2] - start[2] if self.flies else 0.0)
        geometry = self.space.geometry
        stacks = new_stacks()
        height = stride.height_after_clear_move(geometry, stacks, self.hull, NOBODY, point(start), point(shift))
        return abs(height - end[2]) < self.hull.step_height

    def settled(self, near: Point, others: np.ndarray = NOBODY) -> Point | None:
        """Puts the feet on the floor within a step of here. Returns None if there is none, or the body does not fit."""
        geometry = self.space.geometry
        stacks = new_stacks()
        feet = point((near[0], near[1], stride.floor_under(geometry, stacks, self.hull, point(near))))
        if feet[2] == -math.inf or stride.obstacle_at(geometry, stacks, self.hull, others, feet)[0] != stride.NOTHING:
            return None
        return feet

    def travelled(self, start: Point, end: Point) -> float:
        """Measures the distance between two points.

        A walker's path is measured on the plan, so stairs count by their run.
        """
        return math.dist(start, end) if self.flies else math.dist(start[:2], end[:2])

    def eye(self, pose: Pose) -> Pose:
        return replace(pose, z=pose.z + self.size.eye_height)


def as_obstacles(standing: Sequence[tuple[Body, Point]]) -> np.ndarray:
    """Makes the rows of x, y, z, radius and height that the collision kernels take."""
    return np.array([(*feet, body.hull.radius, body.hull.height) for body, feet in standing], float).reshape(-1, 5)


def point(values: Sequence[float] | np.ndarray) -> Point:
    """Converts to three plain floats, because kernels are compiled anew for each other type."""
    return float(values[0]), float(values[1]), float(values[2])
