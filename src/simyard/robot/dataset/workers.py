"""Plays a recording's episodes, in this process or in several, and leaves each in a folder of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.cores import usable_cores
from simyard.errors import SimyardError
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.dataset.episode_writer import EpisodeWriter
from simyard.robot.dataset.provenance import PolicyInputs, inputs_so_far, watching_inputs
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.log import EpisodeLog
from simyard.robot.events import EVENTS, EndEvent, RobotEvent
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import instruction_of
from simyard.robot.session import Session

IN_A_ROW = 12
_EVENTS_FILE = "events.jsonl"
_INPUTS_FILE = "inputs.json"


@dataclass(frozen=True)
class EpisodeJob:
    """One episode to record."""

    config: RobotConfig
    as_png: bool
    task: BenchmarkTask
    start: int
    number: int
    folder: Path

    def events(self) -> list[RobotEvent]:
        """Reads the episode's events. There are none until it has been played."""
        file = self.folder / _EVENTS_FILE
        return [EVENTS.validate_json(line) for line in file.read_bytes().splitlines()] if file.exists() else []

    def verdict(self) -> EndEvent | None:
        """Gives its end, if it has been played to a success or a failure."""
        ends = (event for event in self.events() if isinstance(event, EndEvent))
        return next((end for end in ends if end.outcome in ("success", "failure")), None)

    def inputs(self) -> PolicyInputs:
        """Reads what the policy had used by the end of this episode, which must have been played."""
        return PolicyInputs.model_validate_json((self.folder / _INPUTS_FILE).read_bytes())


def load_watched(config: RobotConfig) -> RobotPolicy:
    """Loads the policy, and notes the files that it reads as it is made."""
    with watching_inputs(config):
        return load_policy(config.policy, config.policy_options)


def play_all(jobs: Sequence[EpisodeJob], policy: RobotPolicy, workers: int) -> Generator[None, None, None]:
    """Yields as each job is done, in order. Each other process loads a policy of its own."""
    workers = min(workers, len(jobs))
    if workers <= 1:
        with closing(SimulatorCache()) as simulators:
            for job in jobs:
                _play(job, policy, simulators)
                yield
        return
    # Loading a scene takes as long as two episodes, so a worker gets several of one task's.
    threads = max(1, usable_cores() // workers)
    in_a_row = min(jobs[0].config.episodes, len(jobs) // workers, IN_A_ROW)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin_worker, (threads,))
    try:
        yield from pool.map(_play_in_worker, jobs, chunksize=in_a_row)
    except BrokenProcessPool:
        raise SimyardError("a worker's process died, as it would for lack of memory; try fewer --workers") from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown(cancel_futures=True)


def _play(job: EpisodeJob, policy: RobotPolicy, simulators: SimulatorCache) -> None:
    config = job.config
    simulator = simulators.of(job.task, job.config)
    events = list[RobotEvent]()
    instruction = instruction_of(config, job.task, job.start)
    session = Session(simulator, config, job.start, log=EpisodeLog(job.number, events.append))
    with in_place_when_whole(job.folder) as folder, closing(EpisodeWriter(folder, config, job.as_png)) as writer:
        session.before_step = lambda action: writer.add(simulator, action, instruction)
        with watching_inputs(config), session.ending_on_error():
            session.follow(policy, instruction, session.max_steps)
        if session.end().outcome == "success":
            writer.finish()
        (folder / _INPUTS_FILE).write_text(inputs_so_far(config, policy).model_dump_json(), "utf-8")
        (folder / _EVENTS_FILE).write_text("\n".join(event.model_dump_json() for event in events), "utf-8")


def _begin_worker(threads: int) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    os.environ.update(OMP_NUM_THREADS=str(threads), LP_NUM_THREADS=str(threads))
    os.dup2(2, 1)  # what a policy prints must not get into --json
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _play_in_worker(job: EpisodeJob) -> None:
    _play(job, *_kept_by_worker(job.config.model_dump_json()))


@cache
def _kept_by_worker(config_json: str) -> tuple[RobotPolicy, SimulatorCache]:
    config = RobotConfig.model_validate_json(config_json)
    return load_watched(config), SimulatorCache()
