"""How far an agent's depth, pose and motion are from the truth. docs/twin/agents.md gives the sources."""

from typing import Any

from pydantic import Field, model_validator

from simyard.config.settings import Settings

SHORTHANDS: dict[str, dict[str, float]] = {
    "none": {},
    "typical": {
        # Habitat's Redwood model: a disparity of 35.13 / depth, with noise of 0.028 and then rounded to eighths.
        "depth_error_m": 0.0013,
        "depth_dropout": 0.01,
        "pose_error_m": 0.02,
        "pose_error_deg": 0.5,
        # PyRobot's LoCoBot with its proportional controller, halved as in Habitat's PointNav challenge.
        "move_error_m": 0.06,
        "move_error_deg": 4.6,
        "turn_error_deg": 3.7,
    },
}


class NoiseConfig(Settings):
    """The `agents.noise` section. Each error and drift is a standard deviation."""

    depth_error_m: float = Field(0, ge=0, le=1)  # at 1 m; it grows with the square of the depth
    depth_dropout: float = Field(0, ge=0, le=1)  # the share of pixels that read nothing
    pose_error_m: float = Field(0, ge=0, le=100)  # in x and in y, new at each decision
    pose_error_deg: float = Field(0, ge=0, le=180)
    pose_drift_m: float = Field(0, ge=0, le=100)  # after walking 1 m; it grows with the root of the distance
    pose_drift_deg: float = Field(0, ge=0, le=180)
    move_error_m: float = Field(0, ge=0, le=1)  # along a move, and across it
    move_error_deg: float = Field(0, ge=0, le=45)  # how far a move turns the body
    turn_error_deg: float = Field(0, ge=0, le=45)

    @model_validator(mode="before")
    @classmethod
    def _is_a_section(cls, data: Any) -> Any:
        data = spelled_out(data)
        if not isinstance(data, dict | NoiseConfig):
            raise ValueError(f"expected {' or '.join(SHORTHANDS)}, or a section with keys such as depth_error_m")
        return data

    @property
    def in_depth(self) -> bool:
        return bool(self.depth_error_m or self.depth_dropout)

    @property
    def in_pose(self) -> bool:
        return bool(self.pose_error_m or self.pose_error_deg or self.pose_drift_m or self.pose_drift_deg)

    @property
    def in_motion(self) -> bool:
        return bool(self.move_error_m or self.move_error_deg or self.turn_error_deg)


def spelled_out(noise: object) -> object:
    """Returns the keys that a shorthand stands for. Anything else is returned as it is."""
    name = noise.strip().lower() if isinstance(noise, str) else ""
    return dict(SHORTHANDS[name]) if name in SHORTHANDS else noise
