"""Runs what is left of an experiment, and writes its tables and its report."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.errors import require_extra
from simyard.evals.summary import TrialProgress
from simyard.experiments.town.rows import EffectRow, ExperimentTables
from simyard.models import ModelConfig
from simyard.worlds.trials import SCORING_VERSION, digest

FORMAT_VERSION = 1
SUMMARY = "experiment.json"
CAVEAT = "These residents are simulated. What they do predicts nothing about real people."


class ExperimentSummary(TrialProgress, total=False):
    """What `run_experiment` returns. experiment.json has the part that does not depend on the command."""

    format_version: int
    scoring_version: int
    name: str
    tables: dict[str, str]  # each table's CSV file
    requests: int
    decisions: int
    fallbacks: int
    missing_answers: int
    caveat: str
    effects: list[EffectRow]


def run_experiment(
    file: str | Path,
    *,
    output_dir: str | Path | None = None,
    workers: int | None = None,
    ray: str | None = None,
    model: ModelConfig | None = None,
    retry_errors: bool = False,
    dry_run: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ExperimentSummary:
    """Gives what `simyard town experiment --json` prints. Bad input raises SimyardError; Ctrl+C is the `status`."""
    require_extra("eval")
    from simyard.evals.earlier_results import set_aside_if_outdated
    from simyard.evals.ledger import Ledger
    from simyard.evals.report import PAGE
    from simyard.evals.running.pending import check_workers, distinct, most_requests, run_pending
    from simyard.evals.store import TrialStore
    from simyard.experiments.town import report, tables
    from simyard.experiments.town.plan import read_plan

    check_workers(workers)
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
            return {**counts, "to_run": len(pending), "most_requests": most_requests(pending)}
        ran, status = run_pending(pending, ledger, workers, ray, on_progress)
        found = tables.gather(plan, ledger)
        moved = set_aside_if_outdated(folder / SUMMARY, [folder / "tables", folder / PAGE], {})
        paths = tables.write_tables(found, folder / "tables")
        summary = _summary(plan.name, len(plan.trials), found)
        summary["warnings"] += [*ledger.warnings(), *moved]
        with in_place_when_whole(folder / SUMMARY) as partial:
            partial.write_text(json.dumps(summary), "utf-8")
        page = report.write_report(plan, found, summary, folder)
    return {"status": status, **counts, "ran": ran, "report": str(page), "tables": paths, **summary}


def _summary(name: str, planned: int, tables: ExperimentTables) -> ExperimentSummary:
    runs = tables["runs"]
    finished = [run for run in runs if run["status"] == "finished"]
    # No path, time of running or order of running is part of it.
    hashed = {**tables, "runs": [(run["arm"], run["seed"], run["status"], run["state_hash"]) for run in runs]}
    summary: ExperimentSummary = {
        "format_version": FORMAT_VERSION,
        "scoring_version": SCORING_VERSION,
        "name": name,
        "results_hash": digest(hashed),
        "stand_in": any(run["stand_in"] for run in finished),
        "errors": len(runs) - len(finished),
        "requests": sum(run["requests"] for run in finished),
        "decisions": sum(run["decisions"] for run in finished),
        "fallbacks": sum(run["fallbacks"] for run in finished),
        "missing_answers": sum(row["answer"] is None for row in tables["answers"]),
        "caveat": CAVEAT,
        "effects": tables["effects"],
    }
    return summary | {"warnings": list(_warnings(planned, tables, summary))}


def _warnings(planned: int, tables: ExperimentTables, totals: ExperimentSummary) -> Iterator[str]:
    from simyard.town.experiments.surveys import AT_RANDOM

    runs = tables["runs"]
    if missing := planned - len(runs):
        yield f"{missing} of {planned} runs are still to do; the same command does them"
    if errors := totals["errors"]:
        yield f"{errors} of {planned} runs ended in an error, and are in no table; --retry-errors runs them again"
    yield from list(dict.fromkeys(run["message"] for run in runs if run["message"]))[:5]
    if unanswered := totals["missing_answers"]:
        yield f"{unanswered:,} of {len(tables['answers']):,} survey answers are missing; answers.csv says why"
    if totals["fallbacks"]:
        yield f"rules stood in for the model in {totals['fallbacks']:,} of {totals['decisions']:,} decisions"
    for survey in dict.fromkeys(row["survey"] for row in tables["answers"] if row["by"].endswith(AT_RANDOM)):
        advice = "give it a `rule` or a model"
        yield f"rules had nothing to go by for the survey {survey}, and drew answers at random; {advice}"
