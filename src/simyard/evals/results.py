"""Gathers the outcomes of a file's trials into results.json's content. docs/formats.md describes it."""

import hashlib
import itertools
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import cast

from simyard.evals import pairing
from simyard.evals.plan import Plan
from simyard.evals.rows import Perturbation, Results, Score, TrialRow
from simyard.evals.statistics import rate_interval
from simyard.evals.store import TrialStore, record_folder
from simyard.runs.rates import protocol_in_words, wilson_interval
from simyard.wording import counted
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Trial

FORMAT_VERSION = 1
RESULTS = "results.json"
MAX_AGENTS_ALL_COMPARED = 6
EXAMPLES = 3
_IN_AN_EXAMPLE = ("task", "seed", "message", "record", "step")
_HASHED = ("suite", "task", "agent", "seed", "status", "metrics", "start", "end")

Groups = dict[tuple[str, str], list[TrialRow]]


def gather(plan: Plan, store: TrialStore) -> Results:
    planned: dict[tuple[str, str], list[Trial]] = defaultdict(list)
    for trial in plan.trials:
        planned[trial.task.group, trial.agent.name].append(trial)
    rows, scores, warnings = dict[Trial, TrialRow](), list[Score](), list[str]()
    for trials in planned.values():
        ran = {trial: outcome for trial in trials if (outcome := store.outcome(trial.key))}
        rows |= {trial: _row(trial, outcome) for trial, outcome in ran.items()}
        scores.append(score := _score(trials, list(ran.values()), [rows[trial] for trial in ran]))
        warnings += _warnings(trials[0], score)
    in_order = [rows[trial] for trial in plan.trials if trial in rows]
    groups = pairing.by_suite_and_agent(in_order)
    return {
        "format_version": FORMAT_VERSION,
        "name": plan.name,
        "results_hash": _hash_of(in_order),
        "stand_in": any(score["stand_in"] for score in scores),
        "warnings": [*_unscored(len(plan.trials), in_order), *dict.fromkeys(warnings)],
        "scores": scores,
        "comparisons": list(_comparisons(groups)),
        "robustness": list(_robustness(scores, groups)),
        "causes": list(_causes(groups)),
        "trials": in_order,
    }


def _row(trial: Trial, outcome: Outcome) -> TrialRow:
    fields = outcome.model_dump(mode="json", exclude={"conditions", "was_killed", "stand_in_kinds"})
    # Thousands of rows repeat the same few words.
    shared = {name: sys.intern(fields[name]) for name in ("status", "cause", "cause_code", "message", "label")}
    place = {"suite": trial.task.group, "task": trial.task.name, "agent": trial.agent.name, "seed": trial.seed}
    record = outcome.record and f"{record_folder(trial)}/{outcome.record}"
    return cast(TrialRow, {**place, **fields, **shared, "record": record, "key": trial.key})


def _hash_of(rows: list[TrialRow]) -> str:
    """Of what happened in the worlds. No time, path or order of running is part of it."""
    lines = sorted(json.dumps([row.get(name) for name in _HASHED], sort_keys=True) for row in rows)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def _score(planned: list[Trial], outcomes: list[Outcome], rows: list[TrialRow]) -> Score:
    """A row of the user's own tasks can hold several presets and protocols."""
    task, counts, tasks = planned[0].task, Counter(each.status for each in outcomes), pairing.by_task(rows)
    scored = [each for each in outcomes if each.status in pairing.SCORED]
    waits = sum(each.waits for each in outcomes)
    metrics = dict.fromkeys(name for each in scored for name in each.metrics)
    return {
        "suite": task.group,
        "suite_version": task.suite.version if task.suite else None,
        "perturbation": _perturbation(*task.perturbation) if task.perturbation else None,
        "agent": planned[0].agent.name,
        "curve": planned[0].agent.curve,
        "training_step": planned[0].agent.training_step,
        "planned": len(planned),
        "label": next((each.label for each in (*scored, *outcomes) if each.label), ""),
        "stand_in": any(each.stand_in for each in outcomes),
        "stand_in_kinds": list(dict.fromkeys(kind.value for each in outcomes for kind in each.stand_in_kinds)),
        "preset": _joined([each.preset for each in scored], ", ") or None,
        "departures": {name: value for each in scored for name, value in each.departures.items()},
        "protocol": _joined([protocol_in_words(each.preset, each.departures) for each in scored], "; "),
        "checkpoint": _joined([each.checkpoint for each in scored], ", ") or None,
        "tasks": len(tasks),
        "successes": counts["success"],
        "failures": counts["failure"],
        "errors": counts["error"],
        "success_rate": round(counts["success"] / len(scored), 4) if scored else None,
        "interval_95": list(rate_interval(tasks)),
        "interval_these_tasks": list(wilson_interval(counts["success"], len(scored))),
        "metrics": {n: round(fmean(each.metrics[n] for each in scored if n in each.metrics), 3) for n in metrics},
        "requests": sum(each.requests for each in outcomes),
        "input_tokens": sum(each.input_tokens for each in outcomes),
        "output_tokens": sum(each.output_tokens for each in outcomes),
        "latency_ms": round(sum(each.waited_ms for each in outcomes) / waits, 1) if waits else None,
        "trial_s": round(fmean(each.wall_s for each in outcomes), 2) if outcomes else None,
        "conditions": list(map(json.loads, dict.fromkeys(each.conditions.model_dump_json() for each in scored))),
    }


def _perturbation(suite: str, axis: str, level: int) -> Perturbation:
    return {"suite": suite, "axis": axis, "level": level}


def _robustness(scores: list[Score], groups: Groups) -> Iterator[dict[str, object]]:
    """Each perturbed suite against the same agent's plain episodes."""
    for score in scores:
        if changed := score["perturbation"]:
            plain, perturbed = (groups.get((each["suite"], score["agent"]), []) for each in (changed, score))
            if found := pairing.difference(pairing.pairs_of(plain, perturbed)):
                yield {"agent": score["agent"], **changed, **found}


def _joined(texts: list[str | None], separator: str) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))


def _comparisons(groups: Groups) -> Iterator[dict[str, object]]:
    agents = defaultdict(list)
    for suite, agent in groups:
        agents[suite].append(agent)
    for suite, names in agents.items():
        limit = None if len(names) <= MAX_AGENTS_ALL_COMPARED else len(names) - 1  # each against the first
        for against, agent in itertools.islice(itertools.combinations(names, 2), limit):
            if found := pairing.difference(pairing.pairs_of(groups[suite, against], groups[suite, agent])):
                yield {"suite": suite, "agent": agent, "against": against, **found}


def _causes(groups: Groups) -> Iterator[dict[str, object]]:
    for rows in groups.values():
        by_cause = defaultdict(list)
        for row in rows:
            if row["status"] != "success":
                by_cause[row["status"], row["cause_code"], row["cause"]].append(row)
        for alike in sorted(by_cause.values(), key=len, reverse=True):
            of_each_task = list({row["task"]: row for row in reversed(alike)}.values())[::-1][:EXAMPLES]
            examples = [{key: row.get(key) for key in _IN_AN_EXAMPLE} for row in of_each_task]
            shared = {key: alike[0].get(key) for key in ("suite", "agent", "status", "cause", "cause_code")}
            yield shared | {"count": len(alike), "examples": examples}


def _unscored(planned: int, rows: list[TrialRow]) -> Iterator[str]:
    if missing := planned - len(rows):
        yield f"{counted(missing, 'trial has', 'trials have')} not run; the same command runs the rest"
    if errors := sum(row["status"] == "error" for row in rows):
        yield f"{counted(errors, 'trial')} ended in an error, and no rate counts those; --retry-errors runs them again"


def _warnings(trial: Trial, score: Score) -> Iterator[str]:
    agent, who = trial.agent, f"{score['agent']} on {score['suite']}"
    if len(score["conditions"]) > 1:
        yield f"the trials of {who} ran with different library versions, preprocessing or seeding"
    if any(conditions["seeding"] != "seeded" for conditions in score["conditions"]):
        yield f"{who} takes no seed, so its results may not come again"
    has_weights_elsewhere = agent.spec.policy and (score["checkpoint"] or not agent.code)
    if has_weights_elsewhere and not (agent.checkpoint or score["stand_in"] or score["success_rate"] is None):
        yield (
            f"the checkpoint of {agent.name} is not known, so another would reuse its trials; "
            "give the agent a `checkpoint_label`"
        )
