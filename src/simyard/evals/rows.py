"""The rows of results.json, which `evaluate` also returns. docs/formats.md describes them."""

from typing import Literal

from typing_extensions import TypedDict


class PairedTrial(TypedDict):
    """What pairing needs of a trial. Every release has written it."""

    suite: str
    task: str
    agent: str
    seed: int
    status: Literal["success", "failure", "error"]
    start: str


class TrialRow(PairedTrial):
    """It also holds the rest of the trial's Outcome."""

    cause: str
    cause_code: str
    message: str
    metrics: dict[str, float]
    record: str


Verdict = Literal["better", "worse", "level", "open"]


class Difference(TypedDict):
    tasks: int
    pairs: int
    pairs_with_errors: int
    difference: float
    interval_95: list[float]
    interval_these_tasks: list[float]
    verdict: Verdict  # for tasks like these
    verdict_these_tasks: Verdict
    verdict_in_words: str
    more_trials: int


class Perturbation(TypedDict):
    suite: str  # the plain one
    axis: str
    level: int


class Score(TypedDict):
    """One agent on one suite."""

    suite: str
    suite_version: int | None
    perturbation: Perturbation | None
    agent: str
    curve: str | None
    training_step: int | None
    planned: int
    label: str
    stand_in: bool
    stand_in_kinds: list[str]
    preset: str | None
    departures: dict[str, object]
    protocol: str
    checkpoint: str | None
    tasks: int
    successes: int
    failures: int
    errors: int
    success_rate: float | None
    interval_95: list[float]
    interval_these_tasks: list[float]
    metrics: dict[str, float]
    requests: int
    input_tokens: int
    output_tokens: int
    latency_ms: float | None
    trial_s: float | None
    conditions: list[dict[str, object]]


class Results(TypedDict):
    format_version: int
    name: str
    results_hash: str
    stand_in: bool
    warnings: list[str]
    scores: list[Score]
    comparisons: list[dict[str, object]]
    robustness: list[dict[str, object]]
    causes: list[dict[str, object]]
    trials: list[TrialRow]
