"""The names of the things, the places and the people of every errand."""

from typing import Literal, NamedTuple, get_args

Kind = Literal["mug", "bottle", "book", "bowl", "ball"]
Colour = Literal["red", "yellow", "green", "blue", "purple"]
KINDS: tuple[Kind, ...] = get_args(Kind)
COLOURS: tuple[Colour, ...] = get_args(Colour)
PAINTS: dict[Colour, str] = {
    "red": "#d8231f",
    "yellow": "#f2cf13",
    "green": "#1fa83c",
    "blue": "#1c5fe0",
    "purple": "#8d2fd0",
}
POSSESSIVES = {"Maya": "her", "Noah": "his", "Elena": "her", "Samir": "his", "Jun": "their", "Amara": "her"}
MAX_RESIDENTS = len(COLOURS)  # each has a shirt of another colour
AGENT = "agent"  # in place of a resident's name, for who holds a thing or speaks


class Thing(NamedTuple):
    """A small thing that can be carried. No house has two alike."""

    colour: Colour
    kind: Kind

    def __str__(self) -> str:
        return f"{self.colour} {self.kind}"


class PlaceName(NamedTuple):
    """Where a thing lies, as a person says it. A room's two nightstands have one name."""

    preposition: Literal["on", "in"]
    furniture: str
    room: str

    def __str__(self) -> str:
        return f"{self.preposition} the {self.furniture} in the {self.room}"


THINGS = tuple(Thing(colour, kind) for kind in KINDS for colour in COLOURS)
