"""Welch's interval for the difference between two groups that were drawn at random, guarded as Agresti and Caffo's."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import variance

import numpy as np
from scipy.special import stdtr, stdtrit

from simyard.stats.rates import Interval


@dataclass(frozen=True)
class TwoSamples:
    """What two groups show of the difference of their means.

    Each group gets two more values, the lowest and the highest that were seen in either. So a few values that agree
    by luck settle nothing.
    """

    treated: Sequence[Interval]  # the least and the most that each value can be; only missing data parts them
    control: Sequence[Interval]
    limits: Interval = (-math.inf, math.inf)
    # The difference in each cluster whose members sway each other. If these vary more than chance, the interval widens.
    by_cluster: Sequence[float] = ()

    @functools.cached_property
    def has_spread(self) -> bool:
        """True if the values can settle anything: all are bounded, and they are not all alike."""
        values = np.array([*self.treated, *self.control])
        return bool(self.treated and self.control and np.isfinite(values).all() and np.ptp(values))

    def interval(self, alpha: float = 0.05) -> Interval | None:
        """Gives None where the values set no bound."""
        width = self.limits[1] - self.limits[0]
        if not (self.treated and self.control and (self.has_spread or math.isfinite(width))):
            return None
        ends = []
        for side in (-1, 1):
            difference, error, degrees = self._estimates[side]
            ends.append(difference + side * float(stdtrit(degrees, 1 - alpha / 2)) * error)
        return max(-width, ends[0]), min(width, ends[1])

    def p_above(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true difference is above this one."""
        return self._p_value(mean, -1)

    def p_below(self, mean: float) -> float:
        """Gives the one-sided p-value for the claim that the true difference is below this one."""
        return self._p_value(mean, 1)

    def _p_value(self, claimed: float, side: int) -> float:
        if not self.has_spread:
            return 1.0
        difference, error, degrees = self._estimates[side]
        return float(stdtr(degrees, side * (difference - claimed) / error))

    @functools.cached_property
    def _estimates(self) -> dict[int, tuple[float, float, float]]:
        return {side: self._estimate(side) for side in (-1, 1)}

    def _estimate(self, side: int) -> tuple[float, float, float]:
        """Gives the difference, its standard error and its degrees of freedom.

        Missing values are taken as they would make it least, for a `side` of -1, or most.
        """
        treated = np.array(self.treated)
        control = np.array(self.control)
        seen = np.concatenate([treated, control])
        added = (seen.min(), seen.max()) if np.ptp(seen) else self.limits
        groups = np.append(treated[:, int(side > 0)], added), np.append(control[:, int(side < 0)], added)
        parts = [float(group.var(ddof=1)) / len(group) for group in groups]
        within = sum(parts)
        degrees = within**2 / sum(part**2 / (len(group) - 1) for part, group in zip(parts, groups, strict=True))
        clusters = len(self.by_cluster)
        between = variance(self.by_cluster) / clusters if clusters > 1 else 0.0
        if between > within:
            # Satterthwaite's rule: only the excess rests on the few clusters.
            degrees = between**2 / (within**2 / degrees + (between - within) ** 2 / (clusters - 1))
        return float(groups[0].mean() - groups[1].mean()), math.sqrt(max(within, between)), degrees
