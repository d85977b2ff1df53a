"""What `evaluate` returns, and `simyard eval --json` prints."""

from typing_extensions import TypedDict

from simyard.evals.scoring.rows import CauseCount, Comparison, Overall, Rank, Score, Stop


class TrialProgress(TypedDict, total=False):
    """How far an evaluation or an experiment got. A dry run has only the first four."""

    trials: int
    reused: int
    to_run: int  # in a dry run alone
    most_requests: dict[str, int]  # in a dry run alone, for each agent that has a model
    status: str  # finished, budget or interrupted
    ran: int
    errors: int
    report: str
    results_hash: str
    stand_in: bool
    warnings: list[str]


class Summary(TrialProgress, total=False):
    scores: list[Score]
    comparisons: list[Comparison]
    ranking: list[Rank]
    overall: list[Overall]
    stop: Stop | None
    robustness: list[dict[str, object]]
    causes: list[CauseCount]
