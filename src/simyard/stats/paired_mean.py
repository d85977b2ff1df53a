"""Student's interval for the mean of a few paired differences, guarded against differences that agree by luck."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from simyard.stats.rates import Interval


@dataclass(frozen=True)
class PairedMean:
    """What the differences show of their mean.

    Each end must hold with one more pair added, which is as low or as high as any that was seen, or else zero.
    """

    pairs: Sequence[Interval]  # the least and the most that each difference can be; only missing data parts them
    limit: float = math.inf  # the largest size that a difference can have

    @classmethod
    def of(cls, differences: Sequence[float], limit: float = math.inf) -> "PairedMean":
        return cls([(difference, difference) for difference in differences], limit)

    @functools.cached_property
    def has_spread(self) -> bool:
        """True if the pairs can settle anything: two or more, all bounded, and not all zero."""
        return len(self.pairs) > 1 and bool(np.isfinite(self.pairs).all() and np.any(self.pairs))

    def interval(self, alpha: float = 0.05) -> Interval | None:
        """Gives None where the pairs set no bound."""
        if len(self.pairs) < 2 or not (self.has_spread or math.isfinite(self.limit)):
            return None
        ends = [
            mean + side * float(stdtrit(degrees, 1 - alpha / 2)) * error
            for mean, error, degrees in self._estimates
            for side in (-1, 1)
        ]
        agreed = self.pairs[0][0]
        if math.isfinite(self.limit) and np.allclose(self.pairs, agreed):
            # This share of all pairs could be at the limit, and yet be missed.
            unseen = 1 - (alpha / 2) ** (1 / len(self.pairs))
            ends += [agreed + unseen * (end - agreed) for end in (-self.limit, self.limit) if end * agreed >= 0]
        return max(-self.limit, min(ends)), min(self.limit, max(ends))

    def p_above(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true mean is above this one."""
        return self._p_value(mean, 1)

    def p_below(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true mean is below this one."""
        return self._p_value(mean, -1)

    def _p_value(self, claimed: float, side: int) -> float:
        if not self.has_spread:
            return 1.0
        return max(
            float(stdtr(degrees, side * (claimed - mean) / error)) if error else float(side * (mean - claimed) <= 0)
            for mean, error, degrees in self._estimates
        )

    @functools.cached_property
    def _estimates(self) -> list[tuple[float, float, int]]:
        """A mean, its standard error and its degrees of freedom for each way of completing the sample."""
        samples = [
            np.array([*seen, added])
            for seen in set(zip(*self.pairs, strict=True))
            for added in {min(0.0, *seen), max(0.0, *seen)}
        ]
        count = len(self.pairs) + 1
        return [(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(count), count - 1) for values in samples]
