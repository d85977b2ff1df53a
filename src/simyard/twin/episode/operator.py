"""A person who watches a run, and may pause it, change an agent's task or drive the agent."""

import threading
import time
from collections import defaultdict, deque
from typing import Literal

from pydantic import Field

from simyard.config.settings import Settings
from simyard.errors import SimyardError, did_you_mean
from simyard.runs.format import RecordModel
from simyard.twin.agents.minds.base import OperatorInput, Percept

WATCHED_FOR_S = 10.0  # after a page was last open: time to reload it, or to follow a link
MOVES_QUEUED = 8  # so that a held key cannot queue a long walk
POLL_S = 0.05


class OperatorCommand(Settings):
    """What the live page sends."""

    type: Literal["pause", "resume", "quit", "task", "take_over", "hand_back", "drive"]
    agent: str | None = None
    text: str = Field("", max_length=2000)


class LiveAgent(RecordModel):
    """What an agent is doing now."""

    step: int
    thinking_s: float | None  # None while it waits for the operator or the clock
    driven: bool
    next_task: str | None


class LiveStatus(RecordModel):
    """What the live page is told."""

    paused: bool
    agents: dict[str, LiveAgent]


class Operator:
    """Carries a person's commands to a run. The run's threads call `intervene`; the viewer's call the rest."""

    def __init__(self, names: list[str], interval_s: float, *, paused: bool = False) -> None:
        self.has_quit = False
        self._names = names
        self._interval_s = interval_s
        self._paused = paused
        self._lock = threading.Lock()
        self._watched_at = -WATCHED_FOR_S
        self._seen: dict[str, Percept] = {}
        self._asked_at: dict[str, float] = defaultdict(float)
        self._waiting: set[str] = set()
        self._tasks: dict[str, str] = {}
        self._moves: dict[str, deque[str]] = {}  # for each agent that is taken over

    @property
    def is_watched(self) -> bool:
        return time.monotonic() - self._watched_at < WATCHED_FOR_S

    def intervene(self, seen: Percept) -> OperatorInput:
        """Waits for as long as the agent may not decide. A watched run keeps to real time, which changes no result."""
        name = seen.agent
        while True:
            with self._lock:
                self._seen[name] = seen
                now = time.monotonic()
                moves = self._moves.get(name)
                is_due = not self.is_watched or now >= self._asked_at[name] + self._interval_s
                if moves or (moves is None and is_due and not self._paused):
                    self._waiting.discard(name)
                    self._asked_at[name] = now
                    return OperatorInput(self._tasks.pop(name, None), moves.popleft() if moves else None)
                self._waiting.add(name)
            time.sleep(POLL_S)

    def control(self, control: OperatorCommand) -> None:
        name = control.agent or self._names[0]
        text = control.text.strip()
        if name not in self._names:
            raise SimyardError(f"there is no agent {name[:60]!r}; {did_you_mean(name[:60], self._names)}")
        if control.type in ("task", "drive") and not text:
            raise SimyardError(f"a {control.type} needs `text`")
        with self._lock:
            match control.type:
                case "pause" | "resume":
                    self._paused = control.type == "pause"
                case "quit":
                    self.has_quit = True
                case "task":
                    self._tasks[name] = text
                case "take_over":
                    self._moves.setdefault(name, deque())
                case "hand_back":
                    self._moves.pop(name, None)
                case "drive":
                    moves = self._moves.setdefault(name, deque())
                    if len(moves) == MOVES_QUEUED:
                        raise SimyardError(f"{MOVES_QUEUED} moves are already waiting")
                    moves.append(text)

    def note_watcher(self) -> None:
        self._watched_at = time.monotonic()

    def status(self) -> LiveStatus:
        """Reports what the run is doing. Asking for it counts as watching."""
        self.note_watcher()
        with self._lock:
            now = time.monotonic()
            agents = {}
            for name, seen in self._seen.items():
                thinking_s = None if name in self._waiting else round(now - self._asked_at[name], 1)
                driven = name in self._moves
                task = self._tasks.get(name)
                agents[name] = LiveAgent(step=seen.step, thinking_s=thinking_s, driven=driven, next_task=task)
            return LiveStatus(paused=self._paused, agents=agents)

    def view(self, name: str) -> bytes:
        if name not in self._seen:
            raise SimyardError(f"no agent {name[:60]!r} has looked yet")
        return self._seen[name].png
