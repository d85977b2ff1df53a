"""Sets two agents' trials side by side, by task and seed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from simyard.evals import statistics
from simyard.evals.rows import Difference, PairedTrial, Verdict

Row = TypeVar("Row", bound=PairedTrial)
SCORED = ("success", "failure")


def by_suite_and_agent(rows: Iterable[Row]) -> dict[tuple[str, str], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["suite"], row["agent"]].append(row)
    return dict(groups)


def by_task(rows: Iterable[Row]) -> list[list[float]]:
    tasks = defaultdict(list)
    for row in rows:
        if row["status"] in SCORED:
            tasks[row["task"]].append(float(row["status"] == "success"))
    return list(tasks.values())


def pairs_of(first: Iterable[Row], second: Iterable[Row]) -> list[tuple[Row, Row]]:
    known = {(row["task"], row["seed"]): row for row in first}
    return [(known[row["task"], row["seed"]], row) for row in second if (row["task"], row["seed"]) in known]


def difference(pairs: list[tuple[Row, Row]], alpha: float = 0.05) -> Difference | None:
    """Second minus first. A pair in which either had an error is left out."""
    scored = [pair for pair in pairs if all(row["status"] in SCORED for row in pair)]
    if not scored:
        return None
    first, second = (by_task(side) for side in zip(*scored, strict=True))
    low, high = statistics.difference_interval(first, second)
    here = statistics.same_tasks_interval(first, second, alpha)
    return {
        "tasks": len(first),
        "pairs": len(scored),
        "pairs_with_errors": len(pairs) - len(scored),
        "difference": round(statistics.mean_difference(first, second), 4),
        "interval_95": [low, high],
        "interval_these_tasks": list(here),
        "verdict": _verdict(low, high),
        "verdict_these_tasks": _verdict(*here),
        "verdict_in_words": _in_words(_verdict(*here), _verdict(low, high), len(first)),
        "more_trials": statistics.trials_to_settle(first, second),
    }


def _in_words(here: Verdict, elsewhere: Verdict, tasks: int) -> str:
    these, them = ("this task", "it") if tasks == 1 else (f"these {tasks} tasks", "them")
    first, second = ("not settled" if each == "open" else each for each in (here, elsewhere))
    if first == second:
        return f"{first} on {these}, {'or' if here == 'open' else 'and'} on tasks like {them}"
    return f"{first} on {these}; {second} on tasks like {them}"


def _verdict(low: float, high: float) -> Verdict:
    if low > 0 or high < 0:
        return "better" if low > 0 else "worse"
    return "level" if max(-low, high) <= statistics.NEGLIGIBLE else "open"
