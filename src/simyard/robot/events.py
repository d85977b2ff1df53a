"""What a robot run's record holds: its details, its events and its outcome. docs/formats.md describes them."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from simyard.causes import AgentCause, Cause
from simyard.runs import rates
from simyard.runs.format import RecordModel, optional
from simyard.stats.rates import rate_of

Action = Annotated[tuple[float, ...], Field(min_length=4, max_length=8)]  # in the action space of the run's config
FixturePoses = dict[str, Annotated[tuple[float, ...], Field(min_length=7, max_length=7)]]  # position, quaternion
Verdict = Literal["success", "failure", "error", "stopped"]


class RobotCause(Cause):
    """Why an episode failed."""

    NEVER_REACHED = "never_reached", "it never reached the object"
    WRONG_OBJECT = "wrong_object", "it went for the wrong object"
    NO_GRASP = "no_grasp", "it failed to grasp the object"
    DROPPED = "dropped", "it dropped the object"
    MISPLACED = "misplaced", "it left the object out of place"
    KNOCKED_OVER = "knocked_over", "it knocked something over"
    STALLED = "stalled", "it stalled"
    SUBGOAL_SHORT = "subgoal_short", "it was one subgoal short"
    INVALID_ACTION = "invalid_action", "it gave an invalid action"
    OUT_OF_RANGE = "out_of_range", "most of its actions were far out of range"
    UNSTABLE_PHYSICS = "unstable_physics", "it made the physics unstable"
    OUT_OF_STEPS = "out_of_steps", "it ran out of steps"
    POLICY_STOPPED = "policy_stopped", "the policy stopped"
    OUT_OF_TURNS = "out_of_turns", "the planner used its turns"
    OUT_OF_BUDGET = "out_of_budget", "the planner used its requests or tokens"
    GAVE_UP = "gave_up", "the agent gave the episode up"


class RobotErrorCause(Cause):
    """What went wrong that is not the policy's doing."""

    EPISODE_ERROR = "episode_error", "the policy's server or the simulator failed"
    CHECKPOINT_CHANGED = "checkpoint_changed", "the checkpoint changed"


FAILURE_CAUSES: dict[str, Cause] = {cause.value: cause for cause in (*AgentCause, *RobotCause)}


def cause_in_words(code: str) -> str:
    return FAILURE_CAUSES[code].words if code in FAILURE_CAUSES else code


class RobotDetails(RecordModel):
    """What is known before the first episode."""

    preprocessing: dict[str, JsonValue] = Field(default_factory=dict)
    preset: str | None = None
    departures: dict[str, JsonValue] = Field(default_factory=dict)
    checkpoint: str | None = None
    settling_steps: int = 0
    policy: str | None = None
    task: str = ""


class RecordedTask(RecordModel):
    """A user's own task, in a file of the run's folder."""

    version: Literal[1, 2] = 1  # 2 if it has `fixtures`
    bddl: str
    init_states: tuple[tuple[float, ...], ...]
    fixtures: tuple[FixturePoses, ...] = optional(())


class _EpisodeEvent(RecordModel):
    type: str
    episode: int
    step: int


class StateEvent(_EpisodeEvent):
    """The hash settles a replay on the same kind of processor. The joints, which old records lack, are for others."""

    state: str
    qpos: list[float] | None = optional()
    qvel: list[float] | None = optional()


class StartEvent(StateEvent):
    """An episode begins."""

    type: Literal["start"] = "start"
    suite: str
    task: int
    name: str
    init_state: int
    max_steps: int
    goal: list[str]
    file: str | None = optional()  # a RecordedTask, for a task of the user's own
    file_sha256: str | None = optional()
    instruction: str | None = optional()  # for a task of LIBERO-Plus or LIBERO-PRO


class StepsEvent(StateEvent):
    """The actions from `step` on, and the state after the last."""

    type: Literal["steps"] = "steps"
    actions: list[Action]
    predicates: list[str]  # after each action, a 0 or a 1 for each part of the goal


class InstructionEvent(_EpisodeEvent):
    """What the policy is told from this step on, and the planner's reply if a planner chose it."""

    type: Literal["instruction"] = "instruction"
    text: str
    planner: str | None = optional()
    mode: str | None = optional()
    reply: str | None = optional()


class FaultEvent(_EpisodeEvent):
    """An injected fault strikes before this step."""

    type: Literal["fault"] = "fault"
    fault: Literal["drop", "move", "push"]
    item: str
    shift: list[float] | None = optional()
    force: list[float] | None = optional()  # in newtons, on the hand


class EndEvent(_EpisodeEvent):
    """How an episode ended, and who acted in it."""

    type: Literal["end"] = "end"
    outcome: Verdict
    cause: str | None = None  # for a failure, a key of FAILURE_CAUSES
    cause_step: int | None = optional()  # where a cause that was read from the simulator's state shows
    message: str | None = None
    policy: str | None = None
    stand_in: bool = False
    checkpoint: str | None = None
    seeded: bool = True
    preprocessing: dict[str, JsonValue] | None = None
    action_horizon: int | None = None
    chunk_size: int = 0
    policy_calls: int = 0
    policy_ms: int = 0
    policy_actions: int = 0  # those that were taken
    out_of_range_share: float = 0.0  # of those, the ones with a number outside the action space's limits
    # What happened in this episode that the protocol does not allow, beyond the run's own settings.
    departures: dict[str, JsonValue] = Field(default_factory=dict)
    video: str | None = None
    server: str | None = optional()  # the address that served it, if the policy has several


RobotEvent = StartEvent | StepsEvent | InstructionEvent | FaultEvent | EndEvent
EVENTS: TypeAdapter[RobotEvent] = TypeAdapter(Annotated[RobotEvent, Field(discriminator="type")])


class EpisodeCounts(RecordModel):
    """Errors count as episodes that did not succeed. Stopped episodes count as nothing."""

    episodes: int
    successes: int
    failures: int
    errors: int

    @property
    def judged(self) -> int:
        return self.successes + self.failures

    @property
    def rate(self) -> float | None:
        return rate_of(self.successes, self.failures, self.errors)

    @property
    def rate_in_words(self) -> str:
        return rates.in_words(self.successes, self.judged, self.errors)


class TaskCounts(EpisodeCounts):
    """The episodes of one task."""

    suite: str
    index: int
    name: str


class RobotOutcome(EpisodeCounts):
    """The episodes of a whole run."""

    success_rate: float | None
    interval_95: tuple[float, float]
    causes: dict[str, int] = Field(default_factory=dict)  # failures, by their cause's code
    out_of_range_share: float = 0.0  # of all the policy's actions
    departures: dict[str, JsonValue] = Field(default_factory=dict)  # the settings' and the episodes'
    policy: str
    stand_in: bool
    tasks: list[TaskCounts]
