"""What the agent is asked to do."""

from dataclasses import dataclass

from simyard.errands.names import POSSESSIVES, Colour, Kind, PlaceName


@dataclass(frozen=True)
class Order:
    """One thing to take somewhere. It holds what its sentences say, and no more."""

    kind: Kind
    colour: Colour | None  # None for "her mug"
    to: PlaceName | str  # or a resident's name
    shirt: Colour | None = None  # of that resident
    left_at: PlaceName | None = None  # where they believe it to be

    def __str__(self) -> str:
        if isinstance(self.to, PlaceName):
            return f"Put the {self.colour} {self.kind} {self.to}."
        which = f"the {self.colour}" if self.colour else POSSESSIVES[self.to]
        left = f" {self.to} left it {self.left_at}." if self.left_at else ""
        return f"Bring {self.to} {which} {self.kind}.{left} {self.to} is wearing a {self.shirt} shirt."


def in_words(orders: tuple[Order, ...]) -> str:
    return " ".join(map(str, orders))
