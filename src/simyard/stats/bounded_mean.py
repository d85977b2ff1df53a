"""Gaffke's bound on the mean of values that lie in a known range.

The values get random weights, as in the Bayesian bootstrap, beside one more value at the worst end of the range. So
values that all agree still give an interval with a width, and a higher value never lowers either end. For values of
0 and 1 it is the Clopper-Pearson interval, and for paired results the exact sign test.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr

from simyard.stats.rates import Interval

_EDGE = 1e-9


@dataclass(frozen=True)
class Sample:
    """One independent value. Where an error hides it, all that is known is that it lies from `least` to `most`."""

    least: float
    most: float
    weight: float = 1.0


@dataclass(frozen=True)
class BoundedMean:
    """What a sample shows of its mean, whatever its hidden values were. Equal observations share a row."""

    least: np.ndarray
    most: np.ndarray
    weights: np.ndarray
    counts: np.ndarray
    limits: Interval

    @classmethod
    def of(cls, sample: Sequence[Sample], limits: Interval) -> "BoundedMean":
        least, most, weights = np.array([(value.least, value.most, value.weight) for value in sample], float).T
        return cls.of_arrays(least, most, weights, limits)

    @classmethod
    def of_arrays(cls, least: np.ndarray, most: np.ndarray, weights: np.ndarray, limits: Interval) -> "BoundedMean":
        """Takes a number in each array for each value."""
        rows = np.column_stack([least, most, weights])[np.lexsort([weights, most, least])]
        (firsts,) = np.nonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))
        counts = np.diff(firsts, append=len(rows)).astype(float)
        least, most, weights = rows[firsts].T
        return cls(least, most, weights / weights.max(), counts, limits)

    @property
    def is_partly_hidden(self) -> bool:
        return bool((self.least < self.most).any())

    def repeated(self, times: float) -> "BoundedMean":
        """Gives the evidence of a larger sample with the same make-up."""
        return replace(self, counts=self.counts * times)

    def with_errors_swapped(self) -> "BoundedMean":
        """Takes each hidden value at the end that helps a claim, and not at the end that harms it."""
        return replace(self, least=self.most, most=self.least)

    def p_above(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true mean is above this one."""
        return self._chance_of_a_positive_sum(mean - self.least, mean - self.limits[0])

    def p_below(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true mean is below this one."""
        return self._chance_of_a_positive_sum(self.most - mean, self.limits[1] - mean)

    def interval(self, alpha: float = 0.05) -> Interval:
        low, high = self.limits
        if self.p_above(low + _EDGE) < alpha / 2:
            low = brentq(lambda mean: self.p_above(mean) - alpha / 2, low + _EDGE, self.limits[1], xtol=1e-6)
        if self.p_below(high - _EDGE) < alpha / 2:
            high = brentq(lambda mean: self.p_below(mean) - alpha / 2, self.limits[0], high - _EDGE, xtol=1e-6)
        return round(low, 4) + 0.0, round(high, 4) + 0.0

    def _chance_of_a_positive_sum(self, gaps: np.ndarray, gap_to_the_limit: float) -> float:
        """Of the weighted gaps, each times an exponential draw, by the saddlepoint formula of Lugannani and Rice.

        Only the far tail matters, so a chance of about a half or more is given as 1.
        """
        terms = np.append(self.weights * gaps, gap_to_the_limit)
        counts = np.append(self.counts, 1.0)
        if terms.max() <= 0:
            return 0.0
        if counts @ terms >= -0.1 * math.sqrt(counts @ terms**2):
            return 1.0
        terms = terms / terms.max()
        tilt = brentq(lambda tilt: counts @ (terms / (1 - tilt * terms)), 0, 1 - 1e-12)
        deviate = math.sqrt(2 * counts @ np.log1p(-tilt * terms))
        scaled = tilt * math.sqrt(counts @ (terms / (1 - tilt * terms)) ** 2)
        density = math.exp(-(deviate**2) / 2) / math.sqrt(2 * math.pi)
        return max(0.0, float(ndtr(-deviate)) + density * (1 / scaled - 1 / deviate))
