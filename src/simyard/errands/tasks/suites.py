"""Draws the errands of the three suites. A suite and a number give the same errand every time."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from simyard.errands.names import PlaceName, Thing
from simyard.errands.rules.geometry import Geometry
from simyard.errands.rules.state import Sighting, State
from simyard.errands.tasks.household import Household
from simyard.errands.tasks.request import Order

OTHER_THINGS = 5
MOVED_S = -180  # when a thing was moved behind its owner's back


@dataclass(frozen=True)
class Errand:
    """An errand's first state, what the agent is told, and where each thing must really end up."""

    state: State
    orders: tuple[Order, ...]
    destinations: dict[Thing, PlaceName | str]


def draw_errand(suite: str, number: int, residents: int, geometry: Geometry) -> Errand:
    """Draws an errand in the geometry's house."""
    household = Household(geometry.house, residents, Random(f"errand {suite} {number}"))
    errand = _SUITES[suite](household, geometry, number)
    errand.state.time_s = 0
    return errand


def _fetch(household: Household, geometry: Geometry, number: int) -> Errand:
    """A named thing, with another of its kind and another of its colour in the house."""
    rng = household.rng
    asker = household.state.residents[0]
    thing = rng.choice(household.unused_things())
    household.put(thing, shut_away_chance=0.4)
    household.put(rng.choice([other for other in household.unused_things() if other.kind == thing.kind]), 0.4)
    household.put(rng.choice([other for other in household.unused_things() if other.colour == thing.colour]), 0.4)
    _settle(household, geometry)
    return Errand(household.state, (Order(thing.kind, thing.colour, asker.name, asker.shirt),), {thing: asker.name})


def _tidy(household: Household, geometry: Geometry, number: int) -> Errand:
    """Two or three things that lie about, each with a place of its own to go to."""
    rng = household.rng
    things = rng.sample(household.unused_things(), rng.choice((2, 3)))
    names = rng.sample(sorted({place.name for place in household.house.places}), len(things))
    household.state.kept_free = frozenset(names)
    for thing in things:
        household.put(thing, shut_away_chance=0.0)
    _settle(household, geometry)
    orders = tuple(Order(thing.kind, thing.colour, name) for thing, name in zip(things, names, strict=True))
    return Errand(household.state, orders, dict(zip(things, names, strict=True)))


def _ask(household: Household, geometry: Geometry, number: int) -> Errand:
    return (_moved if number % 2 else _ambiguous)(household, geometry)


def _ambiguous(household: Household, geometry: Geometry) -> Errand:
    """One of three things of a kind. Only its owner knows which, and remembers putting it down."""
    rng = household.rng
    state = household.state
    owner = state.residents[0]
    kind = rng.choice(household.unused_things()).kind
    things = rng.sample([thing for thing in household.unused_things() if thing.kind == kind], 3)
    for thing in things:
        household.put(thing, shut_away_chance=0.4)
    owner.own = things[0]
    owner.memory[owner.own] = Sighting(state.locations[owner.own], state.time_s)
    _settle(household, geometry, not_of_kind=kind)
    return Errand(state, (Order(kind, None, owner.name, owner.shirt),), {owner.own: owner.name})


def _moved(household: Household, geometry: Geometry) -> Errand:
    """A thing that another resident has shut away since its owner left it."""
    state = household.state
    owner, mover = state.residents[:2]
    thing = owner.own = household.rng.choice(household.unused_things())
    left_at = household.put(thing, shut_away_chance=0.0)
    owner.memory[thing] = Sighting(left_at, state.time_s)
    _settle(household, geometry)
    state.kept_free = frozenset([left_at.place.name])
    mover.memory[thing] = Sighting(household.put(thing, shut_away_chance=1.0), MOVED_S)
    order = Order(thing.kind, thing.colour, owner.name, owner.shirt, left_at.place.name)
    return Errand(state, (order,), {thing: owner.name})


def _settle(household: Household, geometry: Geometry, not_of_kind: str | None = None) -> None:
    unused = [thing for thing in household.unused_things() if thing.kind != not_of_kind]
    household.settle(geometry, household.rng.sample(unused, OTHER_THINGS))


_SUITES: dict[str, Callable[[Household, Geometry, int], Errand]] = {"fetch": _fetch, "tidy": _tidy, "ask": _ask}
