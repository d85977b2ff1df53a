"""Runs trials on this machine or on a cluster, and saves each outcome as it comes."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext

from simyard.cores import usable_cores
from simyard.errors import SimyardError
from simyard.evals.file import Limits
from simyard.evals.running.dispatch import dispatch
from simyard.evals.running.local import LocalWorker, Worker
from simyard.evals.store import TrialStore, record_folder
from simyard.worlds.registry import trial_runner
from simyard.worlds.trials import Trial

MAX_WORKERS = 4096


def check_workers(count: int | None) -> None:
    if count is not None and not 1 <= count <= MAX_WORKERS:
        raise SimyardError(f"--workers must be from 1 to {MAX_WORKERS}")


def run_pending(
    pending: list[Trial],
    store: TrialStore,
    limits: Limits,
    count: int | None,
    ray: str | None,
    on_progress: Callable[[int, int], None],
) -> tuple[int, str]:
    """Returns how many ran, and whether that is `finished`, `interrupted` or out of `budget`."""
    ran = 0
    if not pending:
        return ran, "finished"
    on_progress(ran, len(pending))
    try:
        with (
            _workers(count, ray, len(pending)) as workers,
            closing(dispatch(pending, workers, limits, lambda trial: store.folder / record_folder(trial))) as ends,
        ):
            for trial, outcome in ends:
                if not outcome.record:  # a killed trial's record still opens, up to where it stopped
                    left = (store.folder / record_folder(trial)).glob("*")
                    outcome.record = max((each.name for each in left), default="")
                store.save(trial.key, outcome)
                on_progress(ran := ran + 1, len(pending))
    except KeyboardInterrupt:
        return ran, "interrupted"
    return ran, "finished" if ran == len(pending) else "budget"


def _workers(count: int | None, ray: str | None, trials: int) -> AbstractContextManager[list[Worker]]:
    if ray:
        from simyard.evals.running.cluster import cluster_workers

        return cluster_workers(ray, count, trials)
    count = min(count or 1, trials)
    return nullcontext([LocalWorker(max(1, usable_cores() // count)) for _ in range(count)])


def most_requests(trials: list[Trial]) -> dict[str, int]:
    """For each agent that has a model."""
    asking = [trial for trial in trials if trial.agent.spec.model or trial.agent.spec.python]
    most = Counter[str]()
    for (task, agent), seeds in Counter((trial.task, trial.agent) for trial in asking).items():
        most[agent.name] += seeds * trial_runner(task.world).max_requests(Trial(task, agent, 0))
    return dict(most)
