"""Puts trials in an order that goes round suites and tasks, so that a part of a run is a fair sample of the whole."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from simyard.worlds.trials import Trial


@dataclass(frozen=True, eq=False)
class Pairing:
    """Every agent's trial of one task with one seed."""

    suite: str
    trials: dict[str, Trial]  # by the agent's name
    position: float  # from 0 to 1, in the order of running
    share: float  # of its suite's mean, in which each task counts once
    is_first_seed: bool
    is_perturbed: bool


def balanced(trials: list[Trial]) -> list[Pairing]:
    """Spreads each task's seeds evenly over the run. Each round of a suite takes its tasks in another order."""
    suites: dict[str, dict[str, dict[int, dict[str, Trial]]]] = defaultdict(lambda: defaultdict(dict))
    for trial in trials:
        suites[trial.task.group][trial.task.name].setdefault(trial.seed, {})[trial.agent.name] = trial
    pairings = [pairing for suite, tasks in suites.items() for pairing in _in_rounds(suite, tasks)]
    return sorted(pairings, key=lambda pairing: pairing.position)


def in_stages(pairings: list[Pairing], first: int, growth: float) -> Iterator[list[Pairing]]:
    """Cuts the order into stages that grow. Within one, trials may run in whatever order loads the fewest scenes."""
    start = 0
    while start < len(pairings):
        end = max(start + first, math.ceil(start * growth))
        yield pairings[start:end]
        start = end


def _in_rounds(suite: str, tasks: dict[str, dict[int, dict[str, Trial]]]) -> Iterator[Pairing]:
    rng = random.Random(suite)
    seeds = {task: list(by_seed.values()) for task, by_seed in tasks.items()}
    waiting, number = list(seeds), 0
    while waiting:
        rng.shuffle(waiting)
        for rank, task in enumerate(waiting):
            trials, count = seeds[task][number], len(seeds[task])
            position = (number + (rank + rng.random()) / len(waiting)) / count
            is_perturbed = bool(next(iter(trials.values())).task.perturbation)
            yield Pairing(suite, trials, position, 1 / (len(tasks) * count), number == 0, is_perturbed)
        number += 1
        waiting = [task for task in waiting if number < len(seeds[task])]
