"""Turns a place to go to, or to look at, into one decision's command."""

import math
from dataclasses import replace

import numpy as np

from simyard.spatial.pose import Pose, heading_to, wrapped
from simyard.twin.agents.navigation.voxel_map import Walkable
from simyard.twin.language.command import Command

# Low enough to see the floor a stride and a half ahead, and high enough for what hangs on a wall.
WALKING_PITCH_DEG = -17.0
LOWEST_PITCH_DEG, HIGHEST_PITCH_DEG = -58.0, 60.0
FACING_DEG = 10.0  # within this of where it wants to look, it is looking there
LOOK_AHEAD_SPOTS = 30


def walk(pose: Pose, path: np.ndarray, walkable: Walkable, stride_m: float) -> Command:
    """Makes one stride toward the farthest spot of the path that it can go straight to."""
    ahead = path[1 : LOOK_AHEAD_SPOTS + 1]
    spot = next((place for place in ahead[::-1] if walkable.is_straight(path[0], place)), path[min(2, len(path) - 1)])
    distance = min(math.dist(pose.feet[:2], spot[:2]), stride_m)
    return replace(walking_gaze(pose, heading_to(pose.feet, tuple(spot))), distance=round(distance, 2))


def walking_gaze(pose: Pose, heading_deg: float) -> Command:
    """Turns to the heading, with the gaze that it walks with."""
    turn = wrapped(heading_deg - pose.yaw)
    return Command(yaw_delta=round(turn, 1), pitch_delta=round(WALKING_PITCH_DEG - pose.pitch, 1))


def face(pose: Pose, eye_height: float, point: np.ndarray) -> Command | None:
    """Turns towards the point. Returns None once it looks at it."""
    x, y, z = point - pose.feet - (0, 0, eye_height)
    pitch = min(max(math.degrees(math.atan2(z, math.hypot(x, y))), LOWEST_PITCH_DEG), HIGHEST_PITCH_DEG)
    turn = wrapped(math.degrees(math.atan2(y, x)) - pose.yaw)
    tilt = pitch - pose.pitch
    if max(abs(turn), abs(tilt)) <= FACING_DEG:
        return None
    return Command(yaw_delta=round(turn, 1), pitch_delta=round(tilt, 1))
