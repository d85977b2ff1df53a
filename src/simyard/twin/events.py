"""What a twin record holds. docs/formats.md describes each field.

The defaults fill in what older records, and SD-AgentFoundry-3D's, do not have.
"""

import math
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue

from simyard.causes import AgentCause, Cause
from simyard.embodied.language.command import Command, action_text
from simyard.runs.format import RecordModel, optional
from simyard.scenes.config import FIRST_FLAT, FLAT
from simyard.spatial.pose import Point, Pose

# Raised whenever the same replies would give other events. Only a record of this version is replayed.
RULES_VERSION = 4
FIRST_RULES = 1  # their records name no version
FIRST_RULES_IN_TODAYS_FLAT = 4
SAME_BOUNDS_M = 0.1
# Who can move an agent in place of its model: a person at the live view, or a program that uses the tools.
OPERATOR = "operator"
OUTSIDE_AGENT = "outside agent"

ChoiceBy = Literal["menu", "looking"]


class TwinCause(Cause):
    """Why a trial failed, when the agent kept answering until the end."""

    NO_ACTION = "no_action", "most replies held no action"
    NEVER_SAW = "never_saw", "it never saw the goal"
    SAW_AND_MISSED = "saw_and_missed", "it saw the goal and missed it"
    WRONG_THING = "wrong_thing", "it stopped at the wrong thing"
    STUCK = "stuck", "it was stuck"
    NOT_HEARD = "not_heard", "nobody was heard"
    HARDLY_MOVED = "hardly_moved", "it hardly moved"
    COLLIDED = "collided", "most moves ran into something"
    MISSED_STOP = "missed_stop", "it missed a later stop"
    OUT_OF_DECISIONS = "out_of_decisions", "it ran out of decisions"
    WRONG_ANSWER = "wrong_answer", "its answer was wrong"
    NO_ANSWER = "no_answer", "it gave no answer"
    DONE_ELSEWHERE = "done_elsewhere", "it said done away from the goal"
    NEVER_DONE = "never_done", "it reached the goal and did not say done"


class MoveChoice(RecordModel):
    """The moves that choice mode offered, and the key of the one that was picked."""

    by: ChoiceBy
    offered: dict[str, str]
    picked: str | None


class SightingState(RecordModel):
    """A place where the navigator's models may have seen its goal."""

    position: Point
    belief: float
    checked: bool


class NavigationState(RecordModel):
    """What the navigator knew and meant at one decision."""

    activity: str
    looking_for: str
    heading_for: Point | None = None
    frontiers: list[Point] = Field(default_factory=list)  # the best few
    sightings: list[SightingState] = Field(default_factory=list)
    ends: bool = optional(False)  # it ends the run itself


class DecisionEvent(RecordModel):
    """A line of run.jsonl: one decision, from the moment of looking until the movement ends."""

    step: int
    sim_time: float = Field(ge=0)
    pose_before: Pose
    frame: str | None = None
    raw_text: str = ""
    command: Annotated[Command, BeforeValidator(lambda command: command or Command())] = Command()
    parse_status: str = "ok"
    parse_notes: list[str] = Field(default_factory=list)
    clamped: bool = False
    blocked_by_bounds: bool = False
    pose_after: Pose
    inference_wall_ms: int | float = 0
    agent: str = "agent"
    model: str = ""
    stand_in: bool = False
    action_mode: str = "text"
    choice: MoveChoice | None = None
    requested: Command = Command()  # before the body's limits
    thinking_s: float = Field(0, ge=0)
    path: list[Point] = Field(default_factory=list)  # the feet after each tick
    travelled_m: float = 0.0
    collided_with: str | None = None
    said: str | None = None
    heard_by: list[str] = Field(default_factory=list)
    stops_done: int = 0
    success: bool | None = None
    done: bool = optional(False)
    at_goal: bool = optional(False)  # the last stop of a goal that waits for `done` is met here
    answer: str | None = optional()
    turn_after: float = optional(0.0)  # the degrees of the command's turn that were ordered after its move
    looked_around: bool = optional(False)
    pixel: tuple[float, float] | None = optional()  # what it walked toward, in pixels from the top left
    note: str | None = optional()  # the agent's own, to itself
    more_frames: tuple[str, ...] = optional(())  # the pictures that it was given after `frame`, in their order
    navigation: NavigationState | None = optional()
    map_frame: str | None = optional()  # a picture of the navigator's map
    new_task: str | None = optional()
    driven: bool = optional(False)
    frame_sha256: str | None = optional()

    def as_text(self) -> str:
        """Words what the agent did, in the motion language."""
        if self.pixel:
            pixel = f"pixel ({self.pixel[0]:g}, {self.pixel[1]:g})"
            movement = Command(pitch_delta=self.command.pitch_delta).as_text()
        else:
            pixel = None
            movement = self.command.as_text(self.turn_after)
        return action_text(movement, pixel, looks_around=self.looked_around, done=self.done, answer=self.answer)


class _AgentRow(RecordModel):
    name: str
    model: str
    stand_in: bool
    action_mode: str = "text"
    shortest_path_m: float | None = None


class AgentSummary(_AgentRow):
    """An agent before its first decision."""

    has_goal: bool = False
    task: str = ""
    goal_boxes: list[tuple[Point, Point]] = Field(default_factory=list)
    question: str | None = optional()
    measures_distance: bool = optional(False)  # its outcome has SoftSPL and the distance to the goal
    truth: str | None = optional()


class SceneSummary(RecordModel):
    """Enough to tell whether a file is the scene that a run was made in."""

    triangles: int
    bounds: tuple[Point, Point]
    sha256: str | None = optional()  # of all the files that it reads; a built-in scene has none

    def fits(self, triangles: int, sha256: str | None, bounds: list[list[float]] | None = None) -> bool:
        """True for a scene that may be this one. Older records have only its triangles to go by, or its `bounds`."""
        if self.sha256:
            return self.sha256 == sha256
        is_as_large = bounds is not None and max(map(math.dist, self.bounds, bounds)) < SAME_BOUNDS_M
        return self.triangles == triangles or is_as_large


class TwinDetails(RecordModel):
    """The manifest's `details`."""

    rules_version: int = FIRST_RULES
    scene: SceneSummary | None = None
    agents: list[AgentSummary] = Field(min_length=1)
    warnings: list[str] = Field(default_factory=list)
    labels: JsonValue = optional()  # what the labels file held, since users go on editing it

    @property
    def has_current_rules(self) -> bool:
        return self.rules_version == RULES_VERSION

    def scene_path(self, usd_path: str) -> str:
        """Gives today's name for the scene that the run's config names."""
        return FIRST_FLAT if usd_path == FLAT and self.rules_version < FIRST_RULES_IN_TODAYS_FLAT else usd_path


class _Scores(RecordModel):
    decisions: int
    success: bool | None  # None where there is no goal
    spl: float | None
    collisions: int
    parse_rate: float | None
    cause: AgentCause | None = optional()
    soft_spl: float | None = optional()  # these two are for a reach goal
    distance_to_goal_m: float | None = optional()  # at the end, along the floor


class AgentOutcome(_Scores, _AgentRow):
    """How one agent did."""

    path_m: float
    answer: str | None = optional()
    truth: str | None = optional()


class TwinOutcome(_Scores):
    """How the whole team did: the `outcome` of result.json."""

    stand_in: bool
    agents: list[AgentOutcome]
    operated: int = optional(0)  # decisions in which an operator drove, or changed the task
    usage: dict[str, int] | None = optional()  # requests, input_tokens and output_tokens
