"""An agent's body, with the limits on what it may do in one decision."""

import math

from simyard.spatial.body import Body
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose
from simyard.twin.config import BodySettings
from simyard.twin.language.command import Command

# Straight up or down, a view has no left or right.
MAX_PITCH_DEG = 89.0


class AgentBody(Body):
    """A body that takes commands, and cuts each down to its limits."""

    def __init__(self, space: CollisionWorld, settings: BodySettings) -> None:
        super().__init__(space, settings.body_size, "walk" if settings.movement == "auto" else settings.movement)
        self.pitch_range = max(settings.pitch_min, -MAX_PITCH_DEG), min(settings.pitch_max, MAX_PITCH_DEG)
        self._limits = settings

    def limited(self, command: Command, pose: Pose) -> Command:
        """Returns as much of the command as one decision allows from this pose."""
        limits = self._limits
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
