"""LIBERO's tasks for Gymnasium, one or many at once, by a preset's protocol. Meeting the goal earns 1."""

import time
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from simyard.config.settings import check
from simyard.errors import SimyardError, did_you_mean
from simyard.robot.benchmarks.base import SimulatorState
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import benchmark_of
from simyard.robot.episode.start_order import STRIDE_AFTER_A_SEED, StartOrder
from simyard.robot.session import LatencyState, Session
from simyard.robot.specs.action_spaces import JOINT_POSITIONS
from simyard.robot.specs.actions import checked_action
from simyard.robot.specs.observations import CAMERAS, Sensors, side_by_side, state_vector
from simyard.robot.specs.presets import DEFAULT_PRESET
from simyard.robot.specs.suites import INIT_STATES
from simyard.worlds.spaces import picture

Options = Mapping[str, Any] | None
SETTINGS = ("cameras", "image_size", "depth", "masks", "calibration", "action_space", "latency")
_PREFIXES = dict(zip(CAMERAS, ("", "wrist_"), strict=True))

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
    """One LIBERO task as a Gymnasium environment.

    Observations hold `state`, and with `images`, `image` and `wrist_image`. It records nothing.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}  # noqa: RUF012
    _stride_after_a_seed = STRIDE_AFTER_A_SEED

    def __init__(
        self,
        suite: str = "libero_spatial",
        task: int | str = 0,
        *,
        preset: str = DEFAULT_PRESET.name,
        images: bool = True,
        fast_camera: bool = False,
        assets: str | None = None,
        render_mode: str | None = None,
        **settings: object,
    ) -> None:
        """Loads the task. `settings` are RobotConfig's keys for observations and actions."""
        for key in settings.keys() - set(SETTINGS):
            raise TypeError(f"RobotEnv takes no argument {key}; {did_you_mean(key, SETTINGS)}")
        found = find_task(suite, task)
        scene = {"suite": found.suite, "preset": preset, "assets": assets and str(assets), "fast_camera": fast_camera}
        config = check(RobotConfig, settings | scene, "RobotEnv")
        self._simulator = benchmark_of(config).load(found, config)
        self._config = config
        self._has_images = images
        self._order = StartOrder(int(np.random.default_rng().integers(INIT_STATES)))
        self._is_restored = False
        self._session: Session | None = None
        self.instruction = found.instruction
        self.render_mode = render_mode
        self.mask_names = self._simulator.cameras.mask_names
        bounds = np.array(self._simulator.physics.action_space.bounds, np.float32)
        self.action_space = spaces.Box(-bounds, bounds)
        readings = {
            f"{_PREFIXES.get(camera, f'{camera}_')}{kind}": (f"{camera}_{kind}", space)
            for camera in config.cameras
            for kind, space in _camera_spaces(config, len(self.mask_names)).items()
            if images
        }
        if self._simulator.physics.action_space is JOINT_POSITIONS:
            readings["joints"] = "robot0_joint_pos", spaces.Box(-bounds[:-1], bounds[:-1])
        self._readings = readings
        self._observed_at = 0.0
        own = {key: space for key, (_, space) in readings.items()}
        self.observation_space = spaces.Dict({"state": spaces.Box(-7, 7, (8,), np.float32), **own})

    def reset(self, *, seed: int | None = None, options: Options = None) -> tuple[Sensors, dict[str, object]]:
        """Starts from `options["state"]`, or `options["init_state"]`, or initial state `seed`, or else the next one."""
        super().reset(seed=seed)
        options = dict(options or {})
        state = options.pop("state", None)
        init_state = options.pop("init_state", None)
        if options:
            gymnasium.logger.warn("reset takes the options init_state and state, and ignores %s", list(options))
        if state is not None and init_state is not None:
            raise SimyardError("reset takes the option init_state or state, and was given both")
        if state is not None:
            session = self._restore(state)
        else:
            if init_state is not None:
                self._order.go_on_from(_checked_init_state(init_state))
            elif seed is not None:
                self._order.go_on_from(seed, self._stride_after_a_seed)
            session = self._start(self._order.take())
        self._is_restored = state is not None
        return self._observation(session), {"instruction": self.instruction, "init_state": session.init_state}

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
        has_ended = session.wait(time.perf_counter() - self._observed_at) and session.is_over
        success = self._simulator.success if has_ended else session.act(action)
        is_truncated = session.is_over and not success
        info: dict[str, object] = {"success": success, "restored": self._is_restored}
        info["out_of_range"] = bool(self._simulator.physics.action_space.excess(action).any())
        return self._observation(session), float(success), success, is_truncated, info

    def render(self) -> Any:
        return side_by_side(self._simulator.cameras.pictures(), mirrored=False) if self.render_mode else None

    def close(self) -> None:
        self._simulator.close()

    def _start(self, init_state: int) -> Session:
        self._session = Session(self._simulator, self._config, init_state)
        return self._session

    def _restore(self, state: object) -> Session:
        if not isinstance(state, SavedState):
            raise SimyardError(f"the option state takes what save_state returned, not {type(state).__name__}")
        session = self._session
        if not session or session.init_state != state.init_state:
            session = self._start(state.init_state)
        self._simulator.set_state(state.simulator)
        session.resume(state.steps, copy(state.latency_state))
        return session

    def _observation(self, session: Session) -> Sensors:
        seen = session.observe(images=self._has_images)
        own = {key: seen[name].astype(space.dtype, copy=False) for key, (name, space) in self._readings.items()}
        self._observed_at = time.perf_counter()
        return {"state": state_vector(seen).astype(np.float32), **own}


class RobotVectorEnv(SyncVectorEnv):
    """Runs many environments, and deals tasks out in turn. Those of one task take turns through its initial states."""

    def __init__(
        self,
        num_envs: int,
        suite: str = "libero_spatial",
        task: int | str | Sequence[int | str] = 0,
        *,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        """Makes the environments. `settings` are RobotEnv's."""
        asked = np.atleast_1d(np.array(task, object)).tolist()
        if not 1 <= len(asked) <= num_envs:
            raise SimyardError(
                f"{num_envs} environments cannot hold {len(asked)} tasks; each has one, and none is empty"
            )
        tasks = [find_task(suite, str(asked[index % len(asked)])).index for index in range(num_envs)]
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
    _stride_after_a_seed = 1  # its order is shared with its neighbours

    def __init__(self, suite: str, task: int, order: StartOrder, index: int, count: int, **settings: Any) -> None:
        super().__init__(suite, task, **settings)
        self._order = order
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


def _camera_spaces(config: RobotConfig, labels: int) -> dict[str, spaces.Box]:
    size = config.picture_size
    found = {"image": picture(size, size)}
    if config.depth:
        found["depth"] = spaces.Box(0, np.inf, (size, size), np.float32)
    if config.masks:
        found["mask"] = spaces.Box(0, labels - 1, (size, size), np.uint8)
    if config.calibration:
        found["intrinsics"] = spaces.Box(-np.inf, np.inf, (3, 3), np.float32)
        found["extrinsics"] = spaces.Box(-np.inf, np.inf, (4, 4), np.float32)
    return found


def _checked_init_state(number: object) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not 0 <= int(number) < INIT_STATES:
        raise SimyardError(f"init_state is a whole number from 0 to {INIT_STATES - 1}, not {number!r:.80}")
    return int(number)
