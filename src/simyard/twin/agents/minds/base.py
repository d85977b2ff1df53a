"""What a mind is given, and what it gives back."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from simyard.embodied.camera import CameraConfig, png
from simyard.embodied.language.command import Command
from simyard.embodied.language.meaning import InterpreterConfig
from simyard.embodied.language.reading import ExpectedReply, Reading
from simyard.models import Message, ModelConfig, Reply, Request
from simyard.spatial.pose import Pose
from simyard.twin.config import BodySettings, TaskConfig
from simyard.twin.events import OPERATOR, MoveChoice, NavigationState
from simyard.twin.sensors.reading import SensorReading

WHOLE_VIEW = "decide"  # the purpose of a request that holds the whole picture, and not a part of it


@dataclass(frozen=True)
class PastAction:
    """What an agent remembers of one decision."""

    command: Command
    words: str  # the whole action, in the motion language
    understood: bool
    moved_m: float
    blocked_side: str | None = None  # where something was in the way, such as "ahead on your left"
    problem: str | None = None  # why some of it was not done

    @property
    def collided(self) -> bool:
        return self.blocked_side is not None


@dataclass(frozen=True, eq=False)
class CaptionedPicture:
    """A picture that a model gets after its present view."""

    part: str  # "around1" and so on, "map", or WHOLE_VIEW for an earlier frame; with `step`, it names the file
    step: int
    caption: str  # the rest of "Picture 2 is"
    rgb: np.ndarray

    @functools.cached_property
    def png(self) -> bytes:
        return png(self.rgb)


@dataclass(frozen=True, eq=False)
class Percept:
    """All that an agent knows. It comes from its sensors and its memory, and not from the scene or the goal."""

    agent: str
    step: int
    pose: Pose  # as it senses it
    rgb: np.ndarray
    depth: np.ndarray  # float32 metres along the view axis; infinite where nothing is seen, or if it is given none
    history: tuple[PastAction, ...]
    heard: tuple[tuple[str, str], ...]  # speaker and words
    companions: tuple[str, ...]
    stops_done: int
    pictures: tuple[CaptionedPicture, ...]  # the views of `look around`, then earlier frames, then its map
    notes: tuple[str, ...]
    question: str
    awaited: ExpectedReply
    decisions_left: int  # with this one
    read_sensors: Callable[[], SensorReading | None]

    @functools.cached_property
    def sensors(self) -> SensorReading | None:
        """Those that `agents.sensors` declares."""
        return self.read_sensors()

    @functools.cached_property
    def png(self) -> bytes:
        """Its view as a file. Encoding takes longer than drawing, so it waits until someone reads it."""
        return png(self.rgb)

    @property
    def is_last(self) -> bool:
        return self.decisions_left == 1

    def request(self, text: str, purpose: str = WHOLE_VIEW, png: bytes = b"", options: tuple[str, ...] = ()) -> Request:
        """Builds a question about all its pictures, or about `png` alone, labelled with who asks and when."""
        labels = {"agent": self.agent, "step": self.step}
        images = (png,) if png else (self.png, *(picture.png for picture in self.pictures))
        return Request((Message(text, images),), options=options, purpose=purpose, labels=labels, sensors=self.sensors)


@dataclass(frozen=True)
class OperatorInput:
    """What comes from outside the run: a new task, and words that drive the agent in place of its mind's."""

    task: str | None = None
    move: str | None = None
    by: str = OPERATOR
    reading: Reading | None = None  # what `move` says, if its author knows


@dataclass(frozen=True)
class Proposal:
    """What a model said, and how that was read. The body's limits have yet to apply."""

    raw_text: str
    reading: Reading
    wall_ms: int
    choice: MoveChoice | None = None
    navigation: NavigationState | None = None
    draw_map: Callable[[], np.ndarray] | None = None  # pictures what `navigation` describes, until the next decision


class ReplySource(Protocol):
    """A model, or the replies that one once gave."""

    def ask_all(self, requests: Sequence[Request]) -> list[Reply]: ...


@dataclass(frozen=True)
class MindBrief:
    """All that a mind is told of the config."""

    name: str
    task: TaskConfig
    body: BodySettings
    camera: CameraConfig
    interpreter: InterpreterConfig
    takes_notes: bool
    has_detector: bool  # its model finds boxes, and cannot chat
    other_things: tuple[str, ...] | None  # what a detector tells the goal apart from
    room_stops: tuple[int, ...] = ()  # those that its task words as rooms
    may_go_out: bool = False


class Mind(ABC):
    """One way of asking a model for a move."""

    def __init__(self, settings: MindBrief) -> None:
        self.settings = settings

    @staticmethod
    def max_requests(model: ModelConfig) -> int:
        """Counts the requests that one decision may make of this model."""
        return 1

    def with_task(self, task: TaskConfig) -> "Mind":
        """Gives the mind that goes on when the agent is told a new task."""
        return type(self)(replace(self.settings, task=task))

    @abstractmethod
    def decide(self, seen: Percept, source: ReplySource) -> Proposal:
        """Asks `source` what to do, and reads its replies."""
