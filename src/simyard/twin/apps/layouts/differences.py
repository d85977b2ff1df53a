"""Paired differences between layouts, with 95% intervals for trips like those that were run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from simyard.stats.bounded_mean import BoundedMean, Sample
from simyard.stats.paired_mean import PairedMean
from simyard.stats.verdicts import directions
from simyard.twin.apps.layouts.results import Contrast, Pair, PairedDifference, TripRun
from simyard.twin.apps.layouts.wording import MEASURES

DECIMALS = 4
SAME_LENGTH_M = 0.05  # two searches of one floor can differ by this much
Runs = list[tuple[TripRun, TripRun]]


@dataclass(frozen=True)
class _Figure:
    values: np.ndarray  # a row for each pair that has the figure: the first layout's, and the other's
    evidence: BoundedMean | PairedMean
    tolerance: float = 0.0


def contrasts(pairs: Sequence[Pair], first: str, others: Sequence[str]) -> list[Contrast]:
    """Sets each layout against the first. All their figures share one 5% chance of a wrong verdict."""
    figures = {
        (other, name): figure
        for other in others
        for name, figure in _figures(_runs_of(pairs, first, other)).items()
        if len(figure.values)
    }
    tested = [key for key, figure in figures.items() if np.diff(figure.values).any()]
    settled = dict(zip(tested, directions([figures[key].evidence for key in tested]), strict=True))
    found = {key: _paired(figure, settled.get(key, 0)) for key, figure in figures.items()}
    return [
        Contrast(layout=other, against=first, **{measure.key: found.get((other, measure.key)) for measure in MEASURES})
        for other in others
    ]


def _runs_of(pairs: Sequence[Pair], first: str, other: str) -> Runs:
    by_layout = [{run.layout: run for run in pair.runs} for pair in pairs]
    return [(runs[first], runs[other]) for runs in by_layout if {first, other} <= runs.keys()]


def _figures(runs: Runs) -> dict[str, _Figure]:
    if not runs:
        return {}
    return {
        "success": _success(runs),
        # A failed run's path says how soon it gave up, and not how far the goal is.
        "path_m": _amounts(runs, lambda run: run.path_m if run.success else None, SAME_LENGTH_M),
        "shortest_path_m": _amounts(runs, lambda run: run.shortest_path_m, SAME_LENGTH_M),
        "collisions": _amounts(runs, lambda run: None if run.success is None else run.collisions),
    }


def _success(runs: Runs) -> _Figure:
    """Compares success.

    A run that an error ended is no success, and the interval holds however it would have gone.
    """
    least = np.array([[run.success is True for run in pair] for pair in runs], float)
    most = np.array([[run.success is not False for run in pair] for pair in runs], float)
    sample = list(map(Sample, least[:, 1] - most[:, 0], most[:, 1] - least[:, 0]))
    return _Figure(least if (least == most).all(axis=1).any() else least[:0], BoundedMean.of(sample, (-1, 1)))


def _amounts(runs: Runs, figure: Callable[[TripRun], float | None], tolerance: float = 0.0) -> _Figure:
    both = [(figure(first), figure(other)) for first, other in runs]
    values = np.array([pair for pair in both if None not in pair], float).reshape(-1, 2)
    gaps = [(gap, gap) for gap in np.diff(values).ravel().tolist()]
    ended_early = sum(None in pair and None in (a.success, b.success) for pair, (a, b) in zip(both, runs, strict=True))
    return _Figure(values, PairedMean(gaps + [(-math.inf, math.inf)] * ended_early), tolerance)


def _paired(figure: _Figure, direction: int) -> PairedDifference:
    differences = np.diff(figure.values).ravel()
    interval = figure.evidence.interval()
    return PairedDifference(
        pairs=len(differences),
        first_mean=_rounded(figure.values[:, 0].mean()),
        mean=_rounded(figure.values[:, 1].mean()),
        difference=_rounded(differences.mean()),
        interval_95=interval and (_rounded(interval[0]), _rounded(interval[1])),
        higher=int((differences > figure.tolerance).sum()),
        lower=int((differences < -figure.tolerance).sum()),
        settled=direction,
    )


def _rounded(value: float) -> float:
    return round(float(value), DECIMALS) + 0.0
