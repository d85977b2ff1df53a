"""Coloured balls that show a goal's points, so that the goal can be named with no coordinates.

They are figures, numbered after the agents': drawn, but not solid.
"""

import numpy as np

from simyard.embodied.figure import painted
from simyard.scenes.geometry import shapes
from simyard.scenes.model import Mesh
from simyard.spatial.pose import Pose
from simyard.twin.config import GoalConfig
from simyard.twin.sensors.marker_colours import MARKER_COLOURS

# Shares of the eye height. A ball that floats this high stays in a level view until it is a step away.
RADIUS_SHARE = 0.1
HEIGHT_SHARE = 0.75


def marker_meshes(eye_height: float) -> list[Mesh]:
    """Builds a ball of each colour, sized for a body with eyes this high."""
    ball = shapes.sphere(RADIUS_SHARE * eye_height, 24)
    return [painted(ball, np.full((len(ball.triangles), 3, 3), colour)) for colour in MARKER_COLOURS.values()]


def marker_poses(goal: GoalConfig | None, agent_count: int) -> dict[int, Pose]:
    """Places a goal's markers, by their figures' numbers."""
    points = goal.points if goal and goal.markers else []
    return {agent_count + stop: Pose(*point) for stop, point in enumerate(points)}
