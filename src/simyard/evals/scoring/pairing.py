"""Sets two agents' trials side by side, by task and seed, and judges their difference."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from simyard.evals.scoring.rows import Difference, PairedTrial
from simyard.stats.bounded_mean import BoundedMean
from simyard.stats.suites import TaskResults, mean_of_tasks, on_tasks_like_these, on_these_tasks
from simyard.stats.verdicts import Verdict, growth_to_settle, verdicts

Row = TypeVar("Row", bound=PairedTrial)
Pairs = Sequence[tuple[PairedTrial, PairedTrial]]
SCORED = ("success", "failure")
# The least and the most that a trial's success can be. An error, or a trial that was cut short, hides it.
SUCCESS_RANGES = {"success": (1.0, 1.0), "failure": (0.0, 0.0), "error": (0.0, 1.0), "unfinished": (0.0, 1.0)}
_LIMITS = (-1.0, 1.0)


def by_suite_and_agent(rows: Iterable[Row]) -> dict[tuple[str, str], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["suite"], row["agent"]].append(row)
    return dict(groups)


def by_task(rows: Iterable[PairedTrial]) -> list[TaskResults]:
    return _grouped((row, SUCCESS_RANGES[row["status"]]) for row in rows)


def pairs_of(first: Iterable[Row], second: Iterable[Row]) -> list[tuple[Row, Row]]:
    known = {(row["task"], row["seed"]): row for row in first}
    return [(known[row["task"], row["seed"]], row) for row in second if (row["task"], row["seed"]) in known]


def differences(family: Sequence[Pairs]) -> list[Difference | None]:
    """Gives second minus first for each list of pairs, or None where no pair was scored.

    The chance of a wrong verdict is shared among them, so that it does not grow with their number.
    """
    compared = {number: _Comparison.of(pairs) for number, pairs in enumerate(family) if any(map(_is_scored, pairs))}
    here = verdicts([comparison.here for comparison in compared.values()])
    elsewhere = verdicts([comparison.elsewhere for comparison in compared.values()])
    found = {
        number: compared[number].judged(on_these, on_others, len(compared))
        for number, on_these, on_others in zip(compared, here, elsewhere, strict=True)
    }
    return [found.get(number) for number in range(len(family))]


@dataclass(frozen=True)
class _Comparison:
    pairs: Pairs
    tasks: list[TaskResults]
    here: BoundedMean
    elsewhere: BoundedMean

    @classmethod
    def of(cls, pairs: Pairs) -> "_Comparison":
        tasks = _grouped((second, _range_of_difference(first, second)) for first, second in pairs)
        return cls(pairs, tasks, on_these_tasks(tasks, _LIMITS), on_tasks_like_these(tasks, _LIMITS))

    def judged(self, here: Verdict, elsewhere: Verdict, comparisons: int) -> Difference:
        scored = sum(map(_is_scored, self.pairs))
        first, second = (mean_of_tasks(by_task(side)) for side in zip(*self.pairs, strict=True))
        return {
            "tasks": len(self.tasks),
            "pairs": scored,
            "pairs_with_errors": len(self.pairs) - scored,
            "difference": round(second - first, 4) + 0.0,
            "interval_95": list(self.elsewhere.interval()),
            "interval_these_tasks": list(self.here.interval()),
            "verdict": elsewhere,
            "verdict_these_tasks": here,
            "verdict_in_words": _in_words(here, elsewhere, len(self.tasks)),
            "comparisons": comparisons,
            "more_trials": self._more_trials(comparisons) if elsewhere == "open" else 0,
        }

    def _more_trials(self, comparisons: int) -> int:
        """Counts both agents' trials, in whole new clusters. It is 0 where errors would keep it open at any size."""
        growth = growth_to_settle(self.elsewhere, comparisons)
        clusters = int(self.elsewhere.counts.sum())
        return 2 * math.ceil(math.ceil(clusters * (growth - 1)) * len(self.pairs) / clusters) if growth else 0


def held_to(found: Difference, here: Verdict) -> Difference:
    """Replaces the verdict on these tasks with one that allows for stopping early. No wider claim may go beyond it."""
    elsewhere = found["verdict"] if found["verdict"] == here else "open"
    held = found.copy()
    held["verdict"], held["verdict_these_tasks"] = elsewhere, here
    held["verdict_in_words"] = _in_words(here, elsewhere, found["tasks"])
    return held


def _is_scored(pair: tuple[PairedTrial, PairedTrial]) -> bool:
    return all(row["status"] in SCORED for row in pair)


def _range_of_difference(first: PairedTrial, second: PairedTrial) -> tuple[float, float]:
    (first_least, first_most), (second_least, second_most) = (
        SUCCESS_RANGES[first["status"]],
        SUCCESS_RANGES[second["status"]],
    )
    return second_least - first_most, second_most - first_least


def _grouped(results: Iterable[tuple[PairedTrial, tuple[float, float]]]) -> list[TaskResults]:
    tasks = dict[str, TaskResults]()
    for row, ends in results:
        cluster = row.get("cluster") or f"task {row['task']}"
        tasks.setdefault(row["task"], TaskResults(cluster, [])).seeds.append(ends)
    return list(tasks.values())


def _in_words(here: Verdict, elsewhere: Verdict, tasks: int) -> str:
    these, them = ("this task", "it") if tasks == 1 else (f"these {tasks} tasks", "them")
    first, second = ("not settled" if verdict == "open" else verdict for verdict in (here, elsewhere))
    if first == second:
        return f"{first} on {these}, {'or' if here == 'open' else 'and'} on tasks like {them}"
    return f"{first} on {these}; {second} on tasks like {them}"
