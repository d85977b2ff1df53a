"""Puts a twin run's decisions, model calls and pictures into the run record."""

import threading
from dataclasses import asdict
from typing import Any

from simyard.models import Call
from simyard.runs.writer import RunWriter
from simyard.twin.config import TwinConfig
from simyard.twin.turn import Decision

WHOLE_VIEW = "decide"


class Recorder:
    def __init__(self, writer: RunWriter, config: TwinConfig) -> None:
        self._writer = writer
        self._saves_frames = config.visualization.save_frames
        several = len(config.cast) > 1
        # Numbered, because an agent's name need not be fit for a file.
        self._suffixes = {agent.name: f"_agent{n + 1}" if several else "" for n, agent in enumerate(config.cast)}
        self._latest: dict[tuple[str, str], tuple[int, dict[str, str]]] = {}
        self._lock = threading.Lock()

    def add_call(self, call: Call) -> None:
        request, (message,) = call.request, call.request.messages
        frame = self._frame(**request.labels, part=request.purpose, png=message.images[0]) if request.labels else {}
        self._writer.add_call(
            {
                **request.labels,
                "purpose": request.purpose,
                "prompt": message.text,
                **frame,
                "reply": asdict(call.reply) if call.reply else None,
                "error": call.error,
                "wall_ms": call.wall_ms,
            }
        )

    def add_decision(self, decision: Decision) -> dict[str, Any]:
        seen = decision.turn.seen
        event = decision.as_event() | self._frame(seen.agent, seen.step, WHOLE_VIEW, seen.png)
        self._writer.add_event(event)
        return event

    def _frame(self, agent: str, step: int, part: str, png: bytes) -> dict[str, str]:
        """Saves a picture the first time that it is mentioned: retries and the decision share one file."""
        if not self._saves_frames:
            return {}
        with self._lock:
            if self._latest.get((agent, part), (None,))[0] != step:
                name = f"frame_{step:04d}{self._suffixes[agent]}{'' if part == WHOLE_VIEW else f'_{part}'}"
                self._latest[agent, part] = step, self._writer.add_frame(name, png)
            return self._latest[agent, part][1]
