"""Writes a video of each failed trial of an evaluation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from simyard.config.text_files import read_bytes
from simyard.errors import SimyardError, did_you_mean
from simyard.runs import RecordError
from simyard.viewer.pages import open_view
from simyard.viewer.reports import MAX_BYTES, RESULTS
from simyard.viewer.video import write_video
from simyard.worlds import Locations
from simyard.worlds.views import Size

LONGEST_PART = 40  # of a file's name, in characters


class TrialResult(BaseModel):
    """What a video needs of a trial's row in results.json."""

    agent: str
    suite: str
    task: str
    seed: int
    status: str
    cause: str = ""
    cause_code: str = ""
    record: str = ""
    label: str = ""
    stand_in: bool = False

    @property
    def name(self) -> str:
        return f"{self.agent} on {self.suite}, task {self.task}, seed {self.seed}"

    @property
    def file_name(self) -> str:
        """It ends as the record's name does, so a trial that has run again gets a new video."""
        parts = (self.agent, self.suite, self.task, f"seed{self.seed}", self.cause_code, self.record[-6:])
        return "-".join(re.sub(r"\W+", "_", part, flags=re.ASCII)[:LONGEST_PART] for part in parts if part) + ".mp4"


class _Results(BaseModel):
    trials: list[TrialResult]


@dataclass(frozen=True)
class FailureVideo:
    """A failed trial's video, or the reason why it has none."""

    trial: TrialResult
    path: Path | None
    warnings: list[str]


def failures_of(
    evaluation: Path, *, agents: Sequence[str] = (), suites: Sequence[str] = (), causes: Sequence[str] = ()
) -> list[TrialResult]:
    """Lists the failures of these agents, suites and causes' codes, or of all. An error is no failure."""
    file = evaluation / RESULTS
    if not file.is_file():
        raise SimyardError(f"{evaluation} has no {RESULTS}; --failures takes the folder that `simyard eval` wrote")
    try:
        trials = _Results.model_validate_json(read_bytes(file, MAX_BYTES)).trials
    except ValidationError as error:
        raise SimyardError(f"{file} holds no evaluation's trials: {error.errors()[0]['msg']}") from None
    failures = [trial for trial in trials if trial.status == "failure"]
    _require_known("agent", agents, [trial.agent for trial in trials])
    _require_known("suite", suites, [trial.suite for trial in trials])
    _require_known("failure with the cause", causes, [trial.cause_code for trial in failures])
    for field, wanted in (("agent", agents), ("suite", suites), ("cause_code", causes)):
        failures = [trial for trial in failures if not wanted or getattr(trial, field) in wanted]
    return failures


def write_failure_videos(
    evaluation: Path,
    failures: Sequence[TrialResult],
    folder: Path,
    *,
    locations: Locations,
    size: Size | None,
    fps: float | None,
    force: bool,
) -> Iterator[FailureVideo]:
    """Writes each video into the folder. One that is already there is kept, unless `force` is set."""
    for trial in failures:
        path = folder / trial.file_name
        record = evaluation / trial.record
        if path.exists() and not force:
            yield FailureVideo(trial, path, [])
        elif not (trial.record and record.resolve().is_relative_to(evaluation.resolve())):
            yield FailureVideo(trial, None, ["it left no record in the evaluation's folder"])
        else:
            try:
                view = open_view(record, locations)
                write_video(view, path, size, fps)
            except RecordError as error:
                yield FailureVideo(trial, None, [str(error)])
            else:
                yield FailureVideo(trial, path, view.warnings)


def _require_known(kind: str, wanted: Sequence[str], known: Sequence[str]) -> None:
    for name in wanted:
        if name not in known:
            raise SimyardError(f"the evaluation has no {kind} {name!r}; {did_you_mean(name, sorted(set(known)))}")
