"""Finds what is wrong between a scenario's parts. Each fault names its field."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from simyard.errors import did_you_mean
from simyard.town.rules.activities.subjects import BUILT_IN
from simyard.town.rules.errands.kinds import PROJECT_KINDS, kind_of
from simyard.town.rules.errands.step_checker import StepChecker
from simyard.town.scenario.expression_checks import text_as_truth
from simyard.town.scenario.expression_checks import unknown_names as unknown_names
from simyard.town.state.expressions import parsed
from simyard.town.state.grid import Grid
from simyard.town.state.scenario import HOST, TERRAIN, Scenario

MAX_COVER = 8  # times the map's area, over all rooms and things


def faults(scenario: Scenario) -> Iterator[str]:
    """Yields the scenario's faults.

    Each group of checks runs only when those before it pass, since it relies on them.
    """
    for group in (_terrain, _bounds, _names, _projects, _actions, _ground):
        found = group(scenario)
        if first := next(found, None):
            yield first
            yield from found
            return


def _each(scenario: Scenario, *sections: str) -> Iterator[tuple[str, Any]]:
    for section in sections:
        for number, entry in enumerate(getattr(scenario, section)):
            yield f"{section}.{number}{f' ({entry.id})' if hasattr(entry, 'id') else ''}", entry


def _terrain(scenario: Scenario) -> Iterator[str]:
    for number, row in enumerate(scenario.terrain):
        if len(row) != scenario.width:
            yield f"terrain.{number}: has {len(row)} tiles, and the first row has {scenario.width}"
        if unknown := set(row) - set(TERRAIN):
            yield f"terrain.{number}: {min(unknown)!r} is not a tile; the tiles are {' '.join(TERRAIN)}"


def _bounds(scenario: Scenario) -> Iterator[str]:
    boxes = [
        (where, (e.x, e.y, getattr(e, "width", 1), getattr(e, "height", 1)))
        for where, e in _each(scenario, "places", "things", "people")
    ]
    for where, room in _each(scenario, "rooms"):
        boxes += [(f"{where}.rects", rect) for rect in room.rects]
        for x, y in room.doors:
            if not any(left <= x < left + width and top <= y < top + height for left, top, width, height in room.rects):
                yield f"{where}.doors: ({x}, {y}) is not one of the room's own tiles"
    for where, (x, y, width, height) in boxes:
        if x + width > scenario.width or y + height > scenario.height:
            yield f"{where}: ({x}, {y}) reaches past the {scenario.width}x{scenario.height} map"
    if sum(box[2] * box[3] for _, box in boxes) > MAX_COVER * scenario.width * scenario.height:
        yield f"rooms, things: together they cover the map more than {MAX_COVER} times"


def _names(scenario: Scenario) -> Iterator[str]:
    sections = ("rooms", "places", "people", "items", "news")
    ids = {section: Counter(entry.id for entry in getattr(scenario, section)) for section in sections}
    ids["shops"] = Counter(shop.place for shop in scenario.shops)
    own_kinds = [undertaking.id for undertaking in scenario.undertakings]
    ids["recipes, projects, actions"] = Counter([*PROJECT_KINDS, *own_kinds])
    for section, counts in ids.items():
        yield from (f"{section}: the id {name} is used twice" for name, count in counts.items() if count > 1)
    if HOST in ids["people"]:
        yield f"people: the id {HOST} is kept for projects"
    if not scenario.residents:
        yield "people: there must be at least one resident"
    for where, section, names in _references(scenario):
        for name in names:
            if name and name not in ids[section]:
                yield f"{where}: {name} is not among the {section}; {did_you_mean(name, ids[section])}"
    for where, person in _each(scenario, "people"):
        yield from (f"{where}.hidden: {name} is also an attribute" for name in person.hidden.keys() & person.attributes)
        if not person.player and not person.routine:
            yield f"{where}.routine: a resident needs at least one activity"
        if len({activity.at is None for activity in person.routine}) > 1:
            yield f"{where}.routine: give every activity a time, or none of them"


def _references(scenario: Scenario) -> Iterator[tuple[str, str, Iterable[str | None]]]:
    for where, place in _each(scenario, "places"):
        yield f"{where}.room", "rooms", [place.room]
    for where, entry in _each(scenario, "districts", "shops", "recipes", "actions"):
        yield f"{where}.place", "places", [entry.place]
    for where, entry in _each(scenario, "people", "shops", "recipes"):
        for field in ("inventory", "stock", "prices", "inputs", "outputs"):
            yield f"{where}.{field}", "items", getattr(entry, field, ())
    for where, person in _each(scenario, "people"):
        yield f"{where}.home", "places", [person.home]
        yield f"{where}.routine", "places", [activity.place for activity in person.routine]
        yield f"{where}.relationships", "people", person.relationships
        yield f"{where}.knows", "people", person.knows
    for where, news in _each(scenario, "news"):
        yield f"{where}.avoid", "places", [news.avoid]
        yield f"{where}.known_by", "people", news.known_by
        yield f"{where}.gathering.place", "places", [news.gathering.place] if news.gathering else []


def _projects(scenario: Scenario) -> Iterator[str]:
    checker = StepChecker.of(scenario, {person.id for person in scenario.people})
    projects = {project.id for project in scenario.projects}
    for where, project in _each(scenario, "projects"):
        for field in ("helper_steps", "stages"):
            steps = getattr(project, field)
            for number, step in enumerate(steps):
                kind = kind_of(step.kind)
                earlier = {stage.kind for stage in steps[:number]}
                if fault := checker.fault_in(step, in_project=True):
                    yield f"{where}.{field}.{number}: {fault}"
                elif step.kind in projects or (field == "helper_steps" and step.kind in PROJECT_KINDS):
                    yield f"{where}.{field}.{number}: {step.kind} cannot be used here"
                elif kind.follows and kind.follows not in earlier:
                    yield f"{where}.{field}.{number}: {step.kind} must come after {kind.follows}"
                elif kind.needs_helper_steps and not project.helper_steps:
                    yield f"{where}.helper_steps: {step.kind} needs something for the helper to do"


def _actions(scenario: Scenario) -> Iterator[str]:
    settable = {f"price.{shop.place}.{item}" for shop in scenario.shops for item in shop.stock}
    for subject, taken in BUILT_IN.items():
        names = getattr(scenario.state, subject)
        settable |= {f"{subject}.{name}" for name in names}
        yield from (f"state.{subject}: {name} is built in" for name in names if name in taken)
    for where, action in _each(scenario, "actions"):
        for expression in action.expressions:
            yield from (f"{where}: {fault}" for fault in unknown_names(scenario, expression))
        for condition in action.conditions:
            yield from (f"{where}: {fault}" for fault in text_as_truth(scenario, parsed(condition)))
        for target in (target for target in action.effects if target not in settable):
            yield f"{where}.effects: {target} is no price, and is not under `state`; {did_you_mean(target, settable)}"


def _ground(scenario: Scenario) -> Iterator[str]:
    grid = Grid(scenario)
    first = scenario.places[0]
    reachable = set(grid.outwards(grid.tile(first.x, first.y)))
    for where, entry in _each(scenario, "places", "people"):
        tile = grid.tile(entry.x, entry.y)
        if not grid.walkable[tile]:
            yield f"{where}: ({entry.x}, {entry.y}) is not walkable"
        elif tile not in reachable:
            yield f"{where}: ({entry.x}, {entry.y}) has no path to {first.id}"
        elif getattr(entry, "room", None) and not grid.is_in(entry, tile):
            yield f"{where}: ({entry.x}, {entry.y}) is not inside the room {entry.room}"
    for (x, y), count in Counter((person.x, person.y) for person in scenario.people).items():
        if count > 1:
            yield f"people: {count} of them start on ({x}, {y})"
    for where, thing in _each(scenario, "things"):
        if thing.name and reachable.isdisjoint(grid.beside(thing)):
            yield f"{where}: nobody can get to the {thing.name} at ({thing.x}, {thing.y})"
