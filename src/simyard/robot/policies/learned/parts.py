"""What the learned policy can see: loose objects, and the parts of fixtures that move or hold something."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np


class Part(IntEnum):
    """The classes of the vision network."""

    NOTHING = 0
    BOWL = auto()
    PLATE = auto()
    COOKIES = auto()
    RAMEKIN = auto()
    ALPHABET_SOUP = auto()
    CREAM_CHEESE = auto()
    SALAD_DRESSING = auto()
    BBQ_SAUCE = auto()
    KETCHUP = auto()
    TOMATO_SAUCE = auto()
    BUTTER = auto()
    MILK = auto()
    CHOCOLATE_PUDDING = auto()
    ORANGE_JUICE = auto()
    BASKET = auto()
    WINE_BOTTLE = auto()
    MOKA_POT = auto()
    FRYING_PAN = auto()
    WHITE_MUG = auto()
    YELLOW_MUG = auto()
    RED_MUG = auto()
    BOOK = auto()
    CADDY = auto()
    CABINET = auto()
    TOP_DRAWER = auto()
    MIDDLE_DRAWER = auto()
    BOTTOM_DRAWER = auto()
    STOVE = auto()
    KNOB = auto()
    RACK = auto()
    MICROWAVE = auto()
    DOOR = auto()

    @property
    def is_loose(self) -> bool:
        return Part.NOTHING < self < Part.CADDY

    @property
    def has_a_front(self) -> bool:
        """False for what looks the same after half a turn, whose heading is known only up to its sign."""
        is_fixture = self >= Part.CADDY and self not in (Part.STOVE, Part.KNOB)
        return is_fixture or Part.MOKA_POT <= self <= Part.RED_MUG

    @property
    def is_round(self) -> bool:
        """True for what has no heading that matters while it stands."""
        return self in _ROUND

    @property
    def half(self) -> tuple[float, float, float]:
        """Half its size in metres: along its heading, across, and up."""
        return _HALVES[self]

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


DRAWERS = (Part.TOP_DRAWER, Part.MIDDLE_DRAWER, Part.BOTTOM_DRAWER)
DRAWER_MIDDLE_M, DRAWER_TRAVEL_M = 0.1, 0.16  # behind its handle, and from shut to wide open
_ROUND = (
    Part.BOWL,
    Part.PLATE,
    Part.RAMEKIN,
    Part.ALPHABET_SOUP,
    Part.TOMATO_SAUCE,
    Part.BASKET,
    Part.WINE_BOTTLE,
    Part.STOVE,
)
_HALVES = {
    Part.NOTHING: (0.0, 0.0, 0.0),
    Part.BOWL: (0.054, 0.054, 0.025),
    Part.PLATE: (0.069, 0.069, 0.009),
    Part.COOKIES: (0.041, 0.031, 0.009),
    Part.RAMEKIN: (0.045, 0.045, 0.021),
    Part.ALPHABET_SOUP: (0.031, 0.031, 0.038),
    Part.CREAM_CHEESE: (0.041, 0.021, 0.009),
    Part.SALAD_DRESSING: (0.026, 0.018, 0.073),
    Part.BBQ_SAUCE: (0.023, 0.015, 0.054),
    Part.KETCHUP: (0.028, 0.018, 0.072),
    Part.TOMATO_SAUCE: (0.031, 0.031, 0.038),
    Part.BUTTER: (0.038, 0.02, 0.009),
    Part.MILK: (0.026, 0.026, 0.066),
    Part.CHOCOLATE_PUDDING: (0.04, 0.023, 0.013),
    Part.ORANGE_JUICE: (0.026, 0.026, 0.066),
    Part.BASKET: (0.082, 0.082, 0.07),
    Part.WINE_BOTTLE: (0.022, 0.022, 0.079),
    Part.MOKA_POT: (0.036, 0.036, 0.076),
    Part.FRYING_PAN: (0.1, 0.1, 0.02),
    Part.WHITE_MUG: (0.048, 0.048, 0.053),
    Part.YELLOW_MUG: (0.052, 0.052, 0.052),
    Part.RED_MUG: (0.046, 0.046, 0.066),
    Part.BOOK: (0.055, 0.015, 0.068),
    Part.CADDY: (0.076, 0.217, 0.084),
    Part.CABINET: (0.095, 0.127, 0.112),
    Part.TOP_DRAWER: (0.01, 0.044, 0.034),
    Part.MIDDLE_DRAWER: (0.01, 0.044, 0.034),
    Part.BOTTOM_DRAWER: (0.01, 0.044, 0.034),
    Part.STOVE: (0.095, 0.095, 0.015),
    Part.KNOB: (0.047, 0.047, 0.025),
    Part.RACK: (0.125, 0.134, 0.16),
    Part.MICROWAVE: (0.111, 0.173, 0.103),
    Part.DOOR: (0.012, 0.13, 0.092),
}


@dataclass(eq=False)
class Thing:
    """One part, and where it is in the world's frame."""

    part: Part
    position: np.ndarray  # of its middle, or of a drawer's handle
    heading: float = 0.0  # radians from +x: to its handle, along its length, or out of a fixture's front
    state: float = 0.0  # from 0 to 1: how far it is open or turned on, or has toppled

    @property
    def is_toppled(self) -> bool:
        return self.part.is_loose and self.state > 0.6

    @property
    def half(self) -> tuple[float, float, float]:
        """Half its size as it stands or lies now."""
        along, across, up = self.part.half
        return (up, along, across) if self.is_toppled else (along, across, up)

    @property
    def forward(self) -> np.ndarray:
        return np.array([np.cos(self.heading), np.sin(self.heading), 0])
