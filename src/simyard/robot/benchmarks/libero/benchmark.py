"""LIBERO as a Benchmark. It imports MuJoCo only when it loads a scene."""

from dataclasses import replace

import numpy as np

from simyard.errors import SimyardError, require_extra
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.own_tasks import OwnTask, read_own_tasks
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.benchmarks.task import select_among
from simyard.robot.config import RobotConfig
from simyard.robot.specs.presets import PRESETS, Preset
from simyard.robot.specs.suites import names_files, suite_and_variant

# Mixed into the seed, so that no seed repeats the random numbers that made the standard starts.
FRESH_STREAM = 1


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
            if not samples_starts(task, config) and last >= len(task.states):
                raise SimyardError(
                    f"the last episode would need initial state {last}, and those given for {task.name} are "
                    f"0 to {len(task.states) - 1}; --fresh-starts samples any number"
                )
        return list(tasks)

    def load(self, task: LiberoTask, config: RobotConfig, image_size: int) -> Simulator:
        require_extra("robot")
        from simyard.robot.benchmarks.libero.stock import import_libero

        import_libero()  # which silences robosuite
        from robosuite.utils.errors import RandomizationError

        seed = config.seed
        if config.fresh_starts:
            seed = int(np.random.SeedSequence([seed, FRESH_STREAM]).generate_state(1)[0])
        uses_init_states = not samples_starts(task, config)
        preset = replace(PRESETS[config.preset], image_size=image_size, seed=seed, uses_init_states=uses_init_states)
        try:
            return self._simulator(task, preset, config)
        except RandomizationError:
            raise SimyardError(f"the objects of {task.name} do not fit in their regions; widen the :ranges") from None

    def _simulator(self, task: LiberoTask, preset: Preset, config: RobotConfig) -> Simulator:
        from simyard.robot.benchmarks.libero.simulator import LiberoSimulator

        return LiberoSimulator.of(task, preset, config)


def samples_starts(task: LiberoTask, config: RobotConfig) -> bool:
    """True if things start where LIBERO's samplers put them, and not as an initial state says."""
    if isinstance(task, OwnTask):
        return config.fresh_starts or not task.states
    return config.fresh_starts or not PRESETS[config.preset].uses_init_states
