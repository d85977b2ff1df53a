"""The dimensions of a body, which is an upright cylinder."""

from dataclasses import dataclass

MIN_RADIUS_M = 0.05
CROWN_ABOVE_EYES_M = 0.1


@dataclass(frozen=True)
class BodySize:
    """A body's dimensions, in metres."""

    wall_clearance: float  # from its axis
    eye_height: float
    step_height: float  # the highest step that it can climb
    max_slope: float = 1.02  # rise over run: 45 degrees, and a little for rounding

    @property
    def radius(self) -> float:
        return float(max(self.wall_clearance, MIN_RADIUS_M))

    @property
    def height(self) -> float:
        return self.eye_height + CROWN_ABOVE_EYES_M
