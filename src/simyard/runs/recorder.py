"""Records a run of any world: its events, its model calls and how it ended."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel

from simyard.causes import Cause
from simyard.errors import AgentFault, SimyardError
from simyard.models import BudgetExceeded, Call, Request
from simyard.runs import format as fmt
from simyard.runs.calls import RecordedCall
from simyard.runs.reader import Run, open_run
from simyard.runs.tool_calls import ToolEntry
from simyard.runs.writer import RunWriter

OutcomeT = TypeVar("OutcomeT", bound=BaseModel)


@dataclass(frozen=True)
class RunSummary(Generic[OutcomeT]):
    """What `run(config)` returns in every world."""

    run_dir: Path
    status: fmt.Status
    message: str | None
    outcome: dict[str, Any]  # as result.json holds it
    warnings: list[str]
    typed_outcome: OutcomeT
    fault: Cause | None = None  # of an AgentFault that ended the run

    def as_json(self) -> dict[str, object]:
        """Gives what the world's `run` command prints with --json."""
        ending = {"run_dir": str(self.run_dir), "status": self.status, "message": self.message}
        return ending | self.outcome | {"warnings": self.warnings}


class Recorder(Generic[OutcomeT]):
    """Makes the run's folder. `score` works the outcome out when the run ends.

    As a `with` block it ends the run, and turns a SimyardError or Ctrl+C into the status of `summary`.
    An AgentFault finishes the run, and makes its trial a failure.
    """

    summary: RunSummary[OutcomeT]

    def __init__(
        self,
        output_dir: str | Path,
        world: str,
        config: BaseModel,
        score: Callable[[Run], OutcomeT],
        *,
        details: BaseModel | None = None,
        stand_ins: Iterable[fmt.StandIn | None] = (),
        libraries: Iterable[str] = (),
        frame_name: Callable[[Request], str | None] | None = None,
    ) -> None:
        """Begins the record. `frame_name` names the file for a request's picture, or gives None to leave it out."""
        folder = Path(output_dir).expanduser()
        self._writer = RunWriter(folder, world, config, details or fmt.RecordModel(), stand_ins, libraries)
        self.path, self._score, numbers = self._writer.path, score, itertools.count(1)
        self._frame_name = frame_name or (lambda request: f"call_{next(numbers):05d}")
        self.warnings: list[str] = []
        self.message: str | None = None  # for a run that finishes

    def add_event(self, event: BaseModel) -> None:
        """Appends a line to run.jsonl."""
        self._writer.append(fmt.EVENTS, event)

    def add_tool_entry(self, entry: ToolEntry) -> None:
        """Appends a line to tools.jsonl."""
        self._writer.append(fmt.TOOLS, entry)

    def add_file(self, name: str, content: bytes) -> str:
        """Returns its SHA-256, which an event keeps as `file_sha256` beside `file`."""
        return self._writer.add_file(name, content)

    def add_frame(self, name: str, png: bytes) -> dict[str, str]:
        """Returns the fields by which an event refers to the picture. A name is saved only once."""
        relative = f"{fmt.FRAMES}/{name}.png"
        return {"frame": relative, "frame_sha256": self._writer.add_file(relative, png)}

    def add_call(self, call: Call, **labels: object) -> None:
        """Pass this as a model's `on_call`."""
        request, message = call.request, call.request.messages[-1]
        name = self._frame_name(request) if message.images else None
        fields = {"purpose": request.purpose, "prompt": None if request.purpose == "embed" else message.text}
        frame = self.add_frame(name, message.images[0]) if name else {}
        ending = {"reply": call.reply, "error": call.error, "wall_ms": call.wall_ms}
        self._writer.append(fmt.CALLS, RecordedCall.model_validate(request.labels | labels | fields | frame | ending))

    def finish(
        self, status: fmt.Status = "finished", message: str | None = None, fault: Cause | None = None
    ) -> RunSummary[OutcomeT]:
        """Writes result.json, for a run that is not in a `with` block."""
        outcome, message = self._score(open_run(self.path)), message or self.message
        self._writer.finish(status, outcome, message)
        self.summary = RunSummary(
            self.path, status, message, outcome.model_dump(mode="json"), self.warnings, outcome, fault
        )
        return self.summary

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if error is None:
            self.finish()
        elif isinstance(error, AgentFault):
            self.finish("finished", str(error), error.cause)
        elif isinstance(error, SimyardError):
            self.finish("budget" if isinstance(error, BudgetExceeded) else "error", str(error))
        elif isinstance(error, KeyboardInterrupt):
            self.finish("interrupted", "the run was interrupted")
        return isinstance(error, SimyardError | KeyboardInterrupt)
