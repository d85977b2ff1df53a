"""Writes a town's record, which replays with no model."""

import json
import zlib

from simyard.models.backends import MODEL_LIBRARIES
from simyard.runs import Recorder, Run, StandIn
from simyard.town.config import TownConfig
from simyard.town.events import START_FILE, CheckpointEvent, InputEvent, StartEvent, TownDetails, TownOutcome
from simyard.town.session import Town
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import TownInput
from simyard.town.state.town_state import TickDelta

LIBRARIES = ("numpy", "snowballstemmer", "onnxruntime", *MODEL_LIBRARIES)


class TownRecorder(Recorder[TownOutcome]):
    """Makes the run's folder, which may hold the town's database. Then `follow` the town."""

    success: bool | None = None  # of a trial

    def __init__(self, config: TownConfig, details: TownDetails | None = None, baseline: StandIn | None = None) -> None:
        self._details, stand_in = details or TownDetails(mind=config.mind.label), baseline
        if not baseline and config.mind.stand_in:
            stand_in = StandIn.MOCK if config.mind.model else StandIn.RULES
        folder, score = config.output_dir, self._outcome
        super().__init__(
            folder, "town", config, score, details=self._details, stand_ins=[stand_in], libraries=LIBRARIES
        )

    def follow(self, town: Town) -> None:
        """Notes every command, decision and model call from now on."""
        self._town, self._began = town, town.world.now
        start = {"scenario": town.setting.scenario.as_data(), "state": town.world.tables()}
        checksum = self.add_file(START_FILE, zlib.compress(json.dumps(start).encode()))
        self.add_event(StartEvent(time=self._began, file=START_FILE, file_sha256=checksum))
        town.on_saved, town.on_call = self._note_input, self.add_call

    def checkpoint(self) -> None:
        self.add_event(CheckpointEvent(time=self._town.world.now, state_hash=self._town.state_hash()))

    def _note_input(self, _: TickDelta, entry: TownInput | None) -> None:
        if entry:
            self.add_event(InputEvent.model_validate({"time": self._town.world.now, **entry}))

    def _outcome(self, run: Run) -> TownOutcome:
        town, usage = self._town, self._town.mind.status()
        residents, seconds = len(town.setting.scenario.residents), town.world.now - self._began
        requests, resident_hours = usage["requests"] + usage["embedding_requests"], residents * seconds / HOUR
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
