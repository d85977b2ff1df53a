"""Plays back a town's history, from a run's record or from its database."""

import weakref
from contextlib import ExitStack

from typing_extensions import TypedDict

from simyard.runs import Run
from simyard.town import views
from simyard.town.replay import start_of
from simyard.town.rules.commands import Commands
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import Tables
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TownState
from simyard.town.state.values import TownEvent
from simyard.town.storage.history import open_history
from simyard.town.storage.store import TownStore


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
        self.store = store
        self.world = TownState(setting, now, tables)
        self.commands = Commands(self.world)

    def hour(self, number: int) -> RecordedHour:
        time, frame, tables = self.store.state_at(self.store.span()[0] + number * HOUR)
        before = latest = tables["meta"]["town"]["events"]
        updates = []
        for at, changes in self.store.frames_after(frame, time + HOUR):
            latest = changes.get("meta", {}).get("town", {}).get("events", latest)
            if shown := views.shown(changes):
                updates.append((at, shown))
        events = self.store.events(after=before, limit=latest - before)
        speech = [event for event in events if event["kind"] == "speech"]
        return RecordedHour(time=time, state=views.shown(tables), updates=updates, speech=speech)


def open_recording(run: Run) -> RecordedTown:
    """Opens a run's history, and keeps it open for as long as the result is in use."""
    with ExitStack() as held:
        recording = RecordedTown(held.enter_context(open_history(run)), ScenarioIndex(start_of(run)[0]))
        weakref.finalize(recording, held.pop_all().close)
    return recording
