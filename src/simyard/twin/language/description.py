"""A thing that a goal picks out by its colour, its neighbour or its room."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from simyard.config.settings import Settings
from simyard.twin.language.colours import Colour


def _colour_word(value: object) -> object:
    return value.strip().lower().replace("gray", "grey") if isinstance(value, str) else value


class Description(Settings):
    """Means every thing of a name that has all that is set here."""

    thing: str = Field(min_length=1, max_length=200)
    colour: Annotated[Colour | None, BeforeValidator(_colour_word)] = None
    near: str | None = Field(None, min_length=1, max_length=200)  # another thing
    near_m: float = Field(1.0, gt=0, le=10)  # the widest gap between the two
    room: str | None = Field(None, min_length=1, max_length=200)

    def __str__(self) -> str:
        near = self.near and f"by the {_bare(self.near)}"
        room = self.room and f"in the {_bare(self.room)}"
        return " ".join(filter(None, [self.colour, _bare(self.thing), near, room]))


def _bare(name: str) -> str:
    return " ".join(name.split()).removeprefix("the ")
