"""What a comparison of layouts found: results.json, and all that the report shows."""

from typing import Literal

from simyard.runs.format import RecordModel, StandIn, Status
from simyard.spatial.pose import Pose

RESULTS_VERSION = 1

ProblemKind = Literal["goal_missing", "goal_unreachable", "start_missing", "start_blocked"]
_PROBLEMS: dict[ProblemKind, str] = {
    "goal_missing": "lacks the goal {}",
    "goal_unreachable": "has no way to the goal {}",
    "start_missing": "lacks the room {}, which is a start",
    "start_blocked": "blocks the start {}",
}


class TripProblem(RecordModel):
    """A start or a goal that one layout spoils."""

    layout: str
    kind: ProblemKind
    name: str
    trips: list[int] = []  # noqa: RUF012

    @property
    def in_words(self) -> str:
        trips = f" (trip{'s' if len(self.trips) > 1 else ''} {', '.join(map(str, self.trips))})" if self.trips else ""
        return f"The layout {self.layout} {_PROBLEMS[self.kind].format(self.name)}{trips}"


class TripRun(RecordModel):
    """One trip in one layout."""

    layout: str
    agent: str = ""  # who decided, and all that it was given
    start: Pose
    record: str  # the run's folder, from the report's
    status: Status
    message: str | None
    success: bool | None  # None if an error ended the run
    path_m: float
    shortest_path_m: float | None  # None where there is no way
    collisions: int
    decisions: int


class Pair(RecordModel):
    """One trip, with its run in each layout. It has no runs if a layout lacks its goal or its start."""

    trip: int  # from 1
    start: str
    goal: str
    runs: list[TripRun]


class PairedDifference(RecordModel):
    """A layout's mean less the first layout's, over the same trips."""

    pairs: int
    first_mean: float
    mean: float
    difference: float
    interval_95: tuple[float, float] | None  # None where the pairs set no bound
    higher: int  # the pairs in which this layout's figure is the higher
    lower: int
    settled: int = 0  # 1 or -1 if it is higher or lower for trips like these, allowing for the number of figures


class Contrast(RecordModel):
    """One layout against the first. A figure is None where no pair has it."""

    layout: str
    against: str
    success: PairedDifference | None
    path_m: PairedDifference | None  # of trips that succeeded in both
    shortest_path_m: PairedDifference | None  # of trips that have a way in both
    collisions: PairedDifference | None


class LayoutSummary(RecordModel):
    """Where a layout came from."""

    name: str
    scene: str
    variants: dict[str, dict[str, str]]


class LayoutResults(RecordModel):
    """The contents of a comparison's results.json."""

    version: int = RESULTS_VERSION
    status: Status  # of the run that ended the comparison early, if one did
    message: str | None
    agent: str
    stand_in: bool
    stand_in_kind: StandIn | None
    seed: int
    layouts: list[LayoutSummary]
    differences: list[Contrast]
    problems: list[TripProblem]
    pairs: list[Pair]
    warnings: list[str]
