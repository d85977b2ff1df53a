"""What a mind is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from simyard.models import Message, Reply, Request
from simyard.twin.command import Command
from simyard.twin.language.interpreter import Reading
from simyard.twin.pose import Pose


@dataclass(frozen=True)
class Recollection:
    command: Command
    understood: bool
    collided: bool


@dataclass(frozen=True, eq=False)
class Observation:
    """All that an agent knows. It holds neither the goal's position nor its distance."""

    agent: str
    step: int
    pose: Pose
    rgb: np.ndarray
    png: bytes
    history: tuple[Recollection, ...]
    heard: tuple[tuple[str, str], ...]  # speaker and words
    companions: tuple[str, ...]
    stops_done: int
    # How far a command would take the body, in metres, without making the move.
    progress: Callable[[Command], float]

    def request(
        self, text: str, *, purpose: str = "decide", png: bytes = b"", options: tuple[str, ...] = ()
    ) -> Request:
        labels = {"agent": self.agent, "step": self.step}
        return Request((Message(text, (png or self.png,)),), options=options, purpose=purpose, labels=labels)


@dataclass(frozen=True)
class Orders:
    """From a person who watches the run: a new task, and words that drive the agent in place of its mind's."""

    task: str | None = None
    move: str | None = None


@dataclass(frozen=True)
class Thought:
    raw_text: str
    reading: Reading
    wall_ms: int
    choice: dict[str, Any] | None = None
    orders: Orders = Orders()


class Source(Protocol):
    """A model, or the replies that one once gave."""

    def ask_all(self, requests: Sequence[Request]) -> list[Reply]: ...


class Mind(Protocol):
    def decide(self, seen: Observation, source: Source) -> Thought: ...
