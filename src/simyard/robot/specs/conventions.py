"""The settings that say where a policy's conventions differ from the benchmark's."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, field_validator

from simyard.config.settings import Settings, any_case

Flip = Annotated[Literal["as_is", "rotate_180", "flip_vertical", "flip_horizontal"], any_case]
Factor = Annotated[float, Field(ge=-1e6, le=1e6)]

STATE_SETTINGS = frozenset({"state", "state_origin", "state_fingers", "quaternion", "state_rotation"})
ARM_SETTINGS = frozenset({"action_rotation", "action_scale", "move_scale", "turn_scale"})


class Conventions(Settings):
    """How observations are changed on their way to a policy, and actions on their way back.

    An `undo_` value is for a policy whose own code makes that change, though its model was not trained with it.
    """

    image: Flip = "as_is"
    front_image: Flip = "as_is"  # on top of `image`
    wrist_image: Flip = "as_is"
    channels: Annotated[Literal["rgb", "bgr"], any_case] = "rgb"
    cameras: Annotated[Literal["as_is", "swapped"], any_case] = "as_is"
    gripper: Annotated[Literal["as_is", "inverted", "zero_closes", "zero_opens"], any_case] = "as_is"
    state: Annotated[Literal["readings", "controller", "undo_controller"], any_case] = "readings"
    state_origin: Annotated[Literal["world", "base", "undo_base"], any_case] = "world"
    state_fingers: Annotated[Literal["as_is", "negated"], any_case] = "as_is"
    quaternion: Annotated[Literal["xyzw", "wxyz", "undo_wxyz", "conjugate"], any_case] = "xyzw"
    state_rotation: Annotated[Literal["axis_angle", "shortest", "negated", "euler", "undo_euler"], any_case] = (
        "axis_angle"
    )
    action_rotation: Annotated[Literal["as_is", "inverted", "yaw_first"], any_case] = "as_is"
    action_scale: Factor = 1.0
    move_scale: Factor = 1.0  # on top of `action_scale`
    turn_scale: Factor = 1.0

    @field_validator("action_scale", "move_scale", "turn_scale")
    @classmethod
    def _moves_the_arm(cls, factor: float) -> float:
        if not factor:
            raise ValueError("a scale of 0 would keep the arm still")
        return factor

    @property
    def changed(self) -> dict[str, str | float]:
        """The settings that are not at their defaults."""
        return self.model_dump(exclude_defaults=True)


def as_flags(settings: Mapping[str, str | float]) -> str:
    """Writes settings as they are typed on the command line."""
    values = {name: value if isinstance(value, str) else f"{value:g}" for name, value in settings.items()}
    return " ".join(f"--convention {name}={value}" for name, value in values.items())
