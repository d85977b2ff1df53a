"""Chooses the seed of each episode of a Gymnasium or PettingZoo environment."""

import numpy as np

SEEDS = 2**30  # every world takes a seed below this


class EpisodeSeeds:
    """A seed that is given is used, and the seeds after it are drawn from it. With none, they are drawn at random.

    Counting up would repeat episodes, since Gymnasium gives the environments of a vector seeds that count up too.
    """

    def __init__(self, first: int | None = None) -> None:
        self._first = first
        self._generator = np.random.default_rng()

    def take(self, seed: int | None) -> int:
        """Gives the seed of the episode that `reset(seed)` begins."""
        seed = self._first if seed is None else seed
        self._first = None
        if seed is None:
            return int(self._generator.integers(SEEDS))
        self._generator = np.random.default_rng(seed)
        return seed
