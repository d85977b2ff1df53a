"""Runs trials on this machine or on a cluster, and saves each outcome as it comes."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

from simyard.cores import usable_cores
from simyard.errors import SimyardError
from simyard.evals.ledger import Ledger
from simyard.evals.model_use import max_requests
from simyard.evals.running.dispatch import dispatch
from simyard.evals.running.local import LocalWorker, Worker
from simyard.evals.running.servers import most_servers
from simyard.evals.schedule import Schedule
from simyard.evals.store import record_folder
from simyard.worlds.trials import Trial

MAX_WORKERS = 4096


def check_workers(count: int | None) -> None:
    if count is not None and not 1 <= count <= MAX_WORKERS:
        raise SimyardError(f"--workers must be from 1 to {MAX_WORKERS}")


def distinct(trials: list[Trial]) -> list[Trial]:
    """Drops repeats, since two names for the same agent or task share their trials."""
    return list({trial.identity: trial for trial in trials}.values())


def run_pending(
    pending: list[Trial],
    ledger: Ledger,
    count: int | None,
    ray: str | None,
    on_progress: Callable[[int, int], None],
    schedule: Schedule | None = None,
) -> tuple[int, str]:
    """Returns how many ran, and whether that is `finished`, `interrupted` or out of `budget`.

    A schedule orders the pending trials, and may leave some out.
    """
    waiting = {trial.identity for trial in pending}

    def folder_of(trial: Trial) -> Path:
        return ledger.store.folder / record_folder(trial)

    def stages() -> Iterator[list[Trial]]:
        for stage in schedule.stages() if schedule else [pending]:
            if to_run := [trial for trial in distinct(stage) if trial.identity in waiting]:
                waiting.difference_update(trial.identity for trial in to_run)
                yield to_run

    ran, later = 0, stages()
    if not (first := next(later, None)):
        return ran, "finished"
    on_progress(ran, len(pending))
    waits = bool(schedule and schedule.stops_when_settled)
    try:
        with _workers(count, ray, pending) as workers:
            all_stages = itertools.chain([first], later)
            ends = dispatch(
                all_stages, workers, ledger.limits, folder_of, ledger.begin, ledger.warn, waits_for_each_stage=waits
            )
            with closing(ends):
                for trial, outcome in ends:
                    ledger.save(trial, outcome)
                    ran += 1
                    on_progress(ran, len(pending))
    except KeyboardInterrupt:
        return ran, "interrupted"
    return ran, "finished" if ran + len(waiting) == len(pending) else "budget"


def _workers(count: int | None, ray: str | None, trials: list[Trial]) -> AbstractContextManager[list[Worker]]:
    if ray:
        from simyard.evals.running.cluster import cluster_workers

        return cluster_workers(ray, count, len(trials))
    count = min(count or most_servers(trials) or 1, len(trials))
    return nullcontext([LocalWorker(max(1, usable_cores() // count)) for _ in range(count)])


def most_requests(trials: list[Trial]) -> dict[str, int]:
    """Gives the most requests that each agent with a model can make."""
    asking = [trial for trial in trials if trial.agent.spec.model or trial.agent.spec.python]
    most = Counter[str]()
    for (task, agent), seeds in Counter((trial.task, trial.agent) for trial in asking).items():
        most[agent.name] += seeds * max_requests(Trial(task, agent, 0))
    return dict(most)
