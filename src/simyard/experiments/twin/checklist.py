"""Has an agent answer each question of a checklist in a trial of its own, and writes the report."""

from collections.abc import Callable
from pathlib import Path

from simyard.errors import SimyardError
from simyard.evals.running.pending import check_workers
from simyard.experiments.twin.batch import Batch
from simyard.runs import Run
from simyard.twin.apps.checklist import Checklist, ChecklistResults, ChecklistRow, plan_questions, write_report
from simyard.twin.config import TwinConfig
from simyard.twin.sim.starts import Warn, ignore
from simyard.worlds.outcomes import Outcome


def run_checklist(
    config: TwinConfig,
    checklist: Checklist,
    on_warning: Warn = ignore,
    on_row: Callable[[ChecklistRow], None] = ignore,
    workers: int | None = None,
) -> tuple[ChecklistResults, Path]:
    """Returns the results and the report's path. An error or Ctrl+C ends the list, and the report is kept."""
    check_workers(workers)
    if config.agents.team:
        raise SimyardError("a checklist is for one agent; remove agents.team")
    configs, results = plan_questions(config, checklist, on_warning)
    batch = Batch("checklist", config, configs, results.model_dump(mode="json"))

    def add(index: int, run: Run, trial: Outcome) -> None:
        assert run.result and trial.evidence
        failure = "no answer" if trial.evidence.answer is None else "wrong"
        outcome = {"success": "right", "error": "error"}.get(trial.status, failure)
        record = run.path.relative_to(batch.folder).as_posix()
        ending = {"outcome": outcome, "message": run.result.message, "record": record}
        results.questions[index] = results.questions[index].model_copy(update=dict(trial.evidence) | ending)
        on_row(results.questions[index])

    results.status, results.message = batch.run(workers, add)
    return results, write_report(results, batch.folder)
