"""Runs a policy on a suite by a preset's protocol, and leaves a record however the run ends."""

import itertools
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from simyard.errors import SimyardError
from simyard.models import BudgetExceeded, Model
from simyard.models.vision import require_vision
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import PlannerConfig, RobotConfig
from simyard.robot.episode.batching import MAX_ERRORS_IN_A_ROW, Ask, BatchLoop
from simyard.robot.episode.camera_choice import with_usable_camera
from simyard.robot.episode.loading import SimulatorCache, benchmark_of
from simyard.robot.episode.log import EpisodeLog
from simyard.robot.episode.planner import Planner
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.episode.video import EpisodeVideo
from simyard.robot.events import EndEvent, RobotCause, RobotOutcome
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import BatchPolicy, RobotPolicy
from simyard.robot.policies.client import PolicyClient
from simyard.robot.robustness.perturbations import generator
from simyard.robot.robustness.perturbations.language import rephrased
from simyard.robot.robustness.rewording import reworded
from simyard.robot.session import Session
from simyard.robot.specs.actions import crashes_as_faults
from simyard.robot.specs.suites import suite_and_variant
from simyard.runs import RunSummary
from simyard.runs.format import VIDEOS

# Gets the task, its initial state, and how the episode ended.
OnEpisode = Callable[[BenchmarkTask, int, EndEvent], None]


def run(
    config: RobotConfig, policy: RobotPolicy | None = None, *, on_episode: OnEpisode = lambda *_: None
) -> RunSummary[RobotOutcome]:
    """Runs the config's episodes, and records them.

    Bad input raises SimyardError. Once a record exists, a failure or Ctrl+C is the summary's status.
    """
    with closing(SimulatorCache()) as simulators:
        return run_on(simulators, config, policy, on_episode)


def run_on(
    simulators: SimulatorCache, config: RobotConfig, policy: RobotPolicy | None, on_episode: OnEpisode = lambda *_: None
) -> RunSummary[RobotOutcome]:
    """Runs as `run` does, for a caller that keeps the scene loaded between runs."""
    tasks = benchmark_of(config).select_tasks(config)
    if policy is None:
        with closing(load_policy(config.policy, config.policy_options)) as loaded:
            return run_on(simulators, config, loaded, on_episode)
    config = with_usable_camera(with_own_suite_name(config), policy)
    if config.envs > 1 and not isinstance(policy, BatchPolicy):
        raise SimyardError(
            f"{policy.provider_name} takes no batches, so `envs` must be 1; `lerobot` and a BatchPolicy do"
        )
    simulators.of(tasks[0], config)  # a scene that cannot load leaves no record
    identify(policy, config)
    with RobotRecorder(config, policy) as recorder:
        loop = EpisodeLoop(config, policy, recorder)
        if config.video:
            loop.new_video = lambda simulator: EpisodeVideo(recorder.path / VIDEOS, simulator)
        if config.planner:
            loop.planner = Model(
                config.planner.model,
                seed=config.seed,
                on_call=lambda call: recorder.add_call(call, episode=recorder.episode),
            )
            require_vision(loop.planner)
        starts = range(config.first_init_state, config.first_init_state + config.episodes)
        episodes = list(itertools.product(tasks, starts))
        with closing(loop.run_all(episodes, simulators)) as ends:
            for (task, init_state), end in zip(episodes, ends, strict=True):
                on_episode(task, init_state, end)
                raise_after_repeated_errors(loop.ends)
    return recorder.summary


@dataclass
class EpisodeLoop:
    """Runs one policy's episodes into one record. Another thread may read `ends` and `steps` meanwhile."""

    config: RobotConfig
    policy: RobotPolicy
    recorder: RobotRecorder
    planner: Model | None = None
    new_video: Callable[[Simulator], EpisodeVideo] | None = None
    ends: list[EndEvent] = field(default_factory=list)
    _sessions: list[Session] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return sum(session.steps for session in self._sessions)

    def run_all(
        self, episodes: list[tuple[BenchmarkTask, int]], simulators: SimulatorCache
    ) -> Generator[EndEvent, None, None]:
        """Runs each task and initial state. Their ends come in that order, however many run at once."""
        config = self.config
        if config.envs == 1 or not isinstance(self.policy, BatchPolicy):
            for task, init_state in episodes:
                yield self.run(simulators.of(task, config), init_state, instruction_of(config, task, init_state))
            return
        batch_size = config.batch_size or config.envs
        plays = [partial(self._run_in_batch, task, init_state) for task, init_state in episodes]
        batches = BatchLoop(plays, self.policy, self.recorder).run(config.envs, batch_size, simulators)
        with _as_one_episode(self.policy, config.seed), closing(batches) as ends:
            for end in ends:
                self.ends.append(end)
                yield end

    def run(self, simulator: Simulator, init_state: int, instruction: str) -> EndEvent:
        session = Session(simulator, self.config, init_state, self.recorder)
        self._sessions.append(session)
        with session.ending_on_error():
            self._record_video(session)
            if self.planner and self.config.planner:
                _plan_and_act(session, self.policy, self.planner, self.config.planner, instruction)
            else:
                session.follow(self.policy, instruction, session.max_steps)
        self.ends.append(session.end())
        return self.ends[-1]

    def _run_in_batch(
        self, task: BenchmarkTask, start: int, simulators: SimulatorCache, log: EpisodeLog, ask: Ask
    ) -> EndEvent:
        session = Session(simulators.of(task, self.config), self.config, start, self.recorder, log)
        with session.ending_on_error():
            self._record_video(session)
            session.follow_in_batch(self.policy, ask, instruction_of(self.config, task, start))
        return session.end()

    def _record_video(self, session: Session) -> None:
        if self.new_video:
            session.record_video(self.new_video(session.simulator))


def _plan_and_act(session: Session, policy: RobotPolicy, model: Model, config: PlannerConfig, task: str) -> None:
    """Has a planner direct the policy until the episode is over or the turns are used."""
    planner = Planner(model, config, task)
    scene = session.simulator.task
    for turn in range(config.max_turns):
        labels = {"suite": scene.suite, "task": scene.index, "init_state": session.init_state, "turn": turn}
        try:
            step = planner.next_step(session.pictures(), labels)
        except BudgetExceeded as error:
            session.end("failure", str(error), RobotCause.OUT_OF_BUDGET)
            raise
        plan = {"planner": model.config.label, "mode": planner.mode, "reply": step.reply}
        session.follow(policy, step.instruction, config.steps_per_turn, **plan)
        if session.is_over:
            return
        planner.note(step.instruction, policy.report)
    session.end("failure", f"the planner used its {config.max_turns} turns", RobotCause.OUT_OF_TURNS)


def identify(policy: RobotPolicy, config: RobotConfig) -> None:
    """Has a client learn what its server runs, and refuses a config that the server cannot follow."""
    with suppress(SimyardError), crashes_as_faults():  # if it is down, each episode reports that
        policy.identify()
    if isinstance(policy, PolicyClient):
        policy.check_config(config)


@contextmanager
def _as_one_episode(policy: BatchPolicy, seed: int) -> Iterator[None]:
    """Begins and ends the policy only once, since episodes that run at once share it."""
    with crashes_as_faults():
        policy.begin_episode(seed)
    try:
        yield
    finally:
        with suppress(SimyardError), crashes_as_faults():  # every outcome is already decided
            policy.end_episode()


def with_own_suite_name(config: RobotConfig) -> RobotConfig:
    return config.model_copy(update={"suite": "_".join(filter(None, suite_and_variant(config.suite)))})


def raise_after_repeated_errors(ends: list[EndEvent]) -> None:
    if sum(end.outcome == "error" for end in ends[-MAX_ERRORS_IN_A_ROW:]) == MAX_ERRORS_IN_A_ROW:
        raise SimyardError(f"stopped after {MAX_ERRORS_IN_A_ROW} errors in a row; the last: {ends[-1].message}")


def instruction_of(config: RobotConfig, task: BenchmarkTask, init_state: int) -> str:
    if level := next((change.level for change in config.perturb if change.axis == "language"), None):
        rng = generator("language", config.seed, task, init_state)
        return rephrased(config.instruction or task.instruction, level, rng)
    if config.instruction is not None:
        return config.instruction
    return reworded(task.instruction) if suite_and_variant(config.suite)[1] == "reworded" else task.instruction
