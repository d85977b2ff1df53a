"""Runs a record again from its config and its recorded replies, with no model, and lists what differs."""

import io
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL import Image

from simyard.models import Reply, Request
from simyard.runs import RecordError, Run
from simyard.runs.format import CONFIG
from simyard.settings import check
from simyard.twin.config import TwinConfig
from simyard.twin.minds.base import Orders
from simyard.twin.render.software import SoftwareRenderer
from simyard.twin.runner import scene_summary
from simyard.twin.score import outcome, shortest_path_m
from simyard.twin.setup import open_space
from simyard.twin.simulation import Simulation

# Processors round differently, so a replay elsewhere may differ by this much.
TOLERANCE = 2e-4
MEAN_PIXEL_TOLERANCE = 0.5
# The notes are prose for people, and may be worded better in a later release.
_NOT_REPLAYED = ("frame", "parse_notes")


class _RecordedReplies:
    def __init__(self, run: Run, agent: str) -> None:
        self._calls = (call for call in run.calls() if call.get("agent") == agent and not call["error"])

    def ask_all(self, requests: Sequence[Request]) -> list[Reply]:
        # Requests that were made together were recorded in the order of their replies.
        calls = {(call["step"], call["purpose"]): call for _, call in zip(requests, self._calls, strict=False)}
        keys = [(request.labels["step"], request.purpose) for request in requests]
        if missing := [step for step, purpose in keys if (step, purpose) not in calls]:
            raise _NoReply(f"step {missing[0]} has no recorded reply")
        return [Reply(**calls[key]["reply"]) for key in keys]


class _NoReply(RecordError):
    pass


def differences(run: Run, scene_path: str | None = None) -> Iterator[str]:
    """Stops at the first decision that differs, since all that follows from it would differ too."""
    stored = run.config()
    if scene_path:
        stored["scene"]["usd_path"] = scene_path
    config = check(TwinConfig, stored, str(run.path / CONFIG))
    space = open_space(config)
    simulation = Simulation(config, space, SoftwareRenderer(space))
    details = run.manifest.details
    try:
        if not _same(details["scene"], scene_summary(space)):
            yield f"the scene {config.scene.usd_path} is not the one that the run was made in"
            return
        for agent, recorded in zip(simulation.agents, details["agents"], strict=True):
            shortest = shortest_path_m(agent)[0]
            if not _same(recorded["shortest_path_m"], shortest, tolerance=0.05):
                yield f"the shortest path of {agent.config.name} is {shortest} m, not {recorded['shortest_path_m']} m"
        yield from _event_differences(run, config, simulation)
        if run.result:
            figures = outcome(run.events(), details["agents"])
            wrong = [key for key, value in figures.items() if not _same(run.result.outcome.get(key), value)]
            yield from (f"the outcome's {key} does not follow from the events" for key in wrong)
    except _NoReply as error:
        yield str(error)
    except (KeyError, TypeError, ValueError, AttributeError, OSError) as error:
        yield f"the record lacks a field, or has one of the wrong kind: {error}"


def _event_differences(run: Run, config: TwinConfig, simulation: Simulation) -> Iterator[str]:
    orders = {
        (event["agent"], event["step"]): Orders(
            event.get("new_task"), event["raw_text"] if event.get("driven") else None
        )
        for event in run.events()
        if event.get("new_task") or event.get("driven")
    }
    replayed = simulation.decisions(
        {agent.name: _RecordedReplies(run, agent.name) for agent in config.cast},
        lambda seen: orders.get((seen.agent, seen.step), Orders()),
    )
    for recorded in run.events():
        where = f"step {recorded['step']} of {recorded['agent']}"
        if (decision := next(replayed, None)) is None:
            yield f"{where} comes after the replay has ended"
            return
        event = {key: value for key, value in decision.as_event().items() if key not in _NOT_REPLAYED}
        if wrong := [key for key, value in event.items() if not _same(recorded[key], value)]:
            yield from (f"{where}: {key} is {recorded[key]!r}, but replays as {event[key]!r}" for key in wrong)
            return
        if recorded["frame"] and not _same_picture(run.read(recorded["frame"]), decision.turn.seen.rgb):
            yield f"{where}: {recorded['frame']} is not the view from its pose"
            return
    if run.status == "finished" and next(replayed, None) is not None:
        yield "the replay goes on after the record's last decision"


def _same(a: Any, b: Any, tolerance: float = TOLERANCE) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=0, abs_tol=tolerance)
    return bool(a == b)


def _same_picture(png: bytes, rgb: np.ndarray) -> bool:
    image = Image.open(io.BytesIO(png))
    if image.size != rgb.shape[1::-1]:
        return False
    return bool(np.abs(np.asarray(image.convert("RGB"), np.int16) - rgb).mean() <= MEAN_PIXEL_TOLERANCE)
