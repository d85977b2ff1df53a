"""Worlds by name: ours, and those that other packages add under the entry point group `simyard.worlds`."""

import functools
import itertools
from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points

from simyard.config import user_code
from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.worlds.trials import Suite
from simyard.worlds.world import TrialRunner, World

GROUP = "simyard.worlds"
# Listed here, so that using them needs no search through every installed package.
BUILT_IN = {
    "twin": EntryPoint("twin", "simyard.twin.world:TwinWorld", GROUP),
    "robot": EntryPoint("robot", "simyard.robot.world:RobotWorld", GROUP),
    "town": EntryPoint("town", "simyard.town.world:TownWorld", GROUP),
    "errands": EntryPoint("errands", "simyard.errands.world:ErrandsWorld", GROUP),
}


@functools.cache
def _entry_points() -> dict[str, EntryPoint]:
    return BUILT_IN | {point.name: point for point in entry_points(group=GROUP) if point.name not in BUILT_IN}


def world_names() -> list[str]:
    return list(_entry_points())


@functools.cache
def get_world(name: str) -> World:
    if not (point := BUILT_IN.get(name) or _entry_points().get(name)):
        raise UnknownName(f"there is no world {name[:60]!r}; {did_you_mean(name[:60], world_names())}")
    try:
        world = point.load()()
    except user_code.CRASHES as error:
        raise SimyardError(f"cannot load the world {name}: {point.value} {user_code.describe_crash(error)}") from None
    if not isinstance(world, World):
        raise SimyardError(f"cannot load the world {name}: {point.value} is not a subclass of simyard.worlds.World")
    return world


@functools.cache
def trial_runner(world: str) -> TrialRunner:
    """Gives the world's runner. A process has one, since it may keep a scene loaded."""
    return get_world(world).trial_runner()


def _added_worlds() -> Iterator[str]:
    yield from (name for name in world_names() if name not in BUILT_IN)


def suites_in(name: str) -> tuple[str, ...]:
    """Gives the suites that a name stands for, if it stands for several."""
    for world in itertools.chain(BUILT_IN, _added_worlds()):
        if name in get_world(world).suites:
            break
        if suites := get_world(world).suite_sets.get(name):
            return suites
    return ()


def find_suite(name: str) -> tuple[str, Suite]:
    """Gives the suite's world, and the suite."""
    for world in itertools.chain(BUILT_IN, _added_worlds()):
        if suite := get_world(world).suites.get(name):
            return world, suite
    known = [suite for world in world_names() for suite in (*get_world(world).suites, *get_world(world).suite_sets)]
    raise UnknownName(f"unknown suite {name[:80]!r}; {did_you_mean(name[:80], known)}")
