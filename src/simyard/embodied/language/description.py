"""A thing that a goal picks out by its colour, its neighbour or its room."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from simyard.config.settings import Settings
from simyard.embodied.language.colours import Colour

NEAR_M = 1.0


def _colour_word(value: object) -> object:
    return value.strip().lower().replace("gray", "grey") if isinstance(value, str) else value


class Description(Settings):
    """Means every thing of a name that has all that is set here."""

    thing: str = Field(min_length=1, max_length=200)
    colour: Annotated[Colour | None, BeforeValidator(_colour_word)] = None
    near: str | None = Field(None, min_length=1, max_length=200)  # another thing
    near_m: float = Field(NEAR_M, gt=0, le=10)  # the widest gap between the two
    room: str | None = Field(None, min_length=1, max_length=200)

    @model_validator(mode="after")
    def _gap_has_a_neighbour(self) -> Self:
        if self.near_m != NEAR_M and not self.near:
            raise ValueError("near_m is the gap to the thing in `near`; how close the agent must get is within_m")
        return self

    def __str__(self) -> str:
        near = self.near and f"by the {_bare(self.near)}"
        room = self.room and f"in the {_bare(self.room)}"
        return " ".join(filter(None, [self.colour, _bare(self.thing), near, room]))


def _bare(name: str) -> str:
    return " ".join(name.split()).removeprefix("the ")
