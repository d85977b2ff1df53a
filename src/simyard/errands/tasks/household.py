"""Fills a house with residents and things, for an errand to be drawn in."""

import math
from collections import deque
from random import Random

from simyard.errands.house.house import House
from simyard.errands.house.model import Place, Slot
from simyard.errands.names import COLOURS, POSSESSIVES, THINGS, Thing
from simyard.errands.rules.geometry import Geometry
from simyard.errands.rules.memory import look_round
from simyard.errands.rules.state import Resident, State, Stop
from simyard.spatial.pose import Pose

STOPS = 3  # in a routine, each in another room
START_APART_M = 1.2
START_PITCH_DEG = -15.0
DOOR_OPEN_CHANCE = 0.6
THINGS_IN_USE = 2
LOOKED_ROUND_S = -600  # when the residents last made their rounds


class Household:
    """A state that is being made."""

    def __init__(self, house: House, residents: int, rng: Random) -> None:
        self.house = house
        self.rng = rng
        agent, *starts = self._starts(1 + residents)
        names = rng.sample(list(POSSESSIVES), residents)
        shirts = rng.sample(COLOURS, residents)
        people = [
            Resident(name, shirt, self._routine(), spot, Pose(*house.spots[spot]))
            for name, shirt, spot in zip(names, shirts, starts, strict=True)
        ]
        pose = Pose(*house.spots[agent], rng.randrange(-165, 181, 15), START_PITCH_DEG)
        opened = {door for door in house.doors if rng.random() < DOOR_OPEN_CHANCE}
        self.state = State(pose, people, {}, opened, Random(rng.random()), time_s=LOOKED_ROUND_S)

    def unused_things(self) -> list[Thing]:
        return [thing for thing in THINGS if thing not in self.state.locations]

    def places_with_room(self) -> list[Place]:
        places = (place for place in self.house.places if place.name not in self.state.kept_free)
        return [place for place in places if self.state.free_slots(place)]

    def put(self, thing: Thing, shut_away_chance: float) -> Slot:
        """Puts a thing in a free slot: inside something with this chance, as long as there is room."""
        is_inside = self.rng.random() < shut_away_chance
        places = self.places_with_room()
        place = self.rng.choice([place for place in places if bool(place.opener) == is_inside] or places)
        slot = self.state.locations[thing] = self.rng.choice(self.state.free_slots(place))
        return slot

    def settle(self, geometry: Geometry, others: list[Thing]) -> None:
        """Adds the things that no errand is about, and lets each resident see what shows from their stops."""
        state = self.state
        carried = dict(zip(others[:THINGS_IN_USE], (resident.name for resident in state.residents), strict=False))
        state.in_use = frozenset(carried)
        state.locations.update(carried)
        for thing in others[len(carried) :]:
            if len(self.places_with_room()) > 1:
                self.put(thing, shut_away_chance=0.3)
        for resident in state.residents:
            start = resident.pose
            for stop in resident.routine:
                resident.pose = Pose(*self.house.spots[stop.spot])
                look_round(state, geometry, resident)
            resident.pose = start

    def _starts(self, count: int) -> list[int]:
        spots = self.house.spots
        starts: list[int] = []
        while len(starts) < count:
            spot = self.rng.randrange(len(spots))
            is_apart = all(math.dist(spots[spot], spots[other]) > START_APART_M for other in starts)
            if is_apart and not self.house.door_at[spot]:
                starts.append(spot)
        return starts

    def _routine(self) -> deque[Stop]:
        tops = [place for place in self.house.places if not place.opener]
        self.rng.shuffle(tops)
        one_a_room = list({place.name.room: place for place in tops}.values())
        return deque(Stop(place, int(place.slots[0].stands[0])) for place in one_a_room[:STOPS])
