"""Runs the rules again from a record's start, with its recorded decisions in place of a mind."""

import json
import zlib
from collections.abc import Callable, Iterator
from typing import cast

from simyard.config.settings import check
from simyard.runs import RecordError, Run
from simyard.town.events import EVENTS, CheckpointEvent, InputEvent, StartEvent
from simyard.town.rules import flow
from simyard.town.rules.commands import Commands
from simyard.town.rules.inputs import apply_input
from simyard.town.state.clock import in_words
from simyard.town.state.rows import RULES, Meta, Tables
from simyard.town.state.scenario import Scenario
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TickDelta, TownState
from simyard.town.state.values import TownInput


def start_of(run: Run) -> tuple[Scenario, int, Tables]:
    """The scenario, time and state with which the run began."""
    if not (event := next(run.typed_events(StartEvent), None)):
        raise RecordError(f"{run.path}: the run ended before its town was founded")
    start = json.loads(zlib.decompress(run.read(event.file)))
    return check(Scenario, start["scenario"], str(run.path)), event.time, start["state"]


def world_at_start(run: Run) -> TownState:
    scenario, time, tables = start_of(run)
    return TownState(ScenarioIndex(scenario), time, tables)


def replay(
    run: Run, world: TownState, on_change: Callable[[TickDelta, TownInput | None], None]
) -> Iterator[CheckpointEvent]:
    """Takes `world` from the run's start to its end, and stops at each checkpoint."""
    commands = Commands(world)
    for event in run.typed_events(EVENTS):
        while world.now < event.time:
            flow.tick(world)
            on_change(world.take_delta(), None)
        if isinstance(event, InputEvent):
            entry = cast(TownInput, event.model_dump(exclude={"type", "time"}))
            apply_input(world, commands, entry)
            on_change(world.take_delta(), entry)
        elif isinstance(event, CheckpointEvent):
            yield event


def has_current_rules(run: Run) -> bool:
    """True if all that the run recorded happened under today's rules. A saved town is upgraded before it goes on."""
    if not next(run.typed_events(StartEvent), None):
        return True
    _, start, tables = start_of(run)
    rules = Meta(**tables["meta"]["town"]).rules
    for event in run.typed_events(EVENTS):
        if event.time > start or (isinstance(event, InputEvent) and event.settings is None):
            return rules == RULES
        if isinstance(event, InputEvent) and event.settings:
            rules = event.settings.get("rules", rules)
    return True


def differences(run: Run) -> Iterator[str]:
    """Replays the run, and yields the first checkpoint that differs. All that follow it would differ too."""
    world = world_at_start(run)
    for checkpoint in replay(run, world, lambda delta, entry: None):
        if world.state_hash() != checkpoint.state_hash:
            yield f"by {in_words(world.now)} the town is not as it was recorded"
            return
