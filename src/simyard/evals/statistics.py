"""Intervals for rates and for paired differences. Each task gives a list of results, one for each seed.

Seeds of one task are alike, so fifty seeds of ten tasks hold less evidence about other tasks than five hundred tasks.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri, stdtrit

from simyard.runs.rates import Z_95, wilson_interval

Z_80_POWER = 0.841621
NEGLIGIBLE = 0.05
# A few tasks can all be alike by luck, so both intervals allow for one unseen task that is this far off.
UNSEEN = 0.5

Clusters = Sequence[Sequence[float]]
Interval = tuple[float, float]


def rate_interval(tasks: Clusters) -> Interval:
    """Wilson's interval at the effective number of trials, after Korn and Graubard."""
    total = sum(map(len, tasks))
    if not total:
        return 0.0, 1.0
    effective = _effective_trials(tasks)
    if len(tasks) > 1:
        effective = max(len(tasks), effective * (Z_95 / stdtrit(len(tasks) - 1, 0.975)) ** 2)
    return wilson_interval(effective * sum(map(sum, tasks)) / total, effective)


def mean_rate_interval(counts: Sequence[tuple[int, int]]) -> Interval:
    """Of the plain mean of several rates, each given as successes and trials: MOVER, on Wilson's intervals."""
    rates = np.array([successes / trials for successes, trials in counts])
    ends = np.array([wilson_interval(*each) for each in counts])
    below, above = np.linalg.norm(ends - rates[:, None], axis=0) / len(counts)
    return round(float(rates.mean() - below), 3), round(float(rates.mean() + above), 3)


def mean_difference(first: Clusters, second: Clusters) -> float:
    """Second minus first, with each task counting once."""
    return float(_task_differences(first, second).mean())


def difference_interval(first: Clusters, second: Clusters) -> Interval:
    """Of second minus first, whose results are paired. It is a t interval over tasks, widened for small samples."""
    differences = _task_differences(first, second)
    # The made-up tasks are as unlike as these agents' real tasks can be seen to be.
    spread = math.sqrt(len(first) / min(_effective_trials(first), _effective_trials(second)))
    return _padded_interval(differences, max(spread, UNSEEN), float(stdtrit(len(differences) + 1, 0.975)))


def same_tasks_interval(first: Clusters, second: Clusters, alpha: float = 0.05) -> Interval:
    """For these tasks alone, by Agresti and Min's interval for paired proportions."""
    return _padded_interval(np.concatenate(second) - np.concatenate(first), 1.0, float(ndtri(1 - alpha / 2)))


def trials_to_settle(first: Clusters, second: Clusters) -> int:
    """More trials, of both agents, for an 80% chance of showing the difference seen or of ruling out 5 points."""
    low, high = difference_interval(first, second)
    if low > 0 or high < 0 or max(-low, high) <= NEGLIGIBLE:
        return 0
    seen, error = abs(mean_difference(first, second)), (high - low) / 2 / Z_95
    growth = ((Z_95 + Z_80_POWER) * error / max(seen, NEGLIGIBLE - seen)) ** 2
    return 2 * max(1, math.ceil(sum(map(len, first)) * (growth - 1)))


def _effective_trials(tasks: Clusters) -> float:
    """From the number of tasks, if the seeds of each all agree, up to the number of trials."""
    sizes, sums = np.array([len(task) for task in tasks]), np.array([sum(task) for task in tasks])
    count, total = len(tasks), int(sizes.sum())
    rate = sums.sum() / total
    if count < 2 or rate in (0, 1):
        return count
    variance = count / (count - 1) * ((sums - rate * sizes) ** 2).sum() / total**2
    return float(np.clip(rate * (1 - rate) / (variance + (UNSEEN / count) ** 2), count, total))


def _task_differences(first: Clusters, second: Clusters) -> np.ndarray:
    return np.array([(sum(b) - sum(a)) / len(a) for a, b in zip(first, second, strict=True)])


def _padded_interval(differences: np.ndarray, spread: float, quantile: float) -> Interval:
    """Adds half a win, half a loss and a draw, so that agreeing on a few tasks does not prove two agents equal."""
    count = len(differences) + 2
    mean = differences.sum() / count
    error = math.sqrt(((differences**2).sum() + spread**2) / count - mean**2) / math.sqrt(count)
    seen = float(differences.mean())
    low, high = min(mean - quantile * error, seen), max(mean + quantile * error, seen)
    return round(max(-1.0, float(low)), 4), round(min(1.0, float(high)), 4)
