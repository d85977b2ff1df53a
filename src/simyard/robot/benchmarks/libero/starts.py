"""Decides where a task's episodes start: at its initial states, or where LIBERO's samplers put things."""

from dataclasses import replace

import numpy as np

from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig
from simyard.robot.specs.presets import PRESETS, Preset

# Mixed into the seed, so that no seed repeats the random numbers that made the standard starts.
FRESH_STREAM = 1


def preset_for(task: LiberoTask, config: RobotConfig) -> Preset:
    """Gives the config's preset, with the seed and the kind of starts that this task gets."""
    seed = config.seed
    if config.fresh_starts:
        seed = int(np.random.SeedSequence([seed, FRESH_STREAM]).generate_state(1)[0])
    return replace(PRESETS[config.preset], seed=seed, uses_init_states=not samples_starts(task, config))


def samples_starts(task: LiberoTask, config: RobotConfig) -> bool:
    """True if things start where LIBERO's samplers put them, and not as an initial state says."""
    if isinstance(task, OwnTask):
        return config.fresh_starts or not task.states
    return config.fresh_starts or not PRESETS[config.preset].uses_init_states
