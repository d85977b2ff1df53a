"""Student's interval for the mean of a few paired differences, guarded against differences that agree by luck."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from simyard.stats.rates import Interval


@dataclass(frozen=True)
class PairedMean:
    """What the differences show of their mean.

    Each end must hold with one more pair added, as low or as high as any that was seen or as zero. `limit` is the
    largest size that a difference can have, where that is known. Each of the `hidden` pairs, which had an error, may
    be that large either way.
    """

    differences: Sequence[float]
    limit: float | None = None
    hidden: int = 0

    def interval(self, alpha: float = 0.05) -> Interval | None:
        """Gives None where the sample sets no bound."""
        if len(self.differences) < 2 or (self.limit is None and (self.hidden or not any(self.differences))):
            return None
        ends = [
            mean + side * float(stdtrit(degrees, 1 - alpha / 2)) * error
            for mean, error, degrees in self._estimates()
            for side in (-1, 1)
        ]
        limit = math.inf if self.limit is None else self.limit
        if not any(self.differences):
            # The share of pairs that could differ, and yet all be missed.
            unseen = 1 - (alpha / 2) ** (1 / len(self.differences))
            ends += [-unseen * limit, unseen * limit]
        return max(-limit, min(ends)), min(limit, max(ends))

    def p_above(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true mean is above this one."""
        return self._p_value(mean, 1)

    def p_below(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true mean is below this one."""
        return self._p_value(mean, -1)

    def _p_value(self, claimed: float, side: int) -> float:
        if not any(self.differences) or not self.interval():
            return 1.0
        estimates = [estimate for estimate in self._estimates() if estimate[1]]
        return max(float(stdtr(degrees, side * (claimed - mean) / error)) for mean, error, degrees in estimates)

    def _estimates(self) -> Iterator[tuple[float, float, int]]:
        """Gives a mean, its standard error and its degrees of freedom for each way of completing the sample."""
        for side in (-1, 1):
            seen = [*self.differences, *[side * (self.limit or 0.0)] * self.hidden]
            for added in (min(0.0, *seen), max(0.0, *seen)):
                values = np.array([*seen, added])
                yield float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)), len(values) - 1
