"""Checks a run's files, and has its world replay it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from simyard.runs import Run, open_run
from simyard.runs.integrity import alterations
from simyard.worlds.registry import get_world
from simyard.worlds.world import Locations

MAX_PROBLEMS = 20


@dataclass(frozen=True)
class Verification:
    """What `verify` found. A record that was altered, or that other rules made, is not replayed."""

    run: Run
    problems: list[str]  # the first of them
    replayed: dict[str, int]  # how much, by its unit
    replays_with: str | None = None  # for a record of other rules, the release that can replay it

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        """The same as `ok`, so that `assert verify(run)` can fail."""
        return self.ok


def verify(
    run: str | Path,
    *,
    scene: str | None = None,
    assets: str | None = None,
    on_warning: Callable[[str], None] = lambda warning: None,
) -> Verification:
    """Checks a run folder's hashes, and replays it with no model. `scene` and `assets` say where those have moved."""
    record = open_run(run)
    if altered := list(itertools.islice(alterations(record), MAX_PROBLEMS)):
        return Verification(record, altered, {})
    world = get_world(record.manifest.world)
    if not world.has_current_rules(record):
        return Verification(record, [], {}, record.manifest.versions["simyard"])
    differences = world.differences(record, Locations(scene, assets), on_warning)
    return Verification(record, list(itertools.islice(differences, MAX_PROBLEMS)), world.replay_size(record))
