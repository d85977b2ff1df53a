"""Picks a config's benchmark, and keeps its simulator loaded between episodes."""

from typing import Any

from simyard.robot.benchmarks.base import Benchmark, Simulator
from simyard.robot.benchmarks.libero.extensions.benchmark import ExtendedLibero
from simyard.robot.benchmarks.metaworld.benchmark import MetaWorldBenchmark
from simyard.robot.benchmarks.mock import MockBenchmark
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.robustness.benchmark import PerturbableLibero
from simyard.robot.specs.benchmarks import EXTENDED_SPEC, LIBERO_SPEC, METAWORLD_SPEC, MOCK_SPEC, BenchmarkSpec

_LOADED_WITH = {"preset", "seed", "assets", "mock_environment", "fresh_starts", "perturb", "action_space"}
_LOADED_WITH |= {"fast_camera", "cameras", "image_size", "depth", "masks", "calibration"}


BENCHMARKS: dict[BenchmarkSpec, Benchmark[Any]] = {
    LIBERO_SPEC: PerturbableLibero(),
    EXTENDED_SPEC: ExtendedLibero(),
    MOCK_SPEC: MockBenchmark(),
    METAWORLD_SPEC: MetaWorldBenchmark(),
}


def benchmark_of(config: RobotConfig) -> Benchmark[Any]:
    return BENCHMARKS[config.benchmark]


class SimulatorCache:
    """Keeps the last simulator loaded, and no more: each holds hundreds of megabytes."""

    def __init__(self) -> None:
        self.current: Simulator | None = None
        self._loaded_with: object = None

    def of(self, task: BenchmarkTask, config: RobotConfig) -> Simulator:
        wanted = (task, config.model_dump(include=_LOADED_WITH))
        if not self.current or wanted != self._loaded_with:
            self.close()
            self.current = benchmark_of(config).load(task, config)
            self._loaded_with = wanted
        return self.current

    def close(self) -> None:
        simulator = self.current
        self.current = None
        if simulator:
            simulator.close()
