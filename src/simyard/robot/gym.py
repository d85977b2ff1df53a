"""The robot's tasks for Gymnasium, one or many at once, by a preset's protocol. Meeting the goal earns 1."""

import time
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from simyard.config.settings import check
from simyard.errors import SimyardError, did_you_mean
from simyard.robot.benchmarks.base import SimulatorState
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.episode.coach import RobotCoach
from simyard.robot.episode.loading import benchmark_of
from simyard.robot.episode.observation_space import Observer
from simyard.robot.episode.split_starts import FixedStarts, Starts, TrainingStarts
from simyard.robot.episode.start_order import StartOrder
from simyard.robot.runner import instruction_of
from simyard.robot.session import LatencyState, Session
from simyard.robot.specs.actions import checked_action
from simyard.robot.specs.observations import Sensors, side_by_side
from simyard.worlds.signals import Signal, Signals, checked_signals
from simyard.worlds.splits import Split, checked_split

Options = Mapping[str, Any] | None
SETTINGS = ("cameras", "image_size", "depth", "masks", "calibration", "action_space", "latency", "perturb")

gymnasium.register(
    "simyard/Libero-v0", "simyard.robot.gym:RobotEnv", vector_entry_point="simyard.robot.gym:RobotVectorEnv"
)


@dataclass(frozen=True)
class SavedState:
    """A moment of an episode. It can be pickled."""

    init_state: int
    steps: int
    simulator: SimulatorState
    latency_state: LatencyState


class RobotEnv(gymnasium.Env[Any, np.ndarray]):
    """One task as a Gymnasium environment.

    An observation is a policy's sensors, with `state`, `image` and `wrist_image` beside them. It records nothing.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}  # noqa: RUF012

    def __init__(
        self,
        suite: str = "libero_spatial",
        task: int | str | Path = 0,
        *,
        split: Split | None = None,
        fresh_starts: bool = False,
        privileged: Sequence[Signal] = (),
        preset: str | None = None,
        images: bool = True,
        fast_camera: bool = False,
        assets: str | None = None,
        render_mode: str | None = None,
        **settings: object,
    ) -> None:
        """Loads a suite's task or a BDDL file. `fresh_starts` is `split="train"`, and `settings` are RobotConfig's."""
        for key in settings.keys() - set(SETTINGS):
            raise TypeError(f"RobotEnv takes no argument {key}; {did_you_mean(key, SETTINGS)}")
        self._privileged = checked_signals(privileged)
        is_training = fresh_starts if split is None else checked_split(split) == "train"
        if fresh_starts and not is_training:
            raise SimyardError("fresh_starts=True plays training starts, so it cannot go with split='test'; drop one")
        scene = {"suite": suite, "task": str(task), "assets": assets and str(assets), "fast_camera": fast_camera}
        config = check(RobotConfig, settings | scene | ({"preset": preset} if preset else {}), "RobotEnv")
        found = _one_task(config)
        self._simulator = benchmark_of(config).load(found, config)
        self._config = config
        self._has_images = images
        self._starts: Starts = TrainingStarts() if is_training else FixedStarts(found)
        self._observer = Observer(self._simulator, config, images=images)
        self._coach = RobotCoach(self._simulator, has_oracle="oracle" in self._privileged)
        self._is_restored = False
        self._session: Session | None = None
        self._observed_at = 0.0
        self.instruction = instruction_of(config, found, 0)
        self.render_mode = render_mode
        self.mask_names = self._simulator.cameras.mask_names
        bounds = np.array(self._simulator.physics.action_space.bounds, np.float32)
        self.action_space = spaces.Box(-bounds, bounds)
        self.observation_space = self._observer.space

    def reset(self, *, seed: int | None = None, options: Options = None) -> tuple[Sensors, dict[str, object]]:
        """Starts from `options["state"]`, or `options["init_state"]`, or the split's start `seed`, or else the next."""
        super().reset(seed=seed)
        options = dict(options or {})
        state = options.pop("state", None)
        init_state = options.pop("init_state", None)
        if options:
            gymnasium.logger.warn("reset takes the options init_state and state, and ignores %s", list(options))
        if state is not None and init_state is not None:
            raise SimyardError("reset takes the option init_state or state, and was given both")
        session = self._start(self._starts.take(seed, init_state)) if state is None else self._restore(state)
        self._is_restored = state is not None
        self.instruction = instruction_of(self._config, self._simulator.task, session.init_state)
        self._signals = Signals(self._privileged, self._coach)
        _, signals = self._signals.read()
        info = {"instruction": self.instruction, "init_state": session.init_state}
        return self._observation(session), info | signals

    def save_state(self) -> SavedState:
        """Saves this moment for `reset(options={"state": ...})`, in any environment with the same arguments."""
        session = self._session
        if not session:
            raise gymnasium.error.ResetNeeded("call reset before save_state")
        return SavedState(session.init_state, session.steps, self._simulator.get_state(), copy(session.latency_state))

    def step(self, action: np.ndarray) -> tuple[Sensors, float, bool, bool, dict[str, object]]:
        session = self._session
        if not session:
            raise gymnasium.error.ResetNeeded("call reset before step")
        action = checked_action(action, self._simulator.physics.action_space)
        self._coach.note(action)
        has_ended = session.wait(time.perf_counter() - self._observed_at) and session.is_over
        success = self._simulator.success if has_ended else session.act(action)
        is_truncated = session.is_over and not success
        info: dict[str, object] = {"success": success, "restored": self._is_restored}
        info["out_of_range"] = bool(self._simulator.physics.action_space.excess(action).any())
        gain, signals = self._signals.read()
        return self._observation(session), success + gain, success, is_truncated, info | signals

    def render(self) -> Any:
        return side_by_side(self._simulator.cameras.pictures(), mirrored=False) if self.render_mode else None

    def close(self) -> None:
        self._simulator.close()

    def _start(self, init_state: int) -> Session:
        self._session = Session(self._simulator, self._config, init_state)
        self._coach.begin_episode()
        return self._session

    def _restore(self, state: object) -> Session:
        if not isinstance(state, SavedState):
            raise SimyardError(f"the option state takes what save_state returned, not {type(state).__name__}")
        session = self._session
        if not session or session.init_state != state.init_state:
            session = self._start(state.init_state)
        self._simulator.set_state(state.simulator)
        self._coach.replan()
        session.resume(state.steps, copy(state.latency_state))
        return session

    def _observation(self, session: Session) -> Sensors:
        observation = self._observer.observation(session.observe(images=self._has_images))
        self._observed_at = time.perf_counter()
        return observation


class RobotVectorEnv(SyncVectorEnv):
    """Runs many environments, and deals tasks out in turn. Those of one task take turns through its initial states."""

    def __init__(
        self,
        num_envs: int,
        suite: str = "libero_spatial",
        task: int | str | Path | Sequence[int | str | Path] = 0,
        *,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        """Makes the environments. `settings` are RobotEnv's."""
        asked = [str(own) for own in np.atleast_1d(np.array(task, object))]
        if not 1 <= len(asked) <= num_envs:
            raise SimyardError(
                f"{num_envs} environments cannot hold {len(asked)} tasks; each has one, and none is empty"
            )
        assets = settings.get("assets")
        named = [{"suite": suite, "task": own, "assets": assets and str(assets)} for own in asked]
        found = [_one_task(check(RobotConfig, own, "RobotEnv")) for own in named]
        tasks = [asked[found.index(found[index % len(asked)])] for index in range(num_envs)]  # one name for each
        orders = {task: StartOrder() for task in tasks}
        self._ranks = [tasks[:index].count(task) for index, task in enumerate(tasks)]  # among those of its task
        members = [
            partial(_Member, suite, task, orders[task], index, num_envs, **settings) for index, task in enumerate(tasks)
        ]
        super().__init__(members, autoreset_mode=autoreset_mode)

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Resets every environment. With one seed, k, the environments of each task start from k, k + 1 and so on."""
        seeds: list[int | None] | None = [seed + rank for rank in self._ranks] if isinstance(seed, int) else seed
        return super().reset(seed=seeds, options=options)

    def save_state(self) -> tuple[SavedState, ...]:
        """Saves every environment's moment, for `reset(options={"state": ...})`."""
        return self.call("save_state")


class _Member(RobotEnv):
    def __init__(self, suite: str, task: str, order: StartOrder, index: int, count: int, **settings: Any) -> None:
        super().__init__(suite, task, **settings)
        self._starts.share(order)
        self._index = index
        self._count = count

    def reset(self, *, seed: int | None = None, options: Options = None) -> tuple[Sensors, dict[str, object]]:
        """Resets with its own options. Each is one value for all the environments, or a list with one for each."""
        own = {name: self._own(name, value) for name, value in (options or {}).items()}
        return super().reset(seed=seed, options=own)

    def _own(self, name: str, value: object) -> object:
        if not isinstance(value, list | tuple | range | np.ndarray):
            return value
        if len(value) != self._count:
            raise SimyardError(f"the option {name} has {len(value)} values for {self._count} environments")
        return value[self._index]


def _one_task(config: RobotConfig) -> BenchmarkTask:
    tasks: list[BenchmarkTask] = benchmark_of(config).select_tasks(config)
    if len(tasks) > 1:
        raise SimyardError(
            f"an environment has one task, and {config.task} is {len(tasks)}; RobotVectorEnv takes a list"
        )
    return tasks[0]
