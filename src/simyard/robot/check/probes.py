"""Runs short episodes under changed conventions, and compares them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.diagnosis.progress import progress
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.events import RobotCause
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import instruction_of
from simyard.robot.session import Session
from simyard.robot.specs.conventions import as_flags
from simyard.robot.specs.suites import INIT_STATES

CLEAR_GAIN = 0.2  # of progress
CLEARLY_SOONER = 0.75  # of the other episode's steps
LEAST_GAIN = 0.02  # less than this is no progress
PATIENCE = 0.2  # of the preset's step limit
LOOK_EVERY = 10  # steps
STARTS_PER_VISIT = 2  # to a task, whose scene takes as long to load as several probes take to run

Changes = dict[str, str | float]  # to the config's `conventions`


@dataclass(frozen=True, eq=False)
class Probe:
    """One episode of a check."""

    episode: int  # in the record
    start: int  # two probes with the same start are a pair
    changes: Changes
    succeeded: bool
    progress: float
    actions: np.ndarray  # a row for each step
    message: str | None = None  # why it did not succeed

    @property
    def steps(self) -> int:
        return len(self.actions)

    def beats(self, other: "Probe", sooner: float = CLEARLY_SOONER) -> bool:
        """True if this got clearly farther, or if both succeeded and this did so clearly sooner."""
        if self.succeeded:
            return not other.succeeded or self.steps <= sooner * other.steps
        return self.progress >= other.progress + CLEAR_GAIN


class OutOfEpisodes(Exception):
    """The check has run as many episodes as it may."""


class _CutShort(Exception):
    """More steps would tell nothing. The message says why."""


@dataclass
class Prober:
    """Runs each probe once, into one record."""

    config: RobotConfig
    policy: RobotPolicy
    tasks: Sequence[BenchmarkTask]
    simulators: SimulatorCache
    recorder: RobotRecorder
    max_episodes: int
    on_probe: Callable[[Probe], None]

    def __post_init__(self) -> None:
        self.probes: list[Probe] = []

    @property
    def episodes_left(self) -> int:
        return self.max_episodes - len(self.probes)

    def probe(self, start: int, changes: Changes, rival: Probe | None = None) -> Probe:
        """Gives the probe of these changes at this start. It is cut short once it cannot beat `rival`."""
        for probe in self.probes:
            if (probe.start, probe.changes) == (start, changes):
                return probe
        if not self.episodes_left:
            raise OutOfEpisodes
        self.probes.append(self._run(start, changes, rival))
        self.on_probe(self.probes[-1])
        return self.probes[-1]

    def _task_and_state(self, start: int) -> tuple[BenchmarkTask, int]:
        visit, offset = divmod(start, STARTS_PER_VISIT)
        rounds, index = divmod(visit, len(self.tasks))
        return self.tasks[index], (self.config.first_init_state + STARTS_PER_VISIT * rounds + offset) % INIT_STATES

    def _run(self, start: int, changes: Changes, rival: Probe | None) -> Probe:
        task, init_state = self._task_and_state(start)
        config = self.config.model_copy(update={"conventions": self.config.conventions.model_copy(update=changes)})
        session = Session(self.simulators.of(task, config), config, init_state, self.recorder)
        session.departures["check"] = as_flags(changes) or "as given"
        patience = round(PATIENCE * config.preset_step_limit)
        actions: list[np.ndarray] = []

        def before_step(action: np.ndarray) -> None:
            if rival and rival.succeeded and session.steps > CLEARLY_SOONER * rival.steps:
                raise _CutShort(f"it is no sooner than episode {rival.episode}")
            if _has_stalled(session, patience):
                raise _CutShort(f"no progress in {patience} steps")
            actions.append(action)

        session.before_step = before_step
        with session.ending_on_error():
            try:
                session.follow(self.policy, instruction_of(config, task, init_state), session.max_steps)
            except _CutShort as reason:
                session.end("failure", f"cut short by the check: {reason}", RobotCause.OUT_OF_STEPS)
        end = session.end()
        if end.outcome == "error":
            raise SimyardError(f"episode {end.episode} of the check had an error: {end.message}")
        succeeded = end.outcome == "success"
        reached = 1.0 if succeeded else float(_progress(session)[-1])
        return Probe(end.episode, start, changes, succeeded, reached, np.array(actions), end.message)


def _has_stalled(session: Session, patience: int) -> bool:
    if session.steps < patience or session.steps % LOOK_EVERY or not session.simulator.items:
        return False
    so_far = _progress(session)
    return bool(so_far[-1] < so_far[-1 - patience] + LEAST_GAIN)


def _progress(session: Session) -> np.ndarray:
    """Grades the episode so far. A scene with no items to trace earns nothing short of success."""
    return progress(session.trace()) if session.simulator.items else np.zeros(1)
