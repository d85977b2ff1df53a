"""Sums up one agent's trials on one suite."""

import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean

from simyard.evals.scoring import pairing
from simyard.evals.scoring.rows import PairedTrial, PaperPlace, Perturbation, Score
from simyard.runs.rates import protocol_in_words
from simyard.stats.rates import Interval, Tally, mean_rate, mean_rate_interval
from simyard.stats.suites import on_tasks_like_these
from simyard.worlds.outcomes import Outcome
from simyard.worlds.registry import trial_runner
from simyard.worlds.trials import Suite, Trial

MAX_SPANS_NAMED = 6


def score_of(planned: list[Trial], outcomes: list[Outcome], rows: Sequence[PairedTrial]) -> Score:
    """Gives the agent's row.

    `rows` also has the trials that were cut short. A user's own tasks can hold several presets and protocols.
    """
    task, agent = planned[0].task, planned[0].agent
    counts = Counter(row["status"] for row in rows)
    whole = [outcome for outcome in outcomes if outcome.status in pairing.SCORED and not outcome.was_killed]
    killed = [outcome for outcome in outcomes if outcome.was_killed and outcome.metrics]  # it left its tool calls
    played = whole or killed
    tasks = tallies(rows)
    rate, here = mean_rate(list(tasks.values())), mean_rate_interval(list(tasks.values()))
    waits = sum(outcome.waits for outcome in outcomes)
    return {
        "suite": task.group,
        "suite_version": task.suite.version if task.suite else None,
        "subset": _subset(planned, tasks, len(rows)),
        "perturbation": _perturbation(*task.perturbation) if task.perturbation else None,
        "paper_place": _paper_place(planned, len(rows)),
        "agent": agent.name,
        "curve": agent.curve,
        "training_step": agent.training_step,
        "planned": len(planned),
        "label": _joined((outcome.label for outcome in whole or outcomes), "; "),
        "stand_in": any(outcome.stand_in for outcome in outcomes),
        "stand_in_kinds": list(dict.fromkeys(kind.value for outcome in outcomes for kind in outcome.stand_in_kinds)),
        "preset": _joined((outcome.preset for outcome in whole), ", ") or None,
        "departures": {name: value for outcome in played for name, value in outcome.departures.items()},
        "protocol": _joined((protocol_in_words(outcome.preset, outcome.departures) for outcome in played), "; "),
        "checkpoint": _joined((outcome.checkpoint for outcome in whole), ", ") or None,
        "weights": sorted({name for outcome in outcomes for name in outcome.inputs.weights}),
        "tasks": len(tasks),
        "successes": counts["success"],
        "failures": counts["failure"],
        "errors": counts["error"],
        "unfinished": counts["unfinished"],
        "success_rate": None if rate is None else round(rate, 4),
        "interval_95": _on_tasks_like_these(rows, here),
        "interval_these_tasks": list(here),
        "metrics": _means(whole + killed, len(rows) - len(whole), trial_runner(task.world).worst_metrics),
        "requests": sum(outcome.requests for outcome in outcomes),
        "input_tokens": sum(outcome.input_tokens for outcome in outcomes),
        "output_tokens": sum(outcome.output_tokens for outcome in outcomes),
        "latency_ms": round(sum(outcome.waited_ms for outcome in outcomes) / waits, 1) if waits else None,
        "trial_s": round(fmean(outcome.wall_s for outcome in outcomes), 2) if outcomes else None,
        "conditions": list(map(json.loads, dict.fromkeys(outcome.conditions.model_dump_json() for outcome in whole))),
    }


def tallies(rows: Iterable[PairedTrial]) -> dict[str, Tally]:
    """Counts each task's results."""
    tasks = defaultdict[str, Counter[str]](Counter)
    for row in rows:
        tasks[row["task"]][row["status"]] += 1
    return {
        task: Tally(counts["success"], counts["failure"], counts["error"] + counts["unfinished"])
        for task, counts in tasks.items()
    }


def _on_tasks_like_these(rows: Sequence[PairedTrial], here: Interval) -> list[float]:
    """Gives the interval for other tasks, which is never narrower than that for these."""
    low, high = on_tasks_like_these(pairing.by_task(rows), (0, 1)).interval() if rows else here
    return [round(min(low, here[0]), 3), round(max(high, here[1]), 3)]


def _means(whole: list[Outcome], dropped: int, worst: Mapping[str, float]) -> dict[str, float]:
    values = defaultdict[str, list[float]](list)
    for outcome in whole:
        for name, value in outcome.metrics.items():
            values[name].append(value)
    for name in values.keys() & worst.keys():
        values[name] += [worst[name]] * dropped
    return {name: round(fmean(own), 3) for name, own in values.items()}


def _subset(planned: list[Trial], scored: Collection[str], begun: int) -> str:
    """Says how the trials fall short of the whole suite, or of what the file asks. `scored` names tasks."""
    suite = planned[0].task.suite
    tasks = [trial.task for trial in planned if trial.task.name in scored]
    files = {task.file.main for task in tasks if task.file}
    if suite and len(files) > 1:
        cut = f"{len(scored)} tasks in {len(files)} files"
    elif suite and planned[0].task.is_sampled and len(scored) < suite.tasks:
        cut = f"a random {len(scored)} of {suite.tasks} tasks"
    else:
        cut = _tasks_in_words(suite, sorted({task.number or 0 for task in tasks})) if suite and tasks else ""
    stopped = f"stopped after {begun} of {len(planned)} trials" if begun < len(planned) else ""
    return "; ".join(filter(None, [cut, stopped]))


def _tasks_in_words(suite: Suite, numbers: list[int]) -> str:
    """Words the tasks as in "2 of 10 tasks: 0-1". It is empty for the whole suite."""
    if numbers == list(range(suite.tasks)):
        return ""
    runs = [[n for _, n in run] for _, run in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    named = ", ".join([*spans[:MAX_SPANS_NAMED], *["..."] * (len(spans) > MAX_SPANS_NAMED)])
    if numbers[-1] < suite.tasks:
        return f"{len(numbers)} of {suite.tasks} tasks: {named}"
    return f"tasks {named}, not the standard {suite.tasks}"


def _paper_place(planned: list[Trial], begun: int) -> PaperPlace | None:
    task = planned[0].task
    if not (task.suite and task.suite.paper_column):
        return None
    column = task.suite.paper_column
    is_whole = len({trial.task.number for trial in planned}) == task.suite.tasks
    return {
        "table": column.table,
        "entry": task.group.removesuffix(task.suite.kind).strip(),
        "row": column.row,
        "column": column.heading,
        "order": column.order,
        "columns": column.columns,
        "rows": column.rows,
        "tasks": task.suite.tasks,
        "is_representative": (is_whole or task.is_sampled) and begun == len(planned),
    }


def _perturbation(suite: str, axis: str, level: int) -> Perturbation:
    return {"suite": suite, "axis": axis, "level": level}


def _joined(texts: Iterable[str | None], separator: str) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))
