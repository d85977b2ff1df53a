"""Gathers the outcomes of a file's trials into results.json's content. docs/formats.md describes it."""

import functools
import hashlib
import itertools
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from simyard.evals.ledger import Ledger
from simyard.evals.plan import Plan
from simyard.evals.schedule import Schedule
from simyard.evals.scoring import pairing
from simyard.evals.scoring.rows import CauseCount, Comparison, Example, PairedTrial, Results, Score, Stop, TrialRow
from simyard.evals.scoring.scores import score_of
from simyard.evals.store import record_folder
from simyard.wording import counted
from simyard.worlds.outcomes import Outcome
from simyard.worlds.registry import trial_runner
from simyard.worlds.trials import SCORING_VERSION, Task, Trial

FORMAT_VERSION = 1
RESULTS = "results.json"
MAX_AGENTS_ALL_COMPARED = 6
EXAMPLES = 3
_HASHED = ("suite", "task", "agent", "seed", "status", "metrics", "start", "end")

Groups = dict[tuple[str, str], list[PairedTrial]]


def gather(plan: Plan, schedule: Schedule, ledger: Ledger) -> Results:
    scheduled = set(schedule.trials)
    kept = [trial for trial in plan.trials if trial in scheduled]
    planned: dict[tuple[str, str], list[Trial]] = defaultdict(list)
    for trial in kept:
        planned[trial.task.group, trial.agent.name].append(trial)
    cluster_of = functools.cache(_cluster_of)
    rows, unfinished = dict[Trial, TrialRow](), dict[Trial, PairedTrial]()
    scores, warnings = list[Score](), list[str]()
    for trials in planned.values():
        ran = {trial: outcome for trial in trials if (outcome := ledger.outcome(trial))}
        rows |= {trial: _row(trial, cluster_of(trial.task), outcome) for trial, outcome in ran.items()}
        unfinished |= {trial: _place(trial, cluster_of(trial.task)) for trial in trials if ledger.was_cut_short(trial)}
        begun = [row for trial in trials if (row := rows.get(trial) or unfinished.get(trial))]
        scores.append(score_of(trials, list(ran.values()), begun))
        warnings += _warnings(scores[-1])
    in_order = [rows[trial] for trial in kept if trial in rows]
    groups = pairing.by_suite_and_agent([*in_order, *unfinished.values()])
    overall = schedule.standings.overall()
    stop = Stop(is_settled=schedule.is_settled, planned=len(plan.trials)) if schedule.stops_when_settled else None
    return {
        "format_version": FORMAT_VERSION,
        "scoring_version": SCORING_VERSION,
        "name": plan.name,
        "results_hash": _hash_of(in_order),
        "stand_in": any(score["stand_in"] for score in scores),
        "warnings": [*_unscored(len(kept), in_order), *dict.fromkeys(warnings), *ledger.warnings()],
        "scores": scores,
        "comparisons": list(_comparisons(list(planned), groups, schedule)),
        "ranking": schedule.standings.ranking(overall) if overall else [],
        "overall": overall,
        "stop": stop,
        "robustness": list(_robustness(scores, groups)),
        "causes": list(_causes(pairing.by_suite_and_agent(in_order))),
        "trials": in_order,
        "unfinished": list(unfinished.values()),
    }


def _cluster_of(task: Task) -> str:
    return trial_runner(task.world).cluster_of(task)


def _place(trial: Trial, cluster: str) -> PairedTrial:
    return {
        "suite": trial.task.group,
        "task": trial.task.name,
        "agent": trial.agent.name,
        "seed": trial.seed,
        "cluster": cluster,
        "status": "unfinished",
        "start": "",
    }


def _row(trial: Trial, cluster: str, outcome: Outcome) -> TrialRow:
    fields = outcome.model_dump(mode="json", exclude={"conditions", "was_killed", "stand_in_kinds", "inputs"})
    # Thousands of rows repeat the same few words.
    shared = {name: sys.intern(fields[name]) for name in ("status", "cause", "cause_code", "message", "label")}
    record = outcome.record and f"{record_folder(trial)}/{outcome.record}"
    return cast(TrialRow, {**_place(trial, cluster), **fields, **shared, "record": record, "key": trial.key})


def _hash_of(rows: list[TrialRow]) -> str:
    """Hashes what happened in the worlds. No time, path or order of running is part of it."""
    lines = sorted(json.dumps([row.get(name) for name in _HASHED], sort_keys=True) for row in rows)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def _robustness(scores: list[Score], groups: Groups) -> Iterator[dict[str, object]]:
    """Sets each perturbed suite against the same agent's plain episodes."""
    perturbed = [(changed, score) for score in scores if (changed := score["perturbation"])]
    family = [
        pairing.pairs_of(*(groups.get((side["suite"], score["agent"]), []) for side in (changed, score)))
        for changed, score in perturbed
    ]
    for (changed, score), found in zip(perturbed, pairing.differences(family), strict=True):
        if found:
            yield {"agent": score["agent"], **changed, **found}


def _comparisons(cells: list[tuple[str, str]], groups: Groups, schedule: Schedule) -> Iterator[Comparison]:
    agents = defaultdict(list)
    for suite, agent in filter(groups.__contains__, cells):
        agents[suite].append(agent)
    compared = []
    for suite, names in agents.items():
        limit = None if len(names) <= MAX_AGENTS_ALL_COMPARED else len(names) - 1  # each against the first
        compared += [(suite, *both) for both in itertools.islice(itertools.combinations(names, 2), limit)]
    family = [pairing.pairs_of(groups[suite, against], groups[suite, agent]) for suite, against, agent in compared]
    for (suite, against, agent), found in zip(compared, pairing.differences(family), strict=True):
        if found and schedule.stops_when_settled:
            comparisons = max(len(compared), schedule.standings.comparisons)
            found = pairing.held_to(found, schedule.standings.verdict(agent, against, comparisons, suite))
        if found:
            yield {"suite": suite, "agent": agent, "against": against, **found}


def _causes(groups: dict[tuple[str, str], list[TrialRow]]) -> Iterator[CauseCount]:
    for rows in groups.values():
        by_cause = defaultdict(list)
        for row in rows:
            if row["status"] != "success":
                by_cause[row["status"], row["cause_code"], row["cause"]].append(row)
        for alike in sorted(by_cause.values(), key=len, reverse=True):
            of_each_task = list({row["task"]: row for row in reversed(alike)}.values())[::-1][:EXAMPLES]
            first = alike[0]
            yield {
                "suite": first["suite"],
                "agent": first["agent"],
                "status": first["status"],
                "cause": first["cause"],
                "cause_code": first["cause_code"],
                "count": len(alike),
                "examples": list(map(_example, of_each_task)),
            }


def _example(row: TrialRow) -> Example:
    return Example(
        task=row["task"], seed=row["seed"], message=row["message"], record=row["record"], step=row.get("step")
    )


def _unscored(planned: int, rows: list[TrialRow]) -> Iterator[str]:
    if missing := planned - len(rows):
        yield f"{counted(missing, 'trial has', 'trials have')} not run; the same command runs the rest"
    if errors := sum(row["status"] == "error" for row in rows):
        yield f"{counted(errors, 'trial')} ended in an error, which is no success; --retry-errors runs them again"


def _warnings(score: Score) -> Iterator[str]:
    who = f"{score['agent']} on {score['suite']}"
    if len(score["conditions"]) > 1:
        yield f"the trials of {who} ran with different library versions, preprocessing or seeding"
    if any(conditions["seeding"] != "seeded" for conditions in score["conditions"]):
        yield f"{who} takes no seed, so its results may not come again"
