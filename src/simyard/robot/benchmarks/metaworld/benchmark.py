"""Meta-World as a Benchmark. It imports MuJoCo only when it lists or loads tasks."""

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.metaworld.tasks import MetaWorldTask, list_metaworld_tasks
from simyard.robot.benchmarks.task import select_among
from simyard.robot.config import RobotConfig
from simyard.robot.specs.suites import suite_and_variant


class MetaWorldBenchmark:
    """The tasks of MT10 and MT50, each with fifty starts."""

    task_type = MetaWorldTask

    def list_tasks(self, suite: str) -> list[MetaWorldTask]:
        return list_metaworld_tasks(suite_and_variant(suite)[0])

    def select_tasks(self, config: RobotConfig) -> list[MetaWorldTask]:
        return select_among(self.list_tasks(config.suite), config.task)

    def load(self, task: MetaWorldTask, config: RobotConfig) -> Simulator:
        from simyard.robot.benchmarks.metaworld.simulator import MetaWorldSimulator

        return MetaWorldSimulator(task, config)
