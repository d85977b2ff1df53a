"""Meta-World as a Benchmark. It imports MuJoCo only when it lists or loads tasks."""

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.metaworld.tasks import MetaWorldTask, list_metaworld_tasks
from simyard.robot.benchmarks.task import select_among
from simyard.robot.config import RobotConfig
from simyard.robot.robustness.moved_items import suite_and_variant
from simyard.robot.specs.presets import PRESETS


class MetaWorldBenchmark:
    """The tasks of MT10 and MT50, each with fifty starts."""

    def select_tasks(self, config: RobotConfig) -> list[MetaWorldTask]:
        return select_among(list_metaworld_tasks(suite_and_variant(config.suite)[0]), config.task)

    def step_limit(self, config: RobotConfig) -> int:
        return PRESETS[config.preset].step_limits[suite_and_variant(config.suite)[0]]

    def load(self, task: MetaWorldTask, config: RobotConfig, image_size: int) -> Simulator:
        from simyard.physics.cameras.rig import CameraSettings
        from simyard.robot.benchmarks.metaworld.simulator import MetaWorldSimulator

        return MetaWorldSimulator(task, config.seed, CameraSettings.of(config), image_size)
