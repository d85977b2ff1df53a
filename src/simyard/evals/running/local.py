"""A worker on this machine: a process that keeps its scene loaded, and that can be killed if a trial hangs."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Protocol, cast

from simyard.causes import AgentCause
from simyard.evals.running.leaks import LeakCheck
from simyard.evals.running.time_limits import GRACE_S, LOADING_S, timed_out
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Job

EXITING_S = 2


class WorkerLost(Exception):
    """It died, and the trial may not be why."""


class Worker(Protocol):
    def is_ready(self) -> bool:
        """Waits a moment at most."""

    def run(self, job: Job, scene: str, timeout_s: float) -> Outcome: ...

    def close(self) -> None:
        """Ends the worker. Another thread may call it, to end a trial that is under way."""


class LocalWorker:
    def __init__(self, threads: int) -> None:
        shares = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LP_NUM_THREADS"), str(threads))
        self._environment = os.environ | shares | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._process: subprocess.Popen[bytes] | None = None
        self._scene = ""
        self._program = ""  # the user's code that the process has loaded
        self._is_closed = False

    def is_ready(self) -> bool:
        return True

    def run(self, job: Job, scene: str, timeout_s: float) -> Outcome:
        if self._is_closed:
            raise WorkerLost("the evaluation has stopped")
        agent = job.trial.agent
        # Code can change its whole process: variables, modules, the working folder. Baselines depend on none of it.
        if self._program not in ("", agent.program) and not agent.spec.baseline:
            self._kill()
        if not self._process:
            self._program = ""
            command = [sys.executable, "-P", "-m", "simyard.evals.running.worker"]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self._environment, start_new_session=True
            )
            self._scene, self._leaks, self._agents_loaded = "", LeakCheck(self._process.pid), set[str]()
        self._program = self._program or agent.program
        if scene != self._scene:
            self._scene = ""
            if failure := self._ask("prepare", job, LOADING_S):
                return failure
            self._scene = scene
            self._agents_loaded.clear()
            self._leaks.mark()
        outcome = self._ask("run", job, timeout_s)
        assert outcome
        self._stop_if_leaking(job.trial.agent.key, outcome)
        return outcome

    def close(self) -> None:
        self._is_closed = True
        self._kill()

    def _stop_if_leaking(self, agent: str, outcome: Outcome) -> None:
        has_crashed = outcome.status == "error" or outcome.cause_code == AgentCause.CRASHED
        if agent not in self._agents_loaded and not has_crashed:  # its first trial loads its weights
            self._agents_loaded.add(agent)
            self._leaks.mark()
        elif self._leaks.has_leaked():
            self._kill()

    def _ask(self, step: str, job: Job, timeout_s: float) -> Outcome | None:
        process, alarm = self._process, threading.Timer(timeout_s + GRACE_S, self._kill)
        if not (process and process.stdin and process.stdout):
            raise WorkerLost("the worker was stopped")
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump((step, job, timeout_s), process.stdin)
            process.stdin.flush()
            outcome = cast(Outcome | None, pickle.load(process.stdout))
            if outcome and outcome.was_killed:
                self._kill()
            return outcome
        except (EOFError, OSError, pickle.UnpicklingError):
            has_timed_out = self._process is None and not self._is_closed
            with suppress(subprocess.TimeoutExpired):  # so that its own status is reported, and not our kill's
                process.wait(EXITING_S)
            self._kill()
            if has_timed_out:
                outcome = timed_out(step, timeout_s)
                outcome.inputs.has_unknown_weights = bool(job.trial.agent.code)  # what its code read is lost
                return outcome
            raise WorkerLost(f"the worker's process ended with status {process.wait()}") from None
        finally:
            alarm.cancel()

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            if sys.platform != "win32":  # a policy may have started a server of its own
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
