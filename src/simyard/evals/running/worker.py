"""A worker's process. Jobs come pickled on standard input, and outcomes go back on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from simyard.causes import ErrorCause
from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.evals.running.time_limits import timed_out
from simyard.evals.tool_use.agents import run_with_tools
from simyard.redaction import without_secrets
from simyard.worlds.inputs import files_read_by
from simyard.worlds.outcomes import Outcome
from simyard.worlds.registry import trial_runner
from simyard.worlds.trials import Job

_EDITED = "{} was edited after the evaluation began; run the command again"


def _carry_out(step: str, job: Job) -> Outcome | None:
    try:
        runner = trial_runner(job.trial.task.world)
        if step == "run":
            return run_with_tools(job) if job.trial.agent.spec.tools else runner.run(job)
        runner.prepare(job)
        scene = job.trial.task.file
        edited = scene and scene.edited_file(job.root_of(scene))
        if not edited:
            return None
        return Outcome(status="error", cause=ErrorCause.INPUT_CHANGED, message=_EDITED.format(edited))
    except SimyardError as error:
        return Outcome(status="error", cause=ErrorCause.COULD_NOT_RUN, message=without_secrets(str(error)))
    except user_code.CRASHES as error:  # one trial's fault must not end the rest
        place = traceback.extract_tb(error.__traceback__)[-1]
        crash = user_code.describe_crash(error).removeprefix("raised ")
        message = f"{crash} ({Path(place.filename).name}, line {place.lineno})"
        return Outcome(status="error", cause=ErrorCause.EXCEPTION, message=message)


def _with_inputs(outcome: Outcome, job: Job) -> Outcome:
    read, edited = files_read_by(job)
    if edited:
        outcome = outcome.as_error(ErrorCause.INPUT_CHANGED, _EDITED.format(edited))
    outcome.inputs.files = read.files
    outcome.inputs.rewritten = read.rewritten
    outcome.inputs.place = read.place
    outcome.inputs.has_unknown_weights |= read.has_unknown_weights
    return outcome


def _answer(step: str, job: Job, timeout_s: float, answers: BinaryIO) -> None:
    """Runs a job and sends its outcome.

    At its time limit a trial answers for itself, since only this process knows what it has read.
    """
    unanswered = threading.Lock()

    def send(outcome: Outcome | None) -> None:
        if unanswered.acquire(blocking=False):
            pickle.dump(outcome and _with_inputs(outcome, job), answers)
            answers.flush()

    user_code.begin_trial()
    started = time.perf_counter()
    alarm = threading.Timer(timeout_s, lambda: send(timed_out(step, timeout_s)))
    alarm.daemon = True
    alarm.start()
    outcome = _carry_out(step, job)
    alarm.cancel()
    if outcome:
        outcome.wall_s = min(timeout_s, round(time.perf_counter() - started, 4))
    send(outcome)


def _listen(pipe: BinaryIO, jobs: queue.SimpleQueue[tuple[str, Job, float]]) -> None:
    """Ends the process when its driver has gone, even in the middle of a trial."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(pipe))
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main() -> None:
    # An agent that prints or reads must not reach the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[tuple[str, Job, float]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        _answer(*jobs.get(), answers)


if __name__ == "__main__":
    main()
