"""What came of a trial, in the terms that every world shares."""

from typing import Any, Literal

from pydantic import BaseModel, Field, JsonValue, model_validator

from simyard.causes import Cause, ErrorCause
from simyard.config.layers import flattened
from simyard.models import ModelConfig
from simyard.models.backends import BACKENDS
from simyard.models.messages import TOOL_TURN
from simyard.models.vision import VISION_CHECK
from simyard.runs import Run, StandIn, open_run
from simyard.runs.format import optional
from simyard.runs.recorder import RunSummary
from simyard.worlds.inputs import Inputs
from simyard.worlds.trials import Job


class Conditions(BaseModel):
    """The usual reasons why a score does not come again."""

    versions: dict[str, str] = {}
    preprocessing: dict[str, JsonValue] = {}
    seeding: str = "seeded"


class EvidenceFrame(BaseModel):
    """A picture from the trial's record."""

    file: str  # within its run folder
    caption: str


class AnswerEvidence(BaseModel):
    """For a task that is a question: what the agent said, and the frames behind that."""

    question: str
    answer: str | None = None
    truth: str
    note: str = ""
    frames: list[EvidenceFrame] = []


class Outcome(BaseModel):
    """A world sets `status`, a `Cause` unless it is a success, and any of the fields up to `checkpoint`."""

    # An error says nothing about the agent. A trial that the budget cut short is `unfinished`, and is not kept.
    status: Literal["success", "failure", "error", "unfinished"]
    cause: str | None = ""  # its words
    message: str = ""
    step: int | None = optional()  # at which the viewer shows the cause
    metrics: dict[str, float] = {}
    start: str = ""  # hashes of the world's state
    end: str = ""
    label: str = ""
    waits: int = 0  # for a model or a policy
    waited_ms: int = 0
    evidence: AnswerEvidence | None = optional()
    preset: str | None = None
    departures: dict[str, object] = {}  # settings that differ from the suite's or the preset's
    checkpoint: str | None = None
    cause_code: str = ""
    stand_in: bool = False
    stand_in_kinds: tuple[StandIn, ...] = ()
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    wall_s: float = 0.0
    was_killed: bool = False  # at its time limit, so it may have spent more than its record shows
    record: str = ""  # the name of its run folder
    conditions: Conditions = Conditions()
    inputs: Inputs = Field(default_factory=Inputs)

    @model_validator(mode="before")
    @classmethod
    def _spell_out_cause(cls, data: Any) -> Any:
        return data | _cause_fields(data.get("cause") or "")

    def as_error(self, cause: Cause, message: str) -> "Outcome":
        """Gives the same trial as an error, which says nothing about the agent."""
        return self.model_copy(update={"status": "error", "message": message, **_cause_fields(cause)})

    def as_failure(self, cause: Cause) -> "Outcome":
        return self.model_copy(update={"status": "failure", **_cause_fields(cause)})


def _cause_fields(cause: str) -> dict[str, str]:
    return {"cause": cause.words, "cause_code": cause.value} if isinstance(cause, Cause) else {"cause": cause}


def outcome_of(
    summary: RunSummary[Any],
    job: Job,
    verdict: Outcome,
    *,
    is_seeded: bool = True,
    preprocessing: dict[str, JsonValue] | None = None,
    model: ModelConfig | None = None,
) -> Outcome:
    """Adds what the record says to the world's verdict. A run that did not finish overrules it.

    `model` is the one that ran, where the world has put another in the place of the job's.
    """
    run, task, outcome = open_run(summary.run_dir), job.trial.task, verdict.model_copy(deep=True)
    model = (model or job.model) if job.model else job.agent_model
    preprocessing = dict(preprocessing or {})
    if model and model.backend in ("transformers", "detector") and run.status == "finished":
        from simyard.models.backends.local.in_process import arithmetic

        preprocessing["precision"] = arithmetic(model)
    is_seeded &= add_record(outcome, run, model)
    unused = {name for backend in BACKENDS.values() for name in backend.libraries}
    unused -= set(BACKENDS[model.backend].libraries if model else ())
    versions = {name: version for name, version in run.manifest.versions.items() if name not in unused}
    outcome.conditions = Conditions(
        versions=versions,
        preprocessing=preprocessing,
        seeding="seeded" if is_seeded else "the agent is unseeded",
    )
    if task.suite and not outcome.preset:  # a task of the user's own has no protocol to depart from
        outcome.departures = dict(flattened(task.settings)) | ({"file": task.file.main.name} if task.file else {})
    if run.status == "budget":
        outcome.status = "unfinished"
    elif run.status != "finished":
        return outcome.as_error(ErrorCause.RUN_FAILED, summary.message or "")
    elif summary.fault:
        return outcome.as_failure(summary.fault).model_copy(update={"message": summary.message or ""})
    return outcome


def add_record(outcome: Outcome, run: Run, model: ModelConfig | None) -> bool:
    """Fills in the record's name, its stand-ins and its model calls. Returns whether every reply was seeded."""
    outcome.record = run.path.name
    outcome.stand_in = run.stand_in
    outcome.stand_in_kinds = run.manifest.stand_in_kinds
    calls = list(run.typed_calls())
    if run.has_tool_calls:  # a skill's models are the world's, and not the agent's
        calls = [call for call in calls if call.purpose in (TOOL_TURN, VISION_CHECK)]
    replies = [call.reply for call in calls if call.reply]
    weights = {reply.weights for reply in replies}
    if not model or model.backend != "python":  # a function's own files tell what it is
        outcome.inputs.weights = sorted(filter(None, weights))
    if not model:
        return True
    if BACKENDS[model.backend].has_weights and (None in weights or (not replies and (calls or outcome.was_killed))):
        outcome.inputs.has_unknown_weights = True
    outcome.requests += len(calls)
    outcome.waits += len(calls)
    outcome.waited_ms += sum(call.wall_ms for call in calls)
    outcome.input_tokens += sum(reply.input_tokens for reply in replies)
    outcome.output_tokens += sum(reply.output_tokens for reply in replies)
    return not any(reply.unseeded for reply in replies)
