"""Writes a town's record, which replays with no model."""

import itertools
import json
import zlib
from contextlib import suppress

from simyard.causes import Cause
from simyard.models.backends import MODEL_LIBRARIES
from simyard.runs import Recorder, Run, RunSummary, StandIn
from simyard.runs.format import Status
from simyard.town.config import TownConfig
from simyard.town.events import (
    DATABASE_FILE,
    START_FILE,
    CheckpointEvent,
    InputEvent,
    StartEvent,
    TownDetails,
    TownOutcome,
)
from simyard.town.session import Town
from simyard.town.state.clock import HOUR
from simyard.town.state.town_state import TickDelta
from simyard.town.state.values import TownInput
from simyard.town.storage.history import excerpt_of
from simyard.town.storage.store import Bookmark, StoreError

LIBRARIES = ("numpy", "snowballstemmer", "onnxruntime", *MODEL_LIBRARIES)


class TownRecorder(Recorder[TownOutcome]):
    """Records one run of a town.

    Make it first, since its folder may hold the town's database, and then `follow` the town.
    """

    success: bool | None = None  # of a trial

    def __init__(
        self,
        config: TownConfig,
        details: TownDetails | None = None,
        baseline: StandIn | None = None,
        *,
        judges_a_player: bool = False,
    ) -> None:
        """Begins the record. Where a player is what is judged, the residents' rules stand in for nobody."""
        self._details = details or TownDetails(mind=config.mind.label)
        stand_in = baseline
        if not (baseline or judges_a_player) and config.mind.stand_in:
            stand_in = StandIn.MOCK if config.mind.model else StandIn.RULES
        folder = config.output_dir
        score = self._outcome
        super().__init__(
            folder, "town", config, score, details=self._details, stand_ins=[stand_in], libraries=LIBRARIES
        )

    def follow(self, town: Town) -> None:
        """Notes every command, decision and model call from now on."""
        self._town = town
        self._began = town.world.now
        has_own_database = town.store.path == (self.path / DATABASE_FILE).resolve()
        self._copied_until = None if has_own_database else self._bookmark()
        self._excerpt_numbers = itertools.count(1)
        start = {"scenario": town.setting.scenario.as_data(), "state": town.world.tables()}
        checksum = self.add_file(START_FILE, zlib.compress(json.dumps(start).encode()))
        self.add_event(StartEvent(time=self._began, file=START_FILE, file_sha256=checksum))
        town.on_saved = self._note_input
        town.on_call = self.add_call

    def checkpoint(self) -> None:
        """Notes the state's hash. If the town's database is elsewhere, also copies what is new in it to the record."""
        town = self._town
        file = checksum = None
        if self._copied_until:
            content = excerpt_of(town.store, self._copied_until)
            file = f"history_{next(self._excerpt_numbers):05d}.sqlite3.z"
            checksum = self.add_file(file, content)
            self._copied_until = self._bookmark()
        state_hash = town.state_hash()
        self.add_event(CheckpointEvent(time=town.world.now, state_hash=state_hash, file=file, file_sha256=checksum))

    def finish(
        self, status: Status = "finished", message: str | None = None, fault: Cause | None = None
    ) -> RunSummary[TownOutcome]:
        """Ends the run. One that a fault cut short gets a last checkpoint, so that its history is whole."""
        if self._copied_until and self._copied_until != self._bookmark():
            with suppress(StoreError):
                self.checkpoint()
        return super().finish(status, message, fault)

    def _bookmark(self) -> Bookmark:
        meta = self._town.world.meta
        return Bookmark(self._town.store.frame, meta.events, meta.memories)

    def _note_input(self, _: TickDelta, entry: TownInput | None) -> None:
        if entry:
            self.add_event(InputEvent.model_validate({"time": self._town.world.now, **entry}))

    def _outcome(self, run: Run) -> TownOutcome:
        town = self._town
        usage = town.mind.status()
        residents = len(town.setting.scenario.residents)
        seconds = town.world.now - self._began
        requests = usage["requests"] + usage["embedding_requests"]
        resident_hours = residents * seconds / HOUR
        return TownOutcome(
            residents=residents,
            sim_seconds=town.world.now - town.store.span()[0],
            ran_seconds=seconds,
            state_hash=town.state_hash(),
            database=str(town.store.path) if town.store.path else None,
            # In a trial no rules answer for the model, even if it never gave a usable answer.
            stand_in=run.manifest.stand_in if self._details.task else town.mind.stand_in,
            requests_per_resident_hour=round(requests / resident_hours, 2) if resident_hours else 0,
            mind=usage,
            success=self.success,
        )
