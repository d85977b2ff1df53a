"""Runs a town with no players, and leaves a record that replays with no model."""

import json
import zlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from simyard.errors import SimyardError
from simyard.models import Call
from simyard.runs.format import Status
from simyard.runs.writer import RunWriter
from simyard.town.clock import HOUR, TICK_S
from simyard.town.minds.config import MindConfig
from simyard.town.town import Town
from simyard.town.world import Happenings

START = "start.json.z"
DATABASE = "town.sqlite3"


def begin_record(output_dir: Path, config: dict[str, Any], mind: MindConfig) -> RunWriter:
    return RunWriter(
        output_dir,
        world="town",
        config=config | {"mind": mind.model_dump(mode="json")},
        stand_in=mind.stand_in,
        libraries=("numpy", "snowballstemmer", "torch", "transformers", "onnxruntime", "ollama", "openai"),
        details={"mind": mind.label},
    )


def run_recorded(
    town: Town, writer: RunWriter, hours: float, on_hour: Callable[[], None], is_interrupted: Callable[[], bool]
) -> dict[str, Any]:
    def note_input(_: Happenings, entry: dict[str, Any] | None) -> None:
        if entry:
            writer.add_event({"type": "input", "time": town.world.now, **entry})

    def note_call(call: Call) -> None:
        request, reply = call.request, asdict(call.reply) if call.reply else None
        prompt = None if request.purpose == "embed" else request.messages[-1].text
        writer.add_call(
            {
                **request.labels,
                "purpose": request.purpose,
                "prompt": prompt,
                "reply": reply,
                "error": call.error,
                "wall_ms": call.wall_ms,
            }
        )

    began, end = town.world.now, town.world.now + round(hours * HOUR / TICK_S) * TICK_S
    start = {"scenario": town.setting.scenario.as_data(), "state": town.world.tables()}
    writer.add_event(
        {"type": "start", "time": began, **writer.add_file(START, zlib.compress(json.dumps(start).encode()))}
    )
    town.on_saved, town.on_call = note_input, note_call
    status: Status = "finished"
    message = None
    try:
        while town.world.now < end and not is_interrupted():
            town.run(min(HOUR, end - town.world.now), is_interrupted)
            writer.add_event({"type": "checkpoint", "time": town.world.now, "state_hash": town.state_hash()})
            on_hour()
        if town.world.now < end:
            status, message = "interrupted", "the run was interrupted"
    except SimyardError as error:
        status, message = "error", str(error)
    residents = len(town.setting.scenario.residents)
    usage, resident_hours = town.mind.status(), residents * (town.world.now - began) / HOUR
    outcome = {
        "residents": residents,
        "sim_seconds": town.world.now - town.store.span()[0],
        "ran_seconds": town.world.now - began,
        "state_hash": town.state_hash(),
        "database": str(town.store.path),
        "stand_in": town.mind.config.stand_in,
        "requests_per_resident_hour": round((usage["requests"] + usage["embedding_requests"]) / resident_hours, 2)
        if resident_hours
        else 0,
        "mind": usage,
    }
    writer.finish(status, outcome, message)
    return {"run_dir": str(writer.path), "status": status, "message": message, **outcome}
