"""Chooses where each episode of a Gymnasium environment starts, within its split."""

import math
from numbers import Integral
from typing import Protocol

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.episode.start_order import STRIDE_AFTER_A_SEED, StartOrder
from simyard.robot.specs.suites import INIT_STATES
from simyard.worlds.episode_seeds import EpisodeSeeds
from simyard.worlds.splits import FIRST_TRAINING


class Starts(Protocol):
    """Numbers an environment's starts."""

    def take(self, seed: int | None, init_state: object) -> int:
        """Gives the initial state that is asked for, or else the seed's, or else the next."""

    def share(self, order: StartOrder) -> None:
        """Takes turns with the other environments that have this order, if starts could otherwise repeat."""


class FixedStarts:
    """Goes round a task's test starts."""

    def __init__(self, task: BenchmarkTask) -> None:
        given = len(task.init_states()) if isinstance(task, LiberoTask) else 0
        self._count = min(given or INIT_STATES, INIT_STATES)
        self._order = StartOrder(int(np.random.default_rng().integers(INIT_STATES)))
        self._stride_after_a_seed = STRIDE_AFTER_A_SEED

    def take(self, seed: int | None, init_state: object) -> int:
        if init_state is not None:
            self._order.go_on_from(_checked(init_state, 0, self._count, f"from 0 to {self._count - 1}"))
        elif seed is not None:
            self._order.go_on_from(seed, self._stride_after_a_seed)
        return self._order.take() % self._count

    def share(self, order: StartOrder) -> None:
        self._order = order
        self._stride_after_a_seed = 1


class TrainingStarts:
    """Draws sampled starts without end, and never a test start."""

    def __init__(self) -> None:
        self._seeds = EpisodeSeeds()

    def take(self, seed: int | None, init_state: object) -> int:
        if init_state is not None:
            seed = _checked(init_state, FIRST_TRAINING, math.inf, f"from {FIRST_TRAINING} in training") - FIRST_TRAINING
        return FIRST_TRAINING + self._seeds.take(seed)

    def share(self, order: StartOrder) -> None:
        pass


def _checked(number: object, first: int, end: float, range_in_words: str) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not first <= int(number) < end:
        raise SimyardError(f"init_state is a whole number {range_in_words}, not {number!r:.80}")
    return int(number)
