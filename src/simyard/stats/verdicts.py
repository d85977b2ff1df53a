"""Turns the evidence on several differences into verdicts, with a 5% chance that any of them is wrong."""

import math
from collections.abc import Sequence
from typing import Literal, Protocol

from scipy.special import ndtr, ndtri

from simyard.stats.bounded_mean import BoundedMean

ALPHA = 0.05
POWER = 0.8
NEGLIGIBLE = 0.05
MAX_GROWTH = 2**20

Verdict = Literal["better", "worse", "level", "open"]


class Testable(Protocol):
    def p_above(self, mean: float) -> float: ...

    def p_below(self, mean: float) -> float: ...


def directions(family: Sequence[Testable], weights: Sequence[float] | None = None) -> list[int]:
    """Gives 1 or -1 for each difference that is settled above or below zero, and otherwise 0, by Holm's method.

    With `weights`, each test has its weight's share of the 5%.
    """
    shares = weights or [1.0] * len(family)
    tails = [(evidence.p_above(0), evidence.p_below(0)) for evidence in family]
    found = [0] * len(family)
    unsettled = sum(shares)
    for number in sorted(range(len(family)), key=lambda number: min(tails[number]) / shares[number]):
        above, below = tails[number]
        if 2 * min(above, below) * unsettled > ALPHA * shares[number]:
            break
        found[number] = 1 if above < below else -1
        unsettled -= shares[number]
    return found


def verdicts(family: Sequence[BoundedMean]) -> list[Verdict]:
    """Judges differences of success rates. A verdict is given only if it holds however the errors would have gone."""
    words: dict[int, Verdict] = {1: "better", -1: "worse"}
    return [
        words.get(direction) or ("level" if _is_level(evidence, ALPHA / len(family)) else "open")
        for evidence, direction in zip(family, directions(family), strict=True)
    ]


def growth_to_settle(evidence: BoundedMean, comparisons: int) -> float | None:
    """Gives how many times as large a sample like this one must be, to have an 80% chance of a verdict."""
    alpha = 2 * float(ndtr(ndtri(ALPHA / comparisons / 2) - ndtri(POWER)))

    def is_enough(times: float) -> bool:
        larger = evidence.repeated(times)
        return 2 * min(larger.p_above(0), larger.p_below(0)) <= alpha or _is_level(larger, alpha)

    too_few, enough = 1.0, float(MAX_GROWTH)
    if not is_enough(enough):
        return None
    while enough > 1.01 * too_few:
        middle = math.sqrt(too_few * enough)
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough


def _is_level(evidence: BoundedMean, alpha: float) -> bool:
    if evidence.is_partly_hidden:
        kindest = evidence.with_errors_swapped()
        if 2 * min(kindest.p_above(0), kindest.p_below(0)) <= ALPHA:  # the errors may hide a small, real difference
            return False
    return 2 * max(evidence.p_above(-NEGLIGIBLE), evidence.p_below(NEGLIGIBLE)) <= alpha
