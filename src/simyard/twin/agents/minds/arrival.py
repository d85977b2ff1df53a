"""Judges by depth alone how far off the thing in the middle of the view is."""

import math

import numpy as np

from simyard.embodied.camera import CameraConfig
from simyard.twin.agents.minds.base import Percept
from simyard.twin.agents.minds.pointing import rays
from simyard.twin.config import BodySettings

MIDDLE = (0.4, 0.6)  # shares of the picture's width
NEAREST_PERCENT = 5  # so that a few stray pixels do not count as the thing


def distance_ahead_m(seen: Percept, body: BodySettings, camera: CameraConfig) -> float:
    """Measures on the plan how far off the nearest thing is that is neither floor nor above the eyes.

    It may be infinite.
    """
    first, last = (round(share * camera.width) for share in MIDDLE)
    depth = seen.depth[:, first:last]
    rows, columns = np.nonzero(np.isfinite(depth))
    places = rays(columns + first + 0.5, rows + 0.5, seen.pose.pitch, camera) * depth[rows, columns, None]
    things = places[(places[:, 2] > body.step_height - body.eye_height) & (places[:, 2] <= 0)]
    return float(np.percentile(np.hypot(things[:, 0], things[:, 1]), NEAREST_PERCENT)) if len(things) else math.inf
