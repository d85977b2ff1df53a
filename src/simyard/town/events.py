"""The typed lines of a town's record, its outcome, and why a trial fails."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from simyard.causes import Cause
from simyard.runs.format import RecordModel, optional

START_FILE = "start.json.z"
DATABASE_FILE = "town.sqlite3"

MindState = Literal["offline", "capped", "backing_off", "live"]


class TownCause(Cause):
    """Why a recall or a news trial fails. An errand's causes are with its scoring."""

    NOTHING_RECALLED = "nothing_recalled", "nothing was recalled"
    WRONG_RECALL = "wrong_recall", "the wrong thing was recalled"
    NEVER_PASSED_ON = "never_passed_on", "it was never passed on"
    SPREAD_TOO_LITTLE = "spread_too_little", "it spread too little"


class StartEvent(RecordModel):
    """The first event of a run. Its `file` holds the scenario, and the state in which the run found the town."""

    type: Literal["start"] = "start"
    time: int
    file: str
    file_sha256: str


class InputEvent(RecordModel):
    """One thing that came into the town from outside. The rules check it as they apply it."""

    type: Literal["input"] = "input"
    time: int
    command: dict[str, object] | None = optional()
    unparsed_errand: dict[str, object] | None = optional()
    decision: dict[str, object] | None = optional()
    settings: dict[str, int | bool] | None = optional()


class CheckpointEvent(RecordModel):
    """The state that a replay must arrive at. `file` holds what has happened since the checkpoint before."""

    type: Literal["checkpoint"] = "checkpoint"
    time: int
    state_hash: str
    file: str | None = optional()  # only in a run that has no database of its own
    file_sha256: str | None = optional()


RecordEvent = StartEvent | InputEvent | CheckpointEvent
EVENTS = TypeAdapter[RecordEvent](Annotated[RecordEvent, Field(discriminator="type")])


class TownDetails(RecordModel):
    """The town's part of a run's manifest. Only a trial has a `task`."""

    mind: str = ""
    task: str | None = optional()


class CallTimes(TypedDict):
    count: int
    mean_ms: int


class MindStatus(TypedDict):
    """What the mind has done so far. Older records have no `answers` or `decisions`."""

    label: str
    state: MindState
    retry_in_s: float
    max_requests: int | None
    requests: int
    input_tokens: int
    output_tokens: int
    embedding_requests: int
    retrieval: str
    answers: NotRequired[int]
    errors: int
    decisions: NotRequired[int]
    fallbacks: int
    failing: NotRequired[str | None]  # why the model could not be reached, until a call gets through
    last_error: str | None
    last_call_ms: dict[str, int]
    calls: dict[str, CallTimes]


class TownOutcome(RecordModel):
    """How a run ended.

    `sim_seconds` is the town's whole age, and `ran_seconds` this run's part of it. Only a trial has `success`.
    """

    residents: int
    sim_seconds: int
    ran_seconds: int
    state_hash: str
    database: str | None
    stand_in: bool
    requests_per_resident_hour: float
    mind: MindStatus
    success: bool | None = optional()


def describe_mind(usage: MindStatus) -> str:
    """Says in words who did the thinking, and how much of it."""
    label = usage["label"]
    if usage["state"] == "offline" or "answers" not in usage:
        return label
    if not usage["answers"]:
        why = "never gave a usable answer" if usage["requests"] or usage["fallbacks"] else "was never asked"
        return f"rules (stand-in), since {label} {why}"
    if usage["fallbacks"]:
        return f"{label}, and rules for {usage['fallbacks']:,} of {usage['decisions']:,} decisions"
    return label
