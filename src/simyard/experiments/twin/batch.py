"""Runs twin configs as the evaluator's trials, in a folder that the same command finds again."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from simyard.errors import SimyardError
from simyard.evals.file import Limits
from simyard.evals.ledger import Ledger
from simyard.evals.plan import agent_of
from simyard.evals.running.pending import distinct, run_pending
from simyard.evals.store import TrialStore, record_folder
from simyard.runs import Run, open_run
from simyard.runs.format import Status
from simyard.twin.config import TwinConfig
from simyard.twin.interfaces.trials import given_agent, given_tasks
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Trial, digest

# A run ends by its own decisions and budget, so it gets the longest time that a trial can have.
_LIMITS = Limits(timeout_s=604_800)


class _Outage(SimyardError):
    """A run had an error. A dead server would fail every later run too."""


class _ReportingLedger(Ledger):
    """Tells of each trial as soon as it is saved."""

    on_save: Callable[[Trial], None]

    def save(self, trial: Trial, outcome: Outcome) -> None:
        super().save(trial, outcome)
        self.on_save(trial)


class Batch:
    """Runs of one agent, each exactly as its config says."""

    def __init__(self, kind: str, shared: TwinConfig, configs: Sequence[TwinConfig], report_key: object) -> None:
        """`shared` has the agent and the output folder. `report_key` is whatever else would change the report."""
        agent = agent_of("agent", given_agent(shared), Path.cwd())
        seeds = [config.simulation.seed for config in configs]
        self._trials = [Trial(task, agent, seed) for task, seed in zip(given_tasks(configs), seeds, strict=True)]
        parent = Path(shared.visualization.output_dir).expanduser().absolute()
        name = f"{kind}-{digest([report_key, *(trial.key for trial in self._trials)])[:10]}"
        self.folder = max(parent.glob(f"*-{name}"), default=parent / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{name}")

    def run(self, workers: int | None, on_end: Callable[[int, Run, Outcome], None]) -> tuple[Status, str | None]:
        """Runs what the folder lacks, and returns how that ended. An error or Ctrl+C stops it.

        `on_end` gets each config's index, record and outcome, those of an earlier command first.
        """
        indices = defaultdict[str, list[int]](list)
        for index, trial in enumerate(self._trials):
            indices[trial.identity].append(index)

        def report(trial: Trial) -> None:
            outcome = ledger.outcome(trial)
            assert outcome
            run = open_run(self.folder / record_folder(trial) / outcome.record) if outcome.record else None
            if run and run.result:
                for index in indices[trial.identity]:
                    on_end(index, run, outcome)
            if outcome.status == "error":
                raise _Outage(outcome.message)

        trials = distinct(self._trials)
        with closing(TrialStore(self.folder)) as store:
            ledger = _ReportingLedger(trials, store, _LIMITS)
            ledger.on_save = report
            pending = [trial for trial in trials if ledger.status(trial) in (None, "error")]
            try:
                for trial in trials:
                    if ledger.status(trial) in ("success", "failure"):
                        report(trial)
                _, status = run_pending(pending, ledger, workers, None, lambda done, total: None)
            except _Outage as outage:
                return "error", str(outage)
            except KeyboardInterrupt:
                status = "interrupted"
        if status == "finished":
            return "finished", None
        return "interrupted", "it was interrupted; the same command runs the rest"
