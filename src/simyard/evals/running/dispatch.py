"""Keeps workers busy until the trials or the budget run out. A thread waits on each worker; one thread decides."""

import queue
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from simyard.causes import ErrorCause
from simyard.errors import SimyardError
from simyard.evals.file import Limits
from simyard.evals.running.backlog import Backlog
from simyard.evals.running.budget import BudgetAllocator
from simyard.evals.running.local import Worker, WorkerLost
from simyard.evals.running.servers import ServerAllocator
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Job, Trial

ATTEMPTS = 3
WAIT_FOR_A_WORKER_S = 600

# A worker, the scene that it has, and its last job with what came of it. It is ready only when it has no job.
_Report = tuple[Worker, str, Job | None, Outcome | Exception | None]


def dispatch(
    stages: Iterator[list[Trial]],
    workers: list[Worker],
    limits: Limits,
    folder_of: Callable[[Trial], Path],
    on_begin: Callable[[Trial], None],
    warn: Callable[[str], None],
    *,
    waits_for_each_stage: bool,
) -> Generator[tuple[Trial, Outcome], None, None]:
    """Gives each trial as it ends. If some never come, the budget ran out. The workers are closed afterwards."""
    backlog, budget, losses = Backlog(next(stages)), BudgetAllocator(limits.budget, len(workers)), Counter[Trial]()
    servers = ServerAllocator(len(workers), warn)
    reports: queue.SimpleQueue[_Report] = queue.SimpleQueue()
    inboxes = {worker: queue.SimpleQueue[tuple[Job, str] | None]() for worker in workers}
    idle: dict[Worker, str] = {}
    unfunded: deque[tuple[Worker, Trial, str]] = deque()
    running, is_over, heard_at = 0, threading.Event(), time.monotonic()
    threads = [
        threading.Thread(target=_drive_worker, args=(worker, inbox, reports, limits.timeout_s, is_over), daemon=True)
        for worker, inbox in inboxes.items()
    ]
    for thread in threads:
        thread.start()

    def has_backlog() -> bool:
        if not (backlog or (waits_for_each_stage and (running or unfunded))):
            for trial in next(stages, []):
                backlog.add(trial)
        return bool(backlog)

    try:
        while ((has_backlog() or unfunded) and not budget.is_spent) or running:
            while idle and has_backlog():
                worker, loaded = idle.popitem()
                unfunded.append((worker, *backlog.take(loaded)))
            while unfunded and not budget.is_spent:
                worker, trial, scene = unfunded[0]
                job = servers.placed(Job(trial, folder_of(trial)))
                if not (job := job and budget.funded(job)):
                    break
                unfunded.popleft()
                on_begin(trial)
                inboxes[worker].put((job, scene))
                running += 1
            try:
                worker, scene, job, result = reports.get(timeout=1)
            except queue.Empty:
                if not running and time.monotonic() - heard_at > WAIT_FOR_A_WORKER_S:
                    raise SimyardError(f"no worker got a CPU in {WAIT_FOR_A_WORKER_S} s; check `ray status`") from None
                continue
            heard_at = time.monotonic()
            if isinstance(result, Exception) and not isinstance(result, WorkerLost):
                raise result
            if not job:
                idle[worker] = scene
                continue
            running -= 1
            outcome = result if isinstance(result, Outcome) else None
            budget.settle(job.trial, outcome)
            has_another_server = servers.settle(job.trial, outcome)
            if outcome:
                if has_another_server or outcome.status == "unfinished":
                    backlog.add(job.trial)
                else:
                    yield job.trial, outcome
                continue
            losses[job.trial] += 1
            if losses[job.trial] < ATTEMPTS:
                backlog.add(job.trial)
            else:
                yield (
                    job.trial,
                    Outcome(status="error", cause=ErrorCause.WORKER_DIED, message=f"{result} ({ATTEMPTS} times)"),
                )
    finally:
        is_over.set()
        for worker, inbox in inboxes.items():
            inbox.put(None)
            worker.close()
        for thread in threads:
            thread.join(5)


def _drive_worker(
    worker: Worker,
    inbox: queue.SimpleQueue[tuple[Job, str] | None],
    reports: queue.SimpleQueue[_Report],
    timeout_s: float,
    is_over: threading.Event,
) -> None:
    scene = ""
    try:
        while not is_over.is_set():
            if not worker.is_ready():
                continue
            reports.put((worker, scene, None, None))
            if not (given := inbox.get()):
                return
            job, scene = given
            try:
                reports.put((worker, scene, job, worker.run(job, scene, timeout_s)))
            except WorkerLost as loss:
                reports.put((worker, scene, job, loss))
    except OSError as error:
        reports.put((worker, scene, None, SimyardError(f"cannot run a trial: {error}")))
    except Exception as error:  # raised again by the thread that decides
        reports.put((worker, scene, None, error))
