"""An agent's body, with the limits on what it may do in one decision."""

import math

import numpy as np

from simyard.embodied.language.command import Command
from simyard.spatial.body import Body, point
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.kernels.stride import NOTHING
from simyard.spatial.pose import Point, Pose
from simyard.twin.config import BodySettings

# Straight up or down, a view has no left or right.
MAX_PITCH_DEG = 89.0
CONTACT_HALVINGS = 5  # a body that does not slide stops within a 32nd of a tick's move of what it meets


class AgentBody(Body):
    """A body that takes commands, and cuts each down to its limits."""

    def __init__(self, space: CollisionWorld, settings: BodySettings) -> None:
        super().__init__(space, settings.body_size, "walk" if settings.movement == "auto" else settings.movement)
        self.pitch_range = max(settings.pitch_min, -MAX_PITCH_DEG), min(settings.pitch_max, MAX_PITCH_DEG)
        self._limits = settings

    def advance(self, start: Point, shift: Point, others: np.ndarray) -> tuple[Point, int]:
        """Moves as `move` does, except that a body that does not slide stops where it first touches something."""
        if not any(shift):
            return start, NOTHING
        feet, obstacle = self.move(start, shift, others)
        if self._limits.slides or obstacle == NOTHING:
            return feet, obstacle
        feet = start
        for halving in range(1, CONTACT_HALVINGS + 1):
            farther, in_the_way = self.move(feet, point(np.divide(shift, 2**halving)), others)
            feet = farther if in_the_way == NOTHING else feet
        return feet, obstacle

    def limited(self, command: Command, pose: Pose) -> Command:
        """Returns as much of the command as one decision allows from this pose."""
        limits = self._limits
        if actions := limits.discrete:
            action = actions.first_of(command)
            lowest, highest = self.pitch_range
            may_tilt = lowest - 1e-6 <= pose.pitch + action.pitch_delta <= highest + 1e-6
            return action if may_tilt or not action.pitch_delta else Command()
        vertical = command.vertical if self.flies else 0.0
        length = math.hypot(command.distance, vertical)
        share = limits.max_translation / length if length > limits.max_translation else 1.0
        lowest = max(-limits.max_pitch_change, self.pitch_range[0] - pose.pitch)
        highest = min(limits.max_pitch_change, self.pitch_range[1] - pose.pitch)
        yaw_delta = min(max(command.yaw_delta, -limits.max_turn), limits.max_turn) + 0.0
        pitch_delta = min(max(command.pitch_delta, lowest), highest) + 0.0
        distance = round(command.distance * share, 9)
        vertical = round(vertical * share, 9)
        return Command(distance, command.bearing, yaw_delta, pitch_delta, vertical)
