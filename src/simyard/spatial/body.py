"""An agent's body: what it may do in one decision, and where that takes it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simyard.render.arrays import new_stacks
from simyard.spatial.collision_world import Space
from simyard.spatial.kernels import stride
from simyard.spatial.pose import Point, Pose
from simyard.twin.config import AgentSettings
from simyard.twin.language.command import Command

MIN_RADIUS_M = 0.05
CROWN_ABOVE_EYES_M = 0.1
# Straight up or down, a view has no left or right.
MAX_PITCH_DEG = 89.0
NOBODY = np.zeros((0, 5))
_MODES = {"walk": stride.WALK, "auto": stride.WALK, "fly": stride.FLY, "bounds": stride.BOUNDS}


class Body:
    """Holds no pose, so the same body can try a move out and then make it."""

    def __init__(self, space: Space, settings: AgentSettings) -> None:
        self.space = space
        self.settings = settings
        self.flies = settings.movement == "fly"
        self.pitch_range = max(settings.pitch_min, -MAX_PITCH_DEG), min(settings.pitch_max, MAX_PITCH_DEG)
        radius, height = body_size(settings)
        low, high = space.scene.bounds
        inset = np.minimum(settings.wall_clearance, (high - low) / 2)
        self.hull = stride.Hull(
            mode=_MODES[settings.movement],
            radius=radius,
            height=height,
            step_height=float(min(settings.step_height, height / 2)),
            foot_radius=max(radius - 0.08, radius / 2),
            low=point(low + inset),
            high=point(high - inset),
        )

    def limited(self, command: Command, pose: Pose) -> Command:
        limits = self.settings
        vertical = command.vertical if self.flies else 0.0
        length = math.hypot(command.distance, vertical)
        share = limits.max_translation / length if length > limits.max_translation else 1.0
        lowest = max(-limits.max_pitch_change, self.pitch_range[0] - pose.pitch)
        highest = min(limits.max_pitch_change, self.pitch_range[1] - pose.pitch)
        yaw_delta = min(max(command.yaw_delta, -limits.max_turn), limits.max_turn) + 0.0
        pitch_delta = min(max(command.pitch_delta, lowest), highest) + 0.0
        distance, vertical = round(command.distance * share, 9), round(vertical * share, 9)
        return Command(distance, command.bearing, yaw_delta, pitch_delta, vertical)

    def move(self, start: Point, shift: Point, others: np.ndarray = NOBODY) -> tuple[Point, int]:
        """Where the feet end up, and the first obstacle: an instance, or one of the codes in `stride`."""
        return stride.move(self.space.geometry, new_stacks(), self.hull, others, point(start), point(shift))

    def can_go_straight(self, start: Point, end: Point) -> bool:
        shift = (end[0] - start[0], end[1] - start[1], end[2] - start[2] if self.flies else 0.0)
        geometry, stacks = self.space.geometry, new_stacks()
        height = stride.height_after_clear_move(geometry, stacks, self.hull, NOBODY, point(start), point(shift))
        return abs(height - end[2]) < self.hull.step_height

    def settled(self, near: Point, others: np.ndarray = NOBODY) -> Point | None:
        """The feet put on the floor within a step of here, if there is one and the body fits."""
        geometry, stacks = self.space.geometry, new_stacks()
        feet = point((near[0], near[1], stride.floor_under(geometry, stacks, self.hull, point(near))))
        if feet[2] == -math.inf or stride.obstacle_at(geometry, stacks, self.hull, others, feet)[0] != stride.NOTHING:
            return None
        return feet

    def travelled(self, start: Point, end: Point) -> float:
        """A walker's path is measured on the plan, so stairs count by their run."""
        return math.dist(start, end) if self.flies else math.dist(start[:2], end[:2])

    def eye(self, pose: Pose) -> Pose:
        return replace(pose, z=pose.z + self.settings.eye_height)


def body_size(settings: AgentSettings) -> tuple[float, float]:
    """Radius and height."""
    return float(max(settings.wall_clearance, MIN_RADIUS_M)), settings.eye_height + CROWN_ABOVE_EYES_M


def as_obstacles(standing: Sequence[tuple[Body, Point]]) -> np.ndarray:
    """The rows of x, y, z, radius and height that the collision kernels take."""
    return np.array([(*feet, body.hull.radius, body.hull.height) for body, feet in standing], float).reshape(-1, 5)


def shift_of(command: Command, pose: Pose) -> Point:
    """Where the command would take the feet from this pose, with nothing in the way."""
    heading = math.radians(pose.yaw + command.yaw_delta + command.bearing)
    return command.distance * math.cos(heading), command.distance * math.sin(heading), command.vertical


def point(values: Sequence[float] | np.ndarray) -> Point:
    """Plain floats, because kernels are compiled anew for each other type."""
    return float(values[0]), float(values[1]), float(values[2])
