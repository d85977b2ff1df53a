"""All that changes during an errand."""

from collections import deque
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from simyard.errands.house.model import Opener, Place, Slot
from simyard.errands.names import AGENT, Colour, PlaceName, Thing
from simyard.spatial.pose import Pose

Location = Slot | str  # or the name of who holds it


class Sighting(NamedTuple):
    """Where a resident believes a thing to be, and why."""

    location: Location
    time_s: int  # when it was seen there
    told_by: str | None = None


class Stop(NamedTuple):
    """A place in a routine, and the spot from which it is used."""

    place: Place
    spot: int


@dataclass(eq=False)
class Resident:
    name: str
    shirt: Colour
    routine: deque[Stop]  # the first is where they are, or are going
    spot: int
    pose: Pose
    memory: dict[Thing, Sighting] = field(default_factory=dict)
    own: Thing | None = None
    stays_until_s: int = 0
    is_at_stop: bool = False
    last_stop: Stop | None = None


@dataclass(eq=False)
class State:
    """A thing has one location, so it can be neither doubled nor lost."""

    pose: Pose  # the agent's
    residents: list[Resident]
    locations: dict[Thing, Location]
    opened: set[Opener]
    rng: Random  # for what residents choose
    in_use: frozenset[Thing] = frozenset()  # the things that residents carry about
    kept_free: frozenset[PlaceName] = frozenset()  # where they put nothing, since the errand needs the room
    time_s: int = 0  # a step takes a second

    @property
    def carried(self) -> Thing | None:
        return next(iter(self.held_by(AGENT)), None)

    def held_by(self, name: str) -> list[Thing]:
        return [thing for thing, location in self.locations.items() if location == name]

    def free_slots(self, place: Place) -> list[Slot]:
        return [slot for slot in place.slots if slot not in self.locations.values()]

    def is_shut_away(self, location: Location) -> bool:
        opener = location.place.opener if isinstance(location, Slot) else None
        return opener is not None and opener not in self.opened

    def resident(self, name: str) -> Resident:
        return next(resident for resident in self.residents if resident.name == name)

    def pose_of(self, name: str) -> Pose:
        return self.pose if name == AGENT else self.resident(name).pose
