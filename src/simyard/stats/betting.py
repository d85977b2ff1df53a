"""Judges paired differences one by one, so that a run may stop as soon as the verdict is in.

A gambler stakes a fixed share of their wealth on each difference. If the claim is false the game is fair at best, so
by Ville's inequality the wealth passes 1 / alpha with a chance of alpha at most, however long one watches
(Waudby-Smith and Ramdas, 2024). The wealth is spread over several such gamblers.
"""

import math

import numpy as np

from simyard.stats.verdicts import ALPHA, NEGLIGIBLE, Verdict

# Fixed shares, since a gambler who learned could profit from the order in which tasks come round.
STAKES = np.array([0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9])


def first_verdict(
    least: np.ndarray, most: np.ndarray, weights: np.ndarray, comparisons: int = 1
) -> tuple[Verdict, int]:
    """Gives the first verdict that the differences settle, and how many that took.

    Each lies from -1 to 1, and between `least` and `most`, which differ after an error. `weights` are at most 1.
    """
    alpha = ALPHA / comparisons / 2

    def when_above(differences: np.ndarray, mean: float) -> float:
        gains = weights * (differences - mean) / (1 + abs(mean))
        with np.errstate(over="ignore"):  # a wealth that overflows passed the bar long before
            wealth = (1 + STAKES[:, None] * gains).cumprod(axis=1).mean(axis=0)
        (rich,) = np.nonzero(wealth >= 1 / alpha)
        return rich[0] + 1 if len(rich) else math.inf

    settled_at: dict[Verdict, float] = {
        "better": when_above(least, 0),
        "worse": when_above(-most, 0),
        "level": max(when_above(least, -NEGLIGIBLE), when_above(-most, -NEGLIGIBLE)),
    }
    verdict = min(settled_at, key=settled_at.__getitem__)
    return (verdict, int(settled_at[verdict])) if settled_at[verdict] < math.inf else ("open", len(least))
