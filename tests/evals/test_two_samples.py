"""The difference between two groups that were drawn at random, and Holm's method with weights."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import ttest_ind

from simyard.stats.two_samples import TwoSamples
from simyard.stats.verdicts import directions

SHARE = (0.0, 1.0)


def _known(values):
    return [(float(value), float(value)) for value in values]


def test_it_is_welchs_interval_with_the_extremes_added_to_each_group():
    treated, control = [4, 6, 5, 9, 7], [1, 3, 2, 2, 5, 3]
    expected = ttest_ind([*treated, 1, 9], [*control, 1, 9], equal_var=False)
    evidence = TwoSamples(_known(treated), _known(control))
    assert evidence.interval() == pytest.approx(tuple(expected.confidence_interval()))
    assert evidence.p_above(0) == pytest.approx(expected.pvalue / 2)


def test_a_few_values_that_agree_settle_nothing_and_missing_ones_count_against_a_claim():
    assert directions([TwoSamples(_known([1] * 3), _known([0] * 3), SHARE)]) == [0]
    assert directions([TwoSamples(_known([1] * 10), _known([0] * 10), SHARE)]) == [1]
    assert directions([TwoSamples(_known([1] * 5) + [SHARE] * 5, _known([0] * 5) + [SHARE] * 5, SHARE)]) == [0]


def test_towns_that_differ_as_wholes_widen_the_interval():
    chance = np.random.default_rng(0)
    covered = {True: 0, False: 0}
    for _ in range(100):
        # In each town the news reaches a share of the untold that is its own, and is a half on average.
        untold = [chance.random(20) < chance.random() for _ in range(8)]
        by_town = [1 - float(town.mean()) for town in untold]
        for knows_towns in covered:
            evidence = TwoSamples(_known([1] * 160), _known(np.concatenate(untold)), SHARE, by_town * knows_towns)
            low, high = evidence.interval()
            covered[knows_towns] += low <= 0.5 <= high
    assert covered[True] >= 90 and covered[False] < 70


def test_a_test_with_more_weight_needs_less_evidence():
    family = [SimpleNamespace(p_above=lambda _, p=p: p / 2, p_below=lambda _: 1.0) for p in (0.02, *[0.5] * 9)]
    assert directions(family) == [0] * 10
    assert directions(family, [9] + [1] * 9) == [1] + [0] * 9
