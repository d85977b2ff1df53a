"""Picks a config's benchmark, and keeps its simulator loaded between episodes."""

from typing import Any

from simyard.robot.benchmarks.base import Benchmark, Simulator
from simyard.robot.benchmarks.libero.benchmark import LiberoBenchmark
from simyard.robot.benchmarks.metaworld.benchmark import MetaWorldBenchmark
from simyard.robot.benchmarks.mock import MockBenchmark
from simyard.robot.benchmarks.task import Task
from simyard.robot.config import RobotConfig

_LOADED_WITH = {"preset", "seed", "assets", "mock_environment", "fresh_starts", "perturb", "action_space"}
_LOADED_WITH |= {"fast_camera", "cameras", "image_size", "depth", "masks", "calibration"}


def benchmark_of(config: RobotConfig) -> Benchmark[Any]:
    if config.is_metaworld:
        return MetaWorldBenchmark()
    return MockBenchmark() if config.mock_environment else LiberoBenchmark()


class SimulatorCache:
    """Keeps the last simulator loaded, and no more: each holds hundreds of megabytes."""

    def __init__(self, image_size: int | None = None) -> None:
        """`image_size` takes the place of the config's."""
        self.current: Simulator | None = None
        self._image_size = image_size
        self._loaded_with: object = None

    def of(self, task: Task, config: RobotConfig) -> Simulator:
        wanted = (task, config.model_dump(include=_LOADED_WITH))
        if not self.current or wanted != self._loaded_with:
            self.close()
            image_size = self._image_size or config.picture_size
            self.current, self._loaded_with = benchmark_of(config).load(task, config, image_size), wanted
        return self.current

    def close(self) -> None:
        simulator, self.current = self.current, None
        if simulator:
            simulator.close()
