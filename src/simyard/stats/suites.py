"""Weighs a suite's results. Each task counts once, however many seeds it has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from simyard.stats.bounded_mean import BoundedMean, Sample
from simyard.stats.rates import Interval


@dataclass(frozen=True)
class TaskResults:
    cluster: str  # equal for tasks that are alike, such as those of one building
    seeds: list[Interval]  # the least and the most that each result can be, which differ only after an error


def mean_of_tasks(tasks: Sequence[TaskResults]) -> float:
    """Gives the mean, with each hidden result at its least."""
    return fmean(_mean(task.seeds)[0] for task in tasks)


def on_these_tasks(tasks: Sequence[TaskResults], limits: Interval) -> BoundedMean:
    """Gives the evidence on what other seeds of these very tasks would give. Each seed is an observation."""
    sample = [Sample(*ends, 1 / len(task.seeds)) for task in tasks for ends in task.seeds]
    return BoundedMean.of(sample, limits)


def on_tasks_like_these(tasks: Sequence[TaskResults], limits: Interval) -> BoundedMean:
    """Gives the evidence on other tasks. Seeds of a task and tasks of a cluster are alike, so a cluster is one."""
    clusters = defaultdict[str, list[Interval]](list)
    for task in tasks:
        clusters[task.cluster].append(_mean(task.seeds))
    return BoundedMean.of([Sample(*_mean(means), len(means)) for means in clusters.values()], limits)


def _mean(ranges: Sequence[Interval]) -> Interval:
    least, most = zip(*ranges, strict=True)
    return fmean(least), fmean(most)
