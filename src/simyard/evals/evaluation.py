"""Runs the trials of a file that have not run yet, and writes the report."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from simyard.evals.ledger import Ledger
from simyard.evals.plan import Plan, read_plan
from simyard.evals.running.pending import check_workers, distinct, most_requests, run_pending
from simyard.evals.schedule import Schedule
from simyard.evals.scoring.results import gather
from simyard.evals.store import TrialStore
from simyard.evals.summary import Summary


def evaluate(
    file: str | Path,
    *,
    output_dir: str | Path | None = None,
    workers: int | None = None,
    ray: str | None = None,
    preset: str | None = None,
    retry_errors: bool = False,
    dry_run: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Summary:
    """Gives what `simyard eval --json` prints. Bad input raises SimyardError; Ctrl+C is the result's `status`."""
    plan = read_plan(Path(file).expanduser(), preset)
    return run_plan(
        plan, output_dir, workers=workers, ray=ray, retry_errors=retry_errors, dry_run=dry_run, on_progress=on_progress
    )


def run_plan(
    plan: Plan,
    output_dir: str | Path | None,
    *,
    workers: int | None,
    ray: str | None,
    retry_errors: bool,
    dry_run: bool,
    on_progress: Callable[[int, int], None],
) -> Summary:
    """Does what `evaluate` does, for a file that has been read."""
    check_workers(workers)
    folder = Path(output_dir or Path("runs", f"eval-{plan.path.stem}")).expanduser().absolute()
    with closing(TrialStore(folder, read_only=dry_run)) as store:
        ledger = Ledger(plan.trials, store, plan.file, dry_run=dry_run)
        wanted = (None, "error") if retry_errors else (None,)
        missing = [trial for trial in plan.trials if ledger.status(trial) in wanted]
        pending = distinct(missing)
        if dry_run:
            counts: Summary = {"trials": len(plan.trials), "reused": len(plan.trials) - len(missing)}
            return {**counts, "to_run": len(pending), "most_requests": most_requests(pending)}
        schedule = Schedule(plan, ledger)
        ran, status = run_pending(pending, ledger, workers, ray, on_progress, schedule)
        # Imported late, so that the first trial does not wait for matplotlib.
        from simyard.evals.report import write_report

        results = gather(plan, schedule, ledger)
        report = write_report(results, folder)
    return {
        "status": status,
        "trials": len(schedule.trials),
        "reused": len(set(schedule.trials) - set(missing)),
        "ran": ran,
        "errors": sum(score["errors"] for score in results["scores"]),
        "report": str(report),
        "results_hash": results["results_hash"],
        "stand_in": results["stand_in"],
        "warnings": results["warnings"],
        "scores": results["scores"],
        "comparisons": results["comparisons"],
        "ranking": results["ranking"],
        "overall": results["overall"],
        "stop": results["stop"],
        "robustness": results["robustness"],
        "causes": results["causes"],
    }
