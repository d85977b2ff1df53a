"""LIBERO-Plus and LIBERO-PRO as a Benchmark."""

import functools
from dataclasses import replace

from simyard.errors import SimyardError, require_extra
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.extensions import plus, pro
from simyard.robot.benchmarks.libero.extensions.checkout import Checkout, find_checkout
from simyard.robot.benchmarks.libero.extensions.noise import require_noise
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.benchmarks.libero.starts import samples_starts
from simyard.robot.benchmarks.task import select_among
from simyard.robot.config import RobotConfig
from simyard.robot.specs.extensions import EXTENDED_SUITES, PLUS, PRO, ExtendedSuite, extended_suite
from simyard.robot.specs.suites import names_files, suite_and_variant
from simyard.worlds.splits import is_training

_LIST_TASKS = {PLUS: plus.list_plus_tasks, PRO: pro.list_pro_tasks}
_REQUIRE_FILES = {PLUS: plus.require_plus_files, PRO: pro.require_pro_files}


class ExtendedLibero:
    """Offers the tasks of the user's checkouts."""

    task_type = ExtendedTask

    def list_tasks(self, suite: str) -> list[ExtendedTask]:
        return list(tasks_of(EXTENDED_SUITES["_".join(suite_and_variant(suite))]))

    def select_tasks(self, config: RobotConfig) -> list[ExtendedTask]:
        if names_files(config.task):
            raise SimyardError(f"`task` names a file or folder of your own, so `suite` cannot be {config.suite}")
        if is_training(config.first_init_state):
            raise SimyardError(f"{config.suite} is a test set, and has no training episodes")
        tasks = select_among(self.list_tasks(config.suite), config.task)
        tasks = [replace(task, libero_wording=config.libero_wording) for task in tasks]
        require_whole(tasks)
        if any(map(plus.noise_level, tasks)):
            require_noise(config.picture_size)
        last = config.first_init_state + config.episodes - 1
        for task in tasks if last and not is_training(last) else ():
            if not samples_starts(task, config) and last >= (count := len(task.init_states())):
                raise SimyardError(f"the last episode would need initial state {last}, and {task.name} has {count}")
        return tasks

    def load(self, task: ExtendedTask, config: RobotConfig) -> Simulator:
        require_extra("robot")
        from simyard.robot.benchmarks.libero.extensions.simulator import NoisySimulator
        from simyard.robot.benchmarks.libero.simulator import LiberoSimulator

        require_whole([task])
        return NoisySimulator(task, config) if plus.noise_level(task) else LiberoSimulator(task, config)


def tasks_of(suite: ExtendedSuite) -> tuple[ExtendedTask, ...]:
    """Lists the tasks of a suite that has one base suite. Their files may be missing."""
    return _listed(find_checkout(suite.extension), suite)


def borrowed_assets(config: RobotConfig) -> str | None:
    """Says whose assets an extension's run uses, unless they are its own."""
    suite = extended_suite(config.suite)
    if not suite or find_checkout(suite.extension).uses_own_assets(config.assets):
        return None
    return f"not {suite.extension.name}'s own"


def require_whole(tasks: list[ExtendedTask]) -> None:
    """Refuses tasks of one checkout, if a file of theirs is missing or cannot be read."""
    checkout = tasks[0].checkout
    _REQUIRE_FILES[checkout.extension](checkout, tasks)
    for task in {task.states_file: task for task in tasks}.values():
        task.init_states()
    for task in tasks:
        if not task.instruction:
            raise checkout.refusal(f"{task.name} has no instruction")


@functools.lru_cache(64)
def _listed(checkout: Checkout, suite: ExtendedSuite) -> tuple[ExtendedTask, ...]:
    return tuple(_LIST_TASKS[suite.extension](checkout, suite))
