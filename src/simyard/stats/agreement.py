"""How far simulated answers are from real people's, beside two yardsticks: half of the people, and a trivial guess."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from simyard.stats.rates import Interval

SPLITS = 200
FEWEST_PEOPLE = 4  # two in each half, so that a half has a variance

Weights = Mapping[float, float]  # how much of a sample gave each answer; choices are numbered
Array = NDArray[np.float64]


class Agreement(NamedTuple):
    """One figure for the simulated answers and for each yardstick. It is None where it is not defined."""

    simulated: float | None
    split_half: float | None
    guess: float | None


@dataclass(frozen=True)
class EffectAgreement:
    """A difference between two conditions' means, among the people and in the simulation. The trivial guess is 0."""

    people: float
    interval: Interval  # Welch's, at 95%, for the people's
    simulated: float
    error: Agreement  # the size of the gap to the people's effect
    same_sign: Agreement  # 1 or 0; for the halves, the share of splits


def mean_of(weights: Weights) -> float:
    return sum(answer * weight for answer, weight in weights.items()) / sum(weights.values())


def distance(people: Sequence[float], simulated: Weights, guess: Weights, *, is_ordered: bool) -> Agreement:
    """Gives the earth mover's distance between numbers, in their unit, or the total variation distance of choices."""
    points = np.unique([*people, *simulated, *guess])

    def between(first: Array, second: Array) -> float:
        gaps = first - second
        sizes = np.abs(gaps.cumsum(-1)[..., :-1]) @ np.diff(points) if is_ordered else np.abs(gaps).sum(-1) / 2
        return float(np.mean(sizes))

    real = _counts(people, points) / len(people)
    return Agreement(
        simulated=between(real, _shares(simulated, points)),
        split_half=between(*_halves(people, points)),
        guess=between(real, _shares(guess, points)),
    )


def variance_ratio(people: Sequence[float], simulated: Weights, guess: Weights, *, is_ordered: bool) -> Agreement:
    """Divides each variance by the people's. For the halves, it is the smaller over the larger.

    The variance of choices is the chance that two answers differ.
    """
    points = np.unique([*people, *simulated, *guess])

    def variance(shares: Array) -> Array:
        if not is_ordered:
            return np.asarray(1 - (shares**2).sum(-1))
        return np.asarray((shares * (points - (shares @ points)[..., None]) ** 2).sum(-1))

    if len(set(people)) == 1:
        return Agreement(None, None, None)
    real = float(variance(_counts(people, points) / len(people)))
    smaller, larger = np.sort([variance(half) for half in _halves(people, points)], axis=0)
    return Agreement(
        simulated=float(variance(_shares(simulated, points))) / real,
        split_half=float(np.divide(smaller, larger, out=np.ones(SPLITS), where=larger > 0).mean()),
        guess=float(variance(_shares(guess, points))) / real,
    )


def effect(control: Sequence[float], treated: Sequence[float], simulated: float) -> EffectAgreement:
    """Sets a simulated effect against the difference between two separate samples of people."""
    real = float(np.mean(treated) - np.mean(control))
    first, second = _means_of_halves(treated, seed=1) - _means_of_halves(control, seed=0)
    margin = _welch_margin(control, treated)
    return EffectAgreement(
        people=real,
        interval=(real - margin, real + margin),
        simulated=simulated,
        error=Agreement(abs(simulated - real), float(np.abs(first - second).mean()), abs(real)),
        same_sign=Agreement(float(_sign(simulated) == _sign(real)), float(np.mean(_sign(first) == _sign(second))), 0.5),
    )


def error_for_a_person(people: Sequence[float], simulated: Sequence[Weights], *, is_ordered: bool) -> Agreement:
    """Sets each person's answer against their own resident's. The trivial guess is the best one answer for everybody.

    It gives the mean absolute error of numbers, or the share of wrong choices. One answer each has no halves.
    """
    real = np.array(people)
    if is_ordered:
        errors = np.abs(real - [mean_of(weights) for weights in simulated])
        return Agreement(float(errors.mean()), None, float(np.abs(real - np.median(real)).mean()))
    right = [weights.get(answer, 0) / sum(weights.values()) for answer, weights in zip(people, simulated, strict=True)]
    commonest = np.unique(real, return_counts=True)[1].max()
    return Agreement(1 - float(np.mean(right)), None, 1 - float(commonest) / len(real))


def correlation(people: Sequence[float], simulated: Sequence[Weights]) -> Agreement:
    """Gives Pearson's correlation between each person's number and the mean of their own resident's."""
    means = np.round([mean_of(weights) for weights in simulated], 9)
    both_vary = len(set(people)) > 1 and len(set(means)) > 1
    return Agreement(float(np.corrcoef(people, means)[0, 1]) if both_vary else None, None, 0.0)


def _counts(people: Sequence[float], points: Array) -> NDArray[np.int64]:
    return np.bincount(np.searchsorted(points, people), minlength=len(points))


def _shares(weights: Weights, points: Array) -> Array:
    total = sum(weights.values())
    return np.array([weights.get(point, 0.0) / total for point in points])


def _halves(people: Sequence[float], points: Array, seed: int = 0) -> tuple[Array, Array]:
    """Splits the people at random many times, and gives each half's shares, with a row for each split."""
    counts = _counts(people, points)
    size = len(people) // 2
    first = np.random.default_rng(seed).multivariate_hypergeometric(counts, size, SPLITS)
    return first / size, (counts - first) / (len(people) - size)


def _means_of_halves(people: Sequence[float], seed: int) -> Array:
    points = np.unique(people)
    return np.array([half @ points for half in _halves(people, points, seed)])


def _welch_margin(control: Sequence[float], treated: Sequence[float]) -> float:
    sizes = np.array([len(control), len(treated)])
    variances = np.array([np.var(control, ddof=1), np.var(treated, ddof=1)]) / sizes
    if not variances.any():
        return 0.0
    degrees = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    return float(stdtrit(degrees, 0.975)) * math.sqrt(variances.sum())


def _sign(effects: float | Array) -> Array:
    return np.asarray(np.sign(np.round(effects, 9)))  # or a rounding error would have a sign
