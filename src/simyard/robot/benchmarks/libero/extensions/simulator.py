"""The simulator of a task whose pictures get LIBERO-Plus's noise."""

import zlib
from collections.abc import Callable
from functools import partial

from simyard.robot.benchmarks.libero.extensions.noise import with_noise
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.config import RobotConfig
from simyard.robot.specs.observations import Sensors


class NoisySimulator(LiberoSimulator):
    """Seeds the noise by the simulated time, so that it does not matter when or how often a moment is drawn."""

    task: ExtendedTask

    def __init__(self, task: ExtendedTask, config: RobotConfig) -> None:
        super().__init__(task, config)
        self._seed = config.seed
        self.cameras.effect_now = self._noise_now

    def reset(self, init_state: int, *, settle: bool = True) -> None:
        self._init_state = init_state
        super().reset(init_state, settle=settle)

    def _noise_now(self) -> Callable[[Sensors], Sensors]:
        time_ms = round(1000 * self.physics.data.time)
        seed = [zlib.crc32(self.task.name.encode()), self._seed, self._init_state, time_ms]
        return partial(with_noise, self.task, seed)
