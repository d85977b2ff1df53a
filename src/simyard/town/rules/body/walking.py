"""Walking: one tile in each tick, and one person on each tile.

Whoever cannot get round someone changes places with them.
"""

import itertools

from simyard.town.state.rows import Person
from simyard.town.state.scenario import Place
from simyard.town.state.town_state import TownState

PATIENCE = 2  # ticks behind someone before changing places: one to try a way round, and one to wait
MAX_TILES_SEARCHED = 2000  # for a free one, so that a packed town does not stall a tick


def walk_to(world: TownState, person: Person, goal: int) -> bool:
    """Takes one step, and says whether the person was already there."""
    if person.tile == goal:
        halt(person)
        return True
    if not person.path or person.path[-1] != goal:
        _plan(world, person, goal)
    step(world, person)
    return False


def walk_into(world: TownState, person: Person, place: Place) -> bool:
    """Takes one step, and says whether the person was already well inside."""
    is_on_the_way = person.path and world.grid.is_in(place, person.path[-1])
    has_far_to_go = is_on_the_way and person.stride < len(person.path) - 1
    if world.grid.is_in(place, person.tile) and person.tile not in world.grid.doors and not has_far_to_go:
        halt(person)
        return True
    goal = person.path[-1] if is_on_the_way else free_spot(world, person, place)
    return walk_to(world, person, world.setting.anchor(place.id) if goal is None else goal)


def free_spot(world: TownState, person: Person, place: Place) -> int | None:
    free = [tile for tile in world.grid.spots(place) if tile not in world.occupant]
    return world.pick(free, person.id, "spot") if free else None


def free_tile_near(world: TownState, tile: int) -> int | None:
    near = itertools.islice(world.grid.outwards(tile), MAX_TILES_SEARCHED)
    return next((spot for spot in near if spot not in world.occupant and spot not in world.grid.doors), None)


def step(world: TownState, person: Person) -> None:
    world.wake_after(person, 0)
    if person.id in world.moved or not person.path:
        return None
    stop_using(world, person)
    if person.path[person.stride] not in world.grid.neighbours(person.tile):  # someone squeezed past
        _plan(world, person, person.path[-1])
    if not person.path:
        return None
    ahead = person.path[person.stride]
    other = world.occupant.get(ahead)
    if not other:
        world.move((person, ahead))
    elif ahead == person.path[-1] and not other.path:
        return halt(person)
    elif other.id not in world.moved and (
        person.held_up >= PATIENCE or other.path[other.stride : other.stride + 1] == [person.tile]
    ):
        stop_using(world, other)
        world.move((other, person.tile), (person, ahead))
        _note_step(other)
    else:
        person.held_up += 1
        if person.held_up == 1 and not other.path:
            _plan(world, person, person.path[-1], around_people=True)
        return None
    _note_step(person)


def halt(person: Person) -> None:
    person.path = []
    person.stride = 0
    person.held_up = 0


def stop_using(world: TownState, person: Person) -> None:
    if person.using is not None:
        del world.users[person.using]
        person.using = None


def _plan(world: TownState, person: Person, goal: int, *, around_people: bool = False) -> None:
    person.path = world.grid.path(person.tile, goal, world.occupant if around_people else ()) or []
    person.stride = 0


def _note_step(person: Person) -> None:
    if person.path and person.path[-1] == person.tile:
        halt(person)
    elif person.path and person.path[person.stride] == person.tile:
        person.stride += 1
        person.held_up = 0
