"""Makes a building from a seed.

Stored runs replay in these buildings, so any change to what is drawn, or in which order, breaks them; a test pins it.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from simyard.errors import SimyardError, did_you_mean
from simyard.scenes.generate.borrowed_model import BorrowedModel, Credit
from simyard.scenes.generate.catalogue import PORTABLE
from simyard.scenes.generate.furnishing.arrangements import Arrangement, PlacedThing, arrange, window
from simyard.scenes.generate.furnishing.borrowed import ADDED, Furniture, arrange_borrowed
from simyard.scenes.generate.furnishing.furnisher import Furnisher
from simyard.scenes.generate.plan.circulation import Circulation, plan_circulation
from simyard.scenes.generate.plan.doors import EXIT_WIDTHS_M, doors_on_loops
from simyard.scenes.generate.plan.floor_plan import FloorPlan, PlannedRoom, draw_plan
from simyard.scenes.generate.plan.geometry import NoFit
from simyard.scenes.generate.plan.room_types import KINDS, LARGE, BuildingKind, choose_rooms

MIN_ROOMS, MAX_ROOMS, MAX_STOREYS = 3, 12, 3
MAX_OF_A_KIND = 4
MAX_PLANS, DOOR_TRIES = 200, 4
PLANS_WANTING_A_LOOP = 3  # after so many, one with a single way to each room will do
CROWDED_PLANS = 4  # after so many that cannot hold the portable things, every room is made large
PLANS_WANTING_ALL = 20  # after so many, other people's furniture that is too large for its room is left out
EXTRA_CHANCE = 0.75
WALL_PER_WINDOW_M = 7


class _Crowded(NoFit):
    """No room has space for one of the portable things."""


@dataclass(frozen=True)
class GeneratedBuilding:
    """A furnished floor plan. The looks of its walls and floors are drawn from the seed when it is written."""

    seed: int
    kind: BuildingKind
    plan: FloorPlan
    circulation: Circulation
    items: dict[PlannedRoom, list[PlacedThing]]

    @property
    def thing_count(self) -> int:
        """How many things it holds of the kinds in the catalogue, or from other people's furniture."""
        return sum(item.is_goal for items in self.items.values() for item in items)

    @property
    def credits(self) -> dict[Credit, list[str]]:
        """The other people's models in it, each with the category of every copy."""
        credits: dict[Credit, list[str]] = {}
        for items in self.items.values():
            for item in items:
                if isinstance(item.model, BorrowedModel):
                    credits.setdefault(item.model.credit, []).append(item.name)
        return dict(sorted(credits.items()))


@dataclass(frozen=True)
class _Supply:
    """Makes arrangements by name. `added` has more extras, by room. One that `insists` leaves out nothing needed."""

    arrange: Callable[[str, random.Random, BuildingKind], Arrangement | None]
    added: dict[str, tuple[str, ...]]
    insists: bool = True


def generate_building(
    seed: int,
    kind: str | None = None,
    storeys: int | None = None,
    rooms: int | None = None,
    furniture: Furniture | None = None,
) -> GeneratedBuilding:
    """Makes a building. What is not given is drawn from the seed. Halls and landings count as rooms.

    With `furniture`, every thing in it comes from there.
    """
    if seed < 0:
        raise SimyardError(f"the seed is {seed}; it must be 0 or more")
    rng = random.Random(f"building {seed}")
    # Drawn once and before all else, so that giving up on a floor plan cannot bias them.
    exit_width = rng.choice(EXIT_WIDTHS_M)
    portables = draw_portables(rng)
    chosen_kind = _kind(rng, kind)
    types = choose_rooms(rng, chosen_kind, *_size(rng, storeys, rooms))
    names = [room_type.name for storey in types for room_type in storey]
    wanted = [(thing, rng.sample(names, len(names))) for thing in portables]
    supply = _Supply(partial(arrange_borrowed, furniture, seed), ADDED) if furniture else _Supply(arrange, {})
    crowded = 0
    for attempt in range(MAX_PLANS):
        if furniture and attempt == PLANS_WANTING_ALL:
            supply = replace(supply, insists=False)
        try:
            plan = draw_plan(rng, types)
            circulation = _circulation(rng, plan, exit_width)
            if attempt < PLANS_WANTING_A_LOOP and not doors_on_loops(circulation.doors):
                continue
            items = _furnish(rng, chosen_kind, plan, circulation, wanted, supply)
            return GeneratedBuilding(seed, chosen_kind, plan, circulation, items)
        except _Crowded:
            crowded += 1
            if crowded == CROWDED_PLANS:
                types = [[replace(room_type, sides_m=LARGE) for room_type in storey] for storey in types]
        except NoFit:
            continue
    raise SimyardError(f"seed {seed} gives no building of this size; try another seed")


def draw_portables(rng: random.Random) -> list[str]:
    """Draws the portable things: each kind with a chance of one half, and then from one to four of it."""
    return [thing for thing in PORTABLE if rng.random() < 0.5 for _ in range(rng.randint(1, MAX_OF_A_KIND))]


def _kind(rng: random.Random, wanted: str | None) -> BuildingKind:
    drawn = rng.choice(KINDS)
    if wanted is None:
        return drawn
    for kind in KINDS:
        if kind == wanted.strip().lower():
            return kind
    raise SimyardError(f"there is no kind of building called {wanted!r}; {did_you_mean(wanted, KINDS)}")


def _size(rng: random.Random, storeys: int | None, rooms: int | None) -> tuple[int, int]:
    if storeys is not None and not 1 <= storeys <= MAX_STOREYS:
        raise SimyardError(f"a building has 1 to {MAX_STOREYS} storeys, not {storeys}")
    if rooms is not None and not MIN_ROOMS <= rooms <= MAX_ROOMS:
        raise SimyardError(f"a building has {MIN_ROOMS} to {MAX_ROOMS} rooms, not {rooms}")
    rooms = rooms or rng.randint(max(MIN_ROOMS, 3 * (storeys or 1)), MAX_ROOMS)
    storeys = storeys or rng.randint(1, min(rooms // 3, MAX_STOREYS))
    if rooms < 2 * storeys:
        raise SimyardError(f"{storeys} storeys need at least {2 * storeys} rooms, a hall and one more on each")
    return storeys, rooms


def _circulation(rng: random.Random, plan: FloorPlan, exit_width: float) -> Circulation:
    for _ in range(DOOR_TRIES):
        with suppress(NoFit):
            return plan_circulation(rng, plan, exit_width)
    raise NoFit


def _furnish(
    rng: random.Random,
    kind: BuildingKind,
    plan: FloorPlan,
    circulation: Circulation,
    wanted: list[tuple[str, list[str]]],
    supply: _Supply,
) -> dict[PlannedRoom, list[PlacedThing]]:
    """Furnishes every room.

    `wanted` has each portable thing with the rooms to try. They go in before the extras, while there is space.
    """
    furnishers = {room.type.name: Furnisher(plan, room, circulation.spaces[room]) for room in plan.rooms}
    window_look = rng.getrandbits(32)
    for furnisher in furnishers.values():
        room = furnisher.room
        for name in room.type.needs:
            drawn = (supply.arrange(name, rng, kind) for _ in range(3))
            if not any(group is None or furnisher.place(rng, group) for group in drawn) and supply.insists:
                raise NoFit
        for _ in range(round(room.outline.length / WALL_PER_WINDOW_M)):
            furnisher.place(rng, window(rng, window_look, has_curtains=kind == "home" and not room.type.is_tiled))
    for thing, room_names in wanted:
        arrangement = supply.arrange(thing, rng, kind)
        if arrangement and not any(furnishers[name].place(rng, arrangement) for name in room_names):
            raise _Crowded
    for furnisher in furnishers.values():
        for name in (*furnisher.room.type.extras, *supply.added.get(furnisher.room.type.name, ())):
            if rng.random() < EXTRA_CHANCE and (extra := supply.arrange(name, rng, kind)):
                furnisher.place(rng, extra)
    return {furnisher.room: furnisher.items for furnisher in furnishers.values()}
