"""LIBERO as a Benchmark. It imports MuJoCo only when it loads a scene."""

from simyard.errors import SimyardError, require_extra
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.own_tasks import OwnTask, read_own_tasks
from simyard.robot.benchmarks.libero.starts import samples_starts
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.benchmarks.task import select_among
from simyard.robot.config import RobotConfig
from simyard.robot.specs.suites import names_files, suite_and_variant
from simyard.worlds.splits import is_training


class LiberoBenchmark:
    """Offers LIBERO's 130 tasks, their reworded and moved variants, and a user's own BDDL files."""

    task_type = LiberoTask

    def list_tasks(self, suite: str) -> list[LiberoTask]:
        return list_tasks(suite)

    def select_tasks(self, config: RobotConfig) -> list[LiberoTask]:
        if not (config.task and names_files(config.task)):
            return select_among(list_tasks(suite_and_variant(config.suite)[0]), config.task)
        tasks = read_own_tasks(config.task, config.assets)
        last = config.first_init_state + config.episodes - 1
        for task in tasks:
            if not (samples_starts(task, config) or is_training(last)) and last >= len(task.states):
                raise SimyardError(
                    f"the last episode would need initial state {last}, and those given for {task.name} are "
                    f"0 to {len(task.states) - 1}; --fresh-starts samples any number"
                )
        return list(tasks)

    def load(self, task: LiberoTask, config: RobotConfig) -> Simulator:
        require_extra("robot")
        from simyard.robot.benchmarks.libero.demonstrated import DemonstratedSimulator
        from simyard.robot.benchmarks.libero.simulator import LiberoSimulator

        if isinstance(task, OwnTask) and task.fixtures:
            return DemonstratedSimulator(task, config)
        return LiberoSimulator(task, config)
