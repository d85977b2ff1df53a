"""Runs a policy on a suite by a preset's protocol, and leaves a record however the run ends."""

import itertools
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from simyard.errors import AgentFault, SimyardError
from simyard.models import BudgetExceeded, Model
from simyard.models.vision import require_vision
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import PlannerConfig, RobotConfig
from simyard.robot.episode.batching import MAX_ERRORS_IN_A_ROW, Ask, run_in_batches
from simyard.robot.episode.camera_choice import with_usable_camera
from simyard.robot.episode.loading import SimulatorCache, benchmark_of
from simyard.robot.episode.planner import Planner
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.episode.servers import ServerPool
from simyard.robot.episode.threads import NewLog, run_on_threads
from simyard.robot.episode.video import EpisodeVideo
from simyard.robot.events import EndEvent, RobotCause, RobotOutcome
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import BatchPolicy, RobotPolicy
from simyard.robot.policies.client import PolicyClient, ServerClient
from simyard.robot.policies.replicas import meet_servers, require_same_policy
from simyard.robot.robustness.perturbations import generator
from simyard.robot.robustness.perturbations.language import rephrased
from simyard.robot.robustness.rewording import reworded
from simyard.robot.session import Session
from simyard.robot.specs.actions import EpisodeError, crashes_as_faults
from simyard.robot.specs.suites import suite_and_variant
from simyard.runs import RunSummary
from simyard.runs.format import VIDEOS
from simyard.worlds.server_roster import failure_in_words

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
    if config.envs > 1 and not isinstance(policy, BatchPolicy | ServerClient):
        raise SimyardError(
            f"{policy.provider_name} takes no batches, so `envs` must be 1; "
            "`lerobot`, a BatchPolicy and the clients for policy servers do"
        )
    simulators.of(tasks[0], config)  # a scene that cannot load leaves no record
    silent = identify(policy, config)
    with RobotRecorder(config, policy) as recorder:
        loop = EpisodeLoop(config, policy, recorder)
        if isinstance(policy, ServerClient) and max(config.envs, len(policy.addresses)) > 1:
            loop.servers = ServerPool(policy, config, silent)
            recorder.warnings += _warnings_about_servers(policy, config, silent)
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
    servers: ServerPool | None = None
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
        if servers := self.servers:
            plays = [partial(self._run_on_a_server, servers, task, start) for task, start in episodes]
            if servers.envs == 1:
                yield from self._noted(play(simulators, self.recorder.next_episode) for play in plays)
            else:
                yield from self._noted(run_on_threads(plays, servers.envs, simulators, self.recorder))
        elif config.envs > 1 and isinstance(self.policy, BatchPolicy):
            plays = [partial(self._run_in_batch, task, start) for task, start in episodes]
            batch_size = config.batch_size or config.envs
            with _as_one_episode(self.policy, config.seed):
                batches = run_in_batches(plays, self.policy, config.envs, batch_size, simulators, self.recorder)
                yield from self._noted(batches)
        else:
            for task, start in episodes:
                yield self.run(simulators.of(task, config), start, instruction_of(config, task, start))

    def run(self, simulator: Simulator, init_state: int, instruction: str) -> EndEvent:
        session = Session(simulator, self.config, init_state, self.recorder)
        self._sessions.append(session)
        with session.ending_on_error():
            self._play(session, self.policy, instruction)
        self.ends.append(session.end())
        return self.ends[-1]

    def _noted(self, ends: Generator[EndEvent, None, None]) -> Generator[EndEvent, None, None]:
        with closing(ends):
            for end in ends:
                self.ends.append(end)
                yield end

    def _play(self, session: Session, policy: RobotPolicy, instruction: str) -> None:
        self._record_video(session)
        if self.planner and self.config.planner:
            _plan_and_act(session, policy, self.planner, self.config.planner, instruction)
        else:
            session.follow(policy, instruction, session.max_steps)

    def _run_on_a_server(
        self, servers: ServerPool, task: BenchmarkTask, start: int, simulators: SimulatorCache, new_log: NewLog
    ) -> EndEvent:
        """Plays an episode. After an error it begins again on another server, since the first held its state."""
        simulator = simulators.of(task, self.config)
        addresses = servers.policy.addresses
        tried: list[str] = []
        while True:
            with servers.borrow(tried) as loan:
                address = loan.client.address
                tried.append(address)
                session = Session(simulator, self.config, start, self.recorder, new_log())
                with session.ending_on_error():
                    try:
                        if len(addresses) > 1:
                            session.server = address
                            require_same_policy(loan.client, servers.policy)
                        self._play(session, loan.client, instruction_of(self.config, task, start))
                    except EpisodeError as error:
                        loan.has_failed = not isinstance(error, AgentFault)
                        if not loan.has_failed or len(tried) == len(addresses):
                            raise
                        session.end("stopped", f"{error}; it is left for another server to try")
                        self._warn(failure_in_words(address, str(error)))
                        continue
                return session.end()

    def _run_in_batch(
        self, task: BenchmarkTask, start: int, ask: Ask, simulators: SimulatorCache, new_log: NewLog
    ) -> EndEvent:
        session = Session(simulators.of(task, self.config), self.config, start, self.recorder, new_log())
        with session.ending_on_error():
            self._record_video(session)
            session.follow_in_batch(self.policy, ask, instruction_of(self.config, task, start))
        return session.end()

    def _warn(self, warning: str) -> None:
        if warning not in self.recorder.warnings:
            self.recorder.warnings.append(warning)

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


def identify(policy: RobotPolicy, config: RobotConfig) -> dict[str, str]:
    """Has a client learn what its servers run, and refuses a config that they cannot follow.

    Of several servers, it gives the error of each that did not answer, by its address.
    """
    silent = {}
    if isinstance(policy, ServerClient) and len(policy.addresses) > 1:
        silent = meet_servers(policy)
    else:
        with suppress(SimyardError), crashes_as_faults():  # if it is down, each episode reports that
            policy.identify()
    if isinstance(policy, PolicyClient):
        policy.check_config(config)
    return silent


def _warnings_about_servers(policy: ServerClient, config: RobotConfig, silent: dict[str, str]) -> list[str]:
    warnings = [f"the run began without {address}: {error}" for address, error in silent.items()]
    if len(policy.addresses) > 1 and not (policy.checkpoint_id or config.checkpoint_label):
        warnings.append(
            "the servers do not name their weights, so nothing checks that they hold the same; "
            "if they do, name them with --checkpoint-label"
        )
    return warnings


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
