"""Runs what is left of an experiment, and writes its tables and its report."""

import json
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from simyard.atomic import in_place_when_whole
from simyard.config.settings import check
from simyard.errors import require_extra
from simyard.evals.summary import TrialProgress
from simyard.experiments.town.rows import AgreementRow, ArmSummary, Cost, EffectRow, ExperimentTables, RobustnessRow
from simyard.models import ModelConfig
from simyard.worlds.trials import SCORING_VERSION, digest

if TYPE_CHECKING:
    from simyard.experiments.town.plan import ExperimentPlan

FORMAT_VERSION = 2
SUMMARY = "experiment.json"
CAVEAT = "These residents are simulated. What they do predicts nothing about real people."


class ExperimentSummary(TrialProgress, total=False):
    """What `run_experiment` returns. experiment.json has the part that does not depend on the command."""

    format_version: int
    scoring_version: int
    name: str
    models: dict[str, str]  # a hash of each one's settings
    costs: dict[str, Cost]  # in a dry run alone, for each model
    findings: list[str]
    notes: list[str]  # on the design, in a dry run too
    arms: list[ArmSummary]
    tables: dict[str, str]  # each table's CSV file
    requests: int
    decisions: int
    fallbacks: int
    unmade: int
    missing_answers: int
    caveat: str
    effects: list[EffectRow]
    robustness: list[RobustnessRow]
    agreement: list[AgreementRow]


def run_experiment(
    file: str | Path,
    *,
    output_dir: str | Path | None = None,
    workers: int | None = None,
    ray: str | None = None,
    model: ModelConfig | Literal["offline"] | None = None,
    retry_errors: bool = False,
    dry_run: bool = False,
    price: tuple[float, float] | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ExperimentSummary:
    """Gives what `simyard town experiment --json` prints. Bad input raises SimyardError; Ctrl+C is the `status`.

    `price` is that of a million input tokens and of a million output tokens, for a dry run.
    """
    require_extra("eval")
    from simyard.evals.ledger import Ledger
    from simyard.evals.report import PAGE
    from simyard.evals.running.pending import check_workers, distinct, most_requests, run_pending
    from simyard.evals.store import TrialStore
    from simyard.experiments.town import report, tables
    from simyard.experiments.town.costs import costs_of
    from simyard.experiments.town.earlier import set_aside_if_not_ours
    from simyard.experiments.town.file import Price
    from simyard.experiments.town.plan import read_plan

    check_workers(workers)
    stated = check(Price, {"input": price[0], "output": price[1]}, "the price") if price else None
    plan = read_plan(Path(file).expanduser(), model)
    folder = Path(output_dir or Path("runs", f"experiment-{Path(file).stem}")).expanduser().absolute()
    with closing(TrialStore(folder, read_only=dry_run)) as store:
        ledger = Ledger(plan.trials, store, plan.file, dry_run=dry_run)
        kept = () if retry_errors else ("error", "failure")
        missing = [
            trial
            for trial in plan.trials
            if not tables.measurements_file(trial, ledger) and ledger.status(trial) not in kept
        ]
        pending = distinct(missing)
        counts: ExperimentSummary = {"trials": len(plan.trials), "reused": len(plan.trials) - len(missing)}
        if dry_run:
            costs = costs_of(plan, pending, stated or plan.file.price)
            counts |= {"warnings": plan.warnings, "notes": plan.notes}
            return {**counts, "to_run": len(pending), "most_requests": most_requests(pending), "costs": costs}
        ran, status = run_pending(pending, ledger, workers, ray, on_progress)
        found = tables.gather(plan, ledger)
        summary = _summary(plan, found)
        moved = set_aside_if_not_ours(
            folder / SUMMARY, [folder / "tables", folder / PAGE], FORMAT_VERSION, summary["models"]
        )
        paths = tables.write_tables(found, folder / "tables")
        summary["warnings"] += [*ledger.warnings(), *moved]
        with in_place_when_whole(folder / SUMMARY) as partial:
            partial.write_text(json.dumps(summary), "utf-8")
        page = report.write_report(plan, found, summary, folder)
    return {"status": status, **counts, "ran": ran, "report": str(page), "tables": paths, **summary}


def _summary(plan: "ExperimentPlan", tables: ExperimentTables) -> ExperimentSummary:
    from simyard.experiments.town.cautions import warnings_of
    from simyard.experiments.town.findings import arm_summaries, findings_of
    from simyard.experiments.town.tallies import tallies_of

    runs = tables["runs"]
    finished = [run for run in runs if run["status"] == "finished"]
    # No path, time of running or order of running is part of it.
    hashed = {**tables, "runs": [(run["arm"], run["seed"], run["status"], run["state_hash"]) for run in runs]}
    return {
        "format_version": FORMAT_VERSION,
        "scoring_version": SCORING_VERSION,
        "name": plan.name,
        "models": {agent.name: agent.key for agent in plan.agents},
        "findings": findings_of(plan, tables),
        "notes": plan.notes,
        "arms": list(arm_summaries(plan, tables, tallies_of(plan, tables))),
        "results_hash": digest(hashed),
        "stand_in": any(run["stand_in"] for run in finished),
        "errors": len(runs) - len(finished),
        "requests": sum(run["requests"] for run in finished),
        "decisions": sum(run["decisions"] for run in finished),
        "fallbacks": sum(run["fallbacks"] for run in finished),
        "unmade": sum(run["unmade"] for run in finished),
        "missing_answers": sum(row["answer"] is None for row in tables["answers"]),
        "caveat": CAVEAT,
        "effects": tables["effects"],
        "robustness": tables["robustness"],
        "agreement": tables["agreement"],
        "warnings": list(warnings_of(plan, tables)),
    }
