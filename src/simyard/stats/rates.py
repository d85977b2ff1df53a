"""Rates of success and Wilson's intervals. An error never improves one. This module loads no heavy library."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

Z_95 = 1.959964
Interval = tuple[float, float]


@dataclass(frozen=True)
class Tally:
    """How one task's trials went. `unknown` counts those with an error, and those that were cut short."""

    successes: int = 0
    failures: int = 0
    unknown: int = 0

    @property
    def trials(self) -> int:
        return self.successes + self.failures + self.unknown


def wilson_interval(successes: float, trials: float) -> Interval:
    if not trials:
        return 0.0, 1.0
    middle = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    spread = Z_95 * math.sqrt(max(0.0, successes * (trials - successes)) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return round(max(0.0, middle - spread), 3), round(min(1.0, middle + spread), 3)


def rate_of(successes: int, failures: int, errors: int) -> float | None:
    """Gives the share of all trials that succeeded, or None if every one was an error."""
    return mean_rate([Tally(successes, failures, errors)])


def count_interval(successes: int, failures: int, errors: int) -> Interval:
    """Gives Wilson's interval, widened so that it holds however the errors would have gone."""
    return mean_rate_interval([Tally(successes, failures, errors)])


def mean_rate(tasks: Sequence[Tally]) -> float | None:
    """Gives the mean of the tasks' rates, so that a task with more seeds counts no more."""
    if not any(task.successes or task.failures for task in tasks):
        return None
    return fmean(task.successes / task.trials for task in tasks)


def mean_rate_interval(tasks: Sequence[Tally]) -> Interval:
    """Gives the interval of `mean_rate` for these very tasks: Wilson's, at Kish's effective number of trials."""
    if not tasks or not all(task.trials for task in tasks):
        return 0.0, 1.0
    effective = len(tasks) ** 2 / sum(1 / task.trials for task in tasks)
    least = fmean(task.successes / task.trials for task in tasks)
    most = fmean(1 - task.failures / task.trials for task in tasks)
    return wilson_interval(least * effective, effective)[0], wilson_interval(most * effective, effective)[1]


def joined_interval(
    rates: Sequence[tuple[float, float]], intervals: Sequence[Interval], weights: Sequence[int] | None = None
) -> Interval:
    """Gives the interval of the plain or weighted mean of rates, by MOVER. Each rate is its least and its most."""
    weights = weights or [1] * len(rates)
    parts = list(zip(rates, intervals, weights, strict=True))
    below = math.hypot(*(weight * (least - low) for (least, _), (low, _), weight in parts))
    above = math.hypot(*(weight * (high - most) for (_, most), (_, high), weight in parts))
    least, most = (fmean(ends, weights) for ends in zip(*rates, strict=True))
    return round(max(0.0, least - below / sum(weights)), 3), round(min(1.0, most + above / sum(weights)), 3)
