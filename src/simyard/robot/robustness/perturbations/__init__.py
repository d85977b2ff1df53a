"""Seeded changes to an episode, one file for each axis. docs/robot/robustness.md says what each level does."""

import zlib

import numpy as np

from simyard.robot.benchmarks.task import BenchmarkTask


def generator(axis: str, seed: int, task: BenchmarkTask, init_state: int, *more: int) -> np.random.Generator:
    """Seeds one axis for one episode. The level is no part of it, so a higher level is more of the same change."""
    return np.random.default_rng([zlib.crc32(f"{axis} {task.name}".encode()), seed, init_state, *more])
