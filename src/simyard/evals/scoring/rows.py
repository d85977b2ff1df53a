"""The rows of results.json, which `evaluate` also returns. docs/formats.md describes them."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from simyard.stats.verdicts import Verdict


class PairedTrial(TypedDict):
    """What pairing needs of a trial. Every release has written all but `cluster`."""

    suite: str
    task: str
    agent: str
    seed: int
    status: Literal["success", "failure", "error", "unfinished"]
    start: str
    cluster: NotRequired[str]  # equal for tasks that are alike, such as those of one building


class TrialRow(PairedTrial):
    """It also holds the rest of the trial's Outcome."""

    cause: str
    cause_code: str
    message: str
    metrics: dict[str, float]
    record: str
    step: NotRequired[int]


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
    comparisons: int  # how many share the 5% chance of a wrong verdict
    more_trials: int


class Comparison(Difference):
    suite: str
    agent: str
    against: str


class Overall(TypedDict):
    """Two agents' difference in the mean over suites."""

    agent: str
    against: str
    pairs: int
    difference: float
    verdict_these_tasks: Verdict


class Rank(TypedDict):
    agent: str
    score: float  # its mean over suites; with `stop: settled`, a failure earns its share of subgoals
    trials: int
    beaten_by: list[str]


class Stop(TypedDict):
    """How an evaluation with `stop: settled` ended."""

    is_settled: bool
    planned: int  # trials, had it run them all


class Change(TypedDict):
    """One agent on one suite, from one evaluation to another. If any pair was scored, it is also a Difference."""

    suite: str
    agent: str
    against: str
    stand_in: bool
    new_errors: int
    regressed: bool


class Example(TypedDict):
    task: str
    seed: int
    message: str
    record: str
    step: int | None


class CauseCount(TypedDict):
    """The trials of one agent on one suite that failed, or had an error, for one cause."""

    suite: str
    agent: str
    status: str
    cause: str
    cause_code: str
    count: int
    examples: list[Example]


class Perturbation(TypedDict):
    suite: str  # the plain one
    axis: str
    level: int


class PaperPlace(TypedDict):
    """Where a score goes in its benchmark's own table."""

    table: str
    entry: str  # the name that the evaluation file gives, if any
    row: str  # empty for a suite that spans all rows
    column: str
    order: int  # among the columns
    columns: int  # how many the whole table has
    rows: int  # likewise
    tasks: int  # of the whole suite
    is_representative: bool  # it ran the whole suite, or the whole of a random sample


class Score(TypedDict):
    """One agent on one suite."""

    suite: str
    suite_version: int | None
    subset: str  # which of the suite's tasks ran, unless it was all of them
    perturbation: Perturbation | None
    paper_place: NotRequired[PaperPlace | None]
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
    weights: list[str]  # of its models, as their replies named them
    tasks: int
    successes: int
    failures: int
    errors: int
    unfinished: int  # cut short by the budget or by Ctrl+C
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
    scoring_version: int
    name: str
    results_hash: str
    stand_in: bool
    warnings: list[str]
    scores: list[Score]
    comparisons: list[Comparison]
    ranking: list[Rank]
    overall: list[Overall]
    stop: Stop | None
    robustness: list[dict[str, object]]
    causes: list[CauseCount]
    trials: list[TrialRow]
    unfinished: list[PairedTrial]
