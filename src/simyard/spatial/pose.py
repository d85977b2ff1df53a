"""Where an agent is. Metres and degrees; Z is up, yaw 0 faces +X and grows towards +Y, pitch grows upwards."""

import math
from dataclasses import dataclass

from pydantic import with_config

from simyard.runs.format import RecordModel

Point = tuple[float, float, float]


@with_config(RecordModel.model_config)
@dataclass(frozen=True)
class Pose:
    """The position of a body's feet, its heading and its gaze."""

    x: float
    y: float
    z: float
    yaw: float = 0.0
    pitch: float = 0.0

    @property
    def feet(self) -> Point:
        return self.x, self.y, self.z


def wrapped(angle_deg: float) -> float:
    """Returns the same direction, above -180 and up to 180."""
    return angle_deg if -180 < angle_deg <= 180 else 180 - (180 - angle_deg) % 360


def heading_to(start: Point, end: Point) -> float:
    """Returns the yaw that faces `end` from `start`."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
