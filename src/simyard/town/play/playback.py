"""A recorded town, to look at: its own database, or else one made anew from the record."""

import functools
import tempfile
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path

from typing_extensions import TypedDict

from simyard.runs import RecordError, Run
from simyard.town import views
from simyard.town.events import DATABASE_FILE
from simyard.town.replay import replay, start_of
from simyard.town.rules.commands import Commands
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import Tables, TownEvent
from simyard.town.state.town_state import ScenarioIndex, TownState
from simyard.town.storage.store import StoreError, TownStore


class RecordedHour(TypedDict):
    """The state as an hour of the run began, and what changed and was said in it."""

    time: int
    state: Tables
    updates: list[tuple[int, Tables]]
    speech: list[TownEvent]


class RecordedTown:
    """A town that can be read and not changed. `world` is its state at `time`, or else at the end."""

    def __init__(self, store: TownStore, setting: ScenarioIndex, time: int | None = None) -> None:
        now, _, tables = store.state_at(time)
        self.store, self.world = store, TownState(setting, now, tables)
        self.commands = Commands(self.world)

    def hour(self, number: int) -> RecordedHour:
        time, frame, tables = self.store.state_at(self.store.span()[0] + number * HOUR)
        before = latest = tables["meta"]["town"]["events"]
        updates = []
        for at, changes in self.store.frames_after(frame, time + HOUR):
            latest = changes.get("meta", {}).get("town", {}).get("events", latest)
            if shown := views.shown(changes):
                updates.append((at, shown))
        speech = [each for each in self.store.events(after=before, limit=latest - before) if each["kind"] == "speech"]
        return RecordedHour(time=time, state=views.shown(tables), updates=updates, speech=speech)


def open_recording(run: Run) -> RecordedTown:
    """A database that was named with --database is never opened: it may have moved, or lived on."""
    scenario, time, tables = start_of(run)
    if not (run.path / DATABASE_FILE).is_symlink():
        with suppress(StoreError):
            store = TownStore(run.path / DATABASE_FILE, read_only=True)
            weakref.finalize(recording := RecordedTown(store, ScenarioIndex(scenario)), store.close)
            return recording
    held = ExitStack()
    scratch = held.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    store, world = TownStore(Path(scratch, DATABASE_FILE)), TownState(ScenarioIndex(scenario), time, tables)
    held.callback(store.close)
    store.begin_town(world)
    with suppress(RecordError):  # a damaged record still opens, up to the damage
        list(replay(run, world, functools.partial(store.save, world)))
    weakref.finalize(recording := RecordedTown(store, world.setting), held.close)
    return recording
