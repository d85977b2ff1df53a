"""Each arm against the control, paired by seed. A whole town is one observation, since residents sway each other."""

import math
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Any

from scipy.special import stdtrit

from simyard.experiments.plan import ExperimentFile

Rows = list[dict[str, Any]]
COLUMNS = ("arm", "against", "measure", "time", "control", "treated", "difference", "low", "high", "seeds", "verdict")


def mean_and_interval(values: list[float]) -> tuple[float, float | None, float | None]:
    """Student's interval, at 95%. One value has none."""
    mean, count = fmean(values), len(values)
    if count < 2:
        return round(mean, 6), None, None
    margin = float(stdtrit(count - 1, 0.975)) * stdev(values) / math.sqrt(count)
    return round(mean, 6), round(mean - margin, 6), round(mean + margin, 6)


def is_share(measure: str) -> bool:
    """Of the residents: those who gave a choice, or hold a stance."""
    return ": " in measure


def effects_of(file: ExperimentFile, answers: Rows, curves: Rows) -> Iterator[dict[str, Any]]:
    control, *others = file.arms
    for (measure, time), values in _per_run(file, answers, curves).items():
        for arm in others:
            seeds = [seed for seed in file.seeds if (control, seed) in values and (arm, seed) in values]
            if not seeds:
                continue
            before, after = ([values[each, seed] for seed in seeds] for each in (control, arm))
            difference, low, high = mean_and_interval([b - a for a, b in zip(before, after, strict=True)])
            if is_share(measure) and low is not None and high is not None:
                low, high = max(low, -1.0), min(high, 1.0)
            means = round(fmean(before), 6), round(fmean(after), 6)
            cells = (arm, control, measure, time, *means, difference, low, high, len(seeds), _verdict(low, high))
            yield dict(zip(COLUMNS, cells, strict=True))


def _per_run(file: ExperimentFile, answers: Rows, curves: Rows) -> dict[tuple[str, str], dict[tuple[str, int], float]]:
    """Of each survey, the share who gave each choice, or the mean. Of each curve, its last point."""
    choices = {survey.id: survey.choices for survey in file.surveys}
    seen = defaultdict[tuple[str, str], dict[tuple[str, int], list[float]]](lambda: defaultdict(list))
    for row in answers:
        run = row["arm"], row["seed"]
        for choice in choices[row["survey"]]:
            seen[f"survey {row['survey']}: {choice}", row["time"]][run].append(row["answer"] == choice)
        if row["value"] is not None:
            seen[f"survey {row['survey']}", row["time"]][run].append(row["value"])
    end = max((row["hour"] for row in curves), default=0)
    for row in (row for row in curves if row["hour"] == end):
        seen[row["measure"], row["time"]][row["arm"], row["seed"]].append(row["value"])
    return {key: {run: fmean(values) for run, values in runs.items()} for key, runs in seen.items()}


def _verdict(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "one seed has no interval"
    return "higher" if low > 0 else "lower" if high < 0 else "the same" if low == high else "not settled"
