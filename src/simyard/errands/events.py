"""The lines of an errand's record, its outcome and its causes of failure."""

from dataclasses import dataclass
from typing import Literal

from pydantic import with_config

from simyard.causes import Cause
from simyard.embodied.language.command import Command
from simyard.errands.names import Colour, Kind, PlaceName, Thing
from simyard.runs.format import RecordModel, optional
from simyard.spatial.pose import Pose
from simyard.wording import counted

RULES_VERSION = 1  # a record of other rules is shown, and not replayed

PointingVerb = Literal["go", "open", "close", "pick", "put", "give"]
Verb = Literal["move", "ask", "wait", "give up", "unclear"] | PointingVerb
PHRASES: dict[PointingVerb, str] = {
    "go": "go to",
    "open": "open",
    "close": "close",
    "pick": "pick up",
    "put": "put down at",
    "give": "give to",
}


class ErrandCause(Cause):
    """Why an errand failed: how far the agent got with the first thing that it did not deliver."""

    WRONG_THING = "wrong_thing", "it handed over the wrong thing"
    NOT_DELIVERED = "not_delivered", "it picked the thing up, and did not deliver it"
    NOT_PICKED_UP = "not_picked_up", "it had the thing in view, and did not pick it up"
    SHUT_AWAY = "shut_away", "the thing stayed shut away"
    NEVER_IN_VIEW = "never_in_view", "it never had the thing in view"


@with_config(RecordModel.model_config)
@dataclass(frozen=True)
class Action:
    """What the agent does in one step. `move` has a command, a pointing verb a pixel, and `ask` a kind of thing."""

    verb: Verb
    command: Command | None = None
    pixel: tuple[int, int] | None = None  # from the left, and from the top
    kind: Kind | None = None
    colour: Colour | None = None

    def __str__(self) -> str:
        """Writes the action in the words that are read as it."""
        if self.command:
            return self.command.as_text()
        if self.verb in PHRASES:
            return f"{PHRASES[self.verb]} pixel {self.pixel}"
        return f"ask about the {self.topic}" if self.verb == "ask" else self.verb

    @property
    def topic(self) -> str:
        return f"{self.colour} {self.kind}" if self.colour else str(self.kind)


@with_config(RecordModel.model_config)
@dataclass(frozen=True)
class Statement:
    """What one sentence says: that the thing is the speaker's own, or where it was at some time."""

    thing: Thing
    is_own: bool = False
    place: PlaceName | None = None
    holder: str | None = None
    time_s: int = 0
    told_by: str | None = None  # if the speaker did not see it


@with_config(RecordModel.model_config)
@dataclass(frozen=True)
class Speech:
    """Something that is said aloud. Its statements hold no more than its text."""

    speaker: str
    listener: str
    text: str
    is_heard: bool = True  # by the agent
    statements: tuple[Statement, ...] = ()


class ShownPerson(RecordModel):
    name: str
    pose: Pose


class ShownThing(RecordModel):
    thing: Thing
    x: float
    y: float
    where: str  # a place's name, or who holds it
    is_held: bool
    is_shut_away: bool


class Subgoal(RecordModel):
    text: str
    is_met: bool


class Moment(RecordModel):
    """One step, and the world after it. Step 0 is the start, and has no action."""

    step: int
    action: Action | None
    reply: str | None = optional()  # the words that were read as the action
    reading: str  # the action in words
    is_refused: bool
    result: str
    speech: list[Speech]
    people: list[ShownPerson]  # the agent first
    things: list[ShownThing]
    opened: list[int]  # indices into the plan's openers
    subgoals: list[Subgoal]
    frame: str | None = optional()  # the agent's view
    frame_sha256: str | None = optional()


class Outline(RecordModel):
    """A named shape on the floor plan."""

    name: str
    corners: list[tuple[float, float]]


class FloorPlan(RecordModel):
    rooms: list[Outline]
    doorways: list[Outline]
    furniture: list[Outline]
    openers: list[Outline]  # while they are shut


class ErrandDetails(RecordModel):
    """What is known before the first step. With the moments, it is all that the page and the video need."""

    rules: int
    agent: str
    request: str
    max_steps: int
    colours: dict[str, str]  # by the name of a colour, and of a resident for their shirt
    picture_size: tuple[int, int]
    plan: FloorPlan


class ErrandOutcome(RecordModel):
    success: bool
    cause: ErrandCause | None
    subgoals_met: int
    subgoals: int
    steps: int
    walked_m: float
    questions: int
    refused: int  # actions, with those that could not be read

    def in_words(self) -> str:
        progress = f"{self.subgoals_met} of {self.subgoals} subgoals in {counted(self.steps, 'step')}"
        return f"{progress}; {self.cause.words}" if self.cause else progress
