"""The `audit` section of a twin config."""

from pydantic import Field

from simyard.config.settings import Settings


class AuditSettings(Settings):
    """What an audit takes for a fault, and the wheelchair that it tries. The defaults are no country's code."""

    max_exit_distance_m: float = Field(45.0, gt=0, le=10_000)
    min_door_width_m: float = Field(0.8, gt=0, le=10)
    wheelchair_width_m: float = Field(0.8, ge=0.3, le=3)
    max_step_m: float = Field(0.02, ge=0.01, le=0.3)
    max_ramp_slope: float = Field(1 / 12, gt=0, le=1)  # rise over run
    sign_distance_m: float = Field(30.0, gt=0, le=1000)
    min_sign_share: float = Field(0.5, ge=0, le=1)  # of a room's floor, from which an exit sign must show
