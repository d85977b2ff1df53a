"""Each interval and verdict keeps its error rate, by simulation, and no error improves a result."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from simyard.evals.scoring.pairing import by_task, differences, pairs_of
from simyard.evals.scoring.scores import tallies
from simyard.stats.bounded_mean import BoundedMean, Sample
from simyard.stats.paired_mean import PairedMean
from simyard.stats.rates import mean_rate, mean_rate_interval, wilson_interval
from simyard.stats.suites import TaskResults, on_tasks_like_these, on_these_tasks
from simyard.stats.verdicts import directions, verdicts

RUNS = 400
MOST_MISSES = 0.05 + 2 * (0.05 * 0.95 / RUNS) ** 0.5  # 5%, and what chance adds to it in this many runs
# Each is a list of buildings, and each building a list of its tasks' numbers of seeds.
DESIGNS = {
    "one seed": [[1]] * 20,
    "many seeds": [[20]] * 10,
    "unequal seeds": [[50], [1], [1], [1], [1], [3], [10], [1]],
    "shared buildings": [[2] * 4] * 8,
    "unequal buildings": [[1] * 12, [5, 5], [1], [3], [1, 1, 1], [1], [2]],
}
ALIKE = {"seeds differ": 0.05, "partly alike": 0.5, "seeds all agree": 0.999}


def _chances(dice, rate, alike, count):
    """Each building's own chance. `alike` is the correlation between two trials in it."""
    size = 1 / alike - 1
    return dice.beta(rate * size, (1 - rate) * size, count)


def _tasks(design, draw):
    return [
        TaskResults(str(number), [(value, value) for value in draw(number, seeds).astype(float).tolist()])
        for number, building in enumerate(design)
        for seeds in building
    ]


def _rates(dice, design, chances):
    return _tasks(design, lambda number, seeds: dice.random(seeds) < chances[number])


def _gaps(dice, design, first, second):
    return _tasks(design, lambda n, seeds: 1.0 * (dice.random(seeds) < second[n]) - (dice.random(seeds) < first[n]))


def _misses(evidence, truth):
    return min(evidence.p_above(truth), evidence.p_below(truth)) < 0.025


def _rows(statuses, cluster=""):
    """`statuses` has a list of seeds for each task."""
    return [
        {"task": str(task), "seed": seed, "status": status, "cluster": cluster}
        for task, seeds in enumerate(statuses)
        for seed, status in enumerate(seeds)
    ]


def _compared(first, second, **more):
    return differences([pairs_of(_rows(first, **more), _rows(second, **more))])[0]


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
@pytest.mark.parametrize("alike", ALIKE.values(), ids=ALIKE)
def test_the_intervals_for_tasks_like_these_keep_their_error_rate(design, alike):
    dice, misses = np.random.default_rng(0), []
    for _ in range(RUNS):
        first = _chances(dice, 0.4, alike, len(design))
        second = np.where(dice.random(len(design)) < 0.3, _chances(dice, 0.9, alike, len(design)), first)
        rate = on_tasks_like_these(_rates(dice, design, first), (0, 1))
        gap = on_tasks_like_these(_gaps(dice, design, first, second), (-1, 1))
        misses.append([_misses(rate, 0.4), _misses(gap, 0.3 * 0.5)])
    assert np.mean(misses, axis=0).max() <= MOST_MISSES


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
@pytest.mark.parametrize("alike", ALIKE.values(), ids=ALIKE)
def test_the_intervals_for_these_tasks_keep_their_error_rate(design, alike):
    dice, sizes, misses = np.random.default_rng(1), list(map(len, design)), []
    for _ in range(RUNS):
        first, second = (_chances(dice, rate, alike, len(design)) for rate in (0.5, 0.8))
        results = [
            ["success" if value else "failure" for value, _ in task.seeds] for task in _rates(dice, design, second)
        ]
        low, high = mean_rate_interval(list(tallies(_rows(results)).values()))
        gap = on_these_tasks(_gaps(dice, design, first, second), (-1, 1))
        rate = np.average(second, weights=sizes)
        misses.append([not low - 1e-3 <= rate <= high + 1e-3, _misses(gap, np.average(second - first, weights=sizes))])
    assert np.mean(misses, axis=0).max() <= MOST_MISSES


def test_an_interval_that_ignores_buildings_fails_the_same_simulation():
    dice, design, misses = np.random.default_rng(0), DESIGNS["shared buildings"], 0
    for _ in range(RUNS):
        tasks = _rates(dice, design, _chances(dice, 0.4, 0.999, len(design)))
        misses += _misses(on_tasks_like_these([TaskResults(str(n), t.seeds) for n, t in enumerate(tasks)], (0, 1)), 0.4)
    assert misses / RUNS > 3 * MOST_MISSES


def test_among_many_comparisons_of_equal_agents_any_wrong_verdict_is_rare():
    dice, design, any_wrong, any_wrong_alone = np.random.default_rng(2), [[5]] * 10, 0, 0
    for _ in range(RUNS // 2):
        family = [on_these_tasks(_gaps(dice, design, [0.5] * 10, [0.5] * 10), (-1, 1)) for _ in range(15)]
        any_wrong += any(directions(family))
        any_wrong_alone += any(directions([evidence])[0] for evidence in family)
    assert any_wrong / (RUNS // 2) <= MOST_MISSES < any_wrong_alone / (RUNS // 2) / 3


def test_agents_that_differ_by_five_points_are_seldom_called_level_and_a_real_fall_is_caught():
    dice = np.random.default_rng(3)

    def share(verdict, first, second, seeds):
        samples = (_gaps(dice, [[seeds]] * 10, [first] * 10, [second] * 10) for _ in range(100))
        return np.mean([verdicts([on_these_tasks(tasks, (-1, 1))]) == [verdict] for tasks in samples])

    assert share("level", 0.99, 0.94, 30) <= 0.05 and share("level", 0.99, 0.99, 30) > 0.8
    assert share("worse", 0.7, 0.49, 20) > 0.9


PAIRED_DRAWS = {
    "mostly no effect": (lambda dice, seeds: 1.0 * (dice.random(seeds) < 0.15), 0.15),
    "takes off in half": (lambda dice, seeds: 1.0 * (dice.random(seeds) < 0.5), 0.5),
    "mostly agree": (lambda dice, seeds: 0.5 + 0.5 * (dice.random(seeds) < 0.3), 0.65),
    "no effect, all or nothing": (lambda dice, seeds: 1.0 * (dice.random(seeds) < 0.5) - (dice.random(seeds) < 0.5), 0),
    "smooth": (lambda dice, seeds: dice.normal(0.2, 0.1, seeds), 0.2),
}


@pytest.mark.parametrize("seeds", [2, 4, 6, 12])
@pytest.mark.parametrize(("draw", "truth"), PAIRED_DRAWS.values(), ids=PAIRED_DRAWS)
def test_an_experiments_interval_keeps_its_error_rate_though_seeds_agree(draw, truth, seeds):
    dice = np.random.default_rng(4)
    intervals = [PairedMean.of(draw(dice, seeds).tolist(), 1).interval() for _ in range(RUNS)]
    assert all(low < high for low, high in intervals)
    assert np.mean([not low <= truth <= high for low, high in intervals]) <= MOST_MISSES


def test_counts_that_never_differ_give_no_interval():
    assert PairedMean.of([0, 0, 0]).interval() is None and directions([PairedMean.of([0, 0, 0])]) == [0]


@pytest.mark.parametrize(("successes", "trials"), [(1, 1), (0, 5), (7, 20), (99, 100)])
def test_independent_trials_give_the_textbook_intervals(successes, trials):
    test, sample = binomtest(successes, trials), [Sample(n < successes, n < successes) for n in range(trials)]
    assert BoundedMean.of(sample, (0, 1)).interval() == pytest.approx(test.proportion_ci(), abs=0.003)
    assert wilson_interval(successes, trials) == pytest.approx(test.proportion_ci(method="wilson"), abs=0.001)


@pytest.mark.parametrize(
    ("tasks", "cluster", "words"),
    [
        (1, "", "better on this task; not settled on tasks like it"),
        (3, "", "better on these 3 tasks; not settled on tasks like them"),
        (10, "", "better on these 10 tasks, and on tasks like them"),
        (10, "one building", "better on these 10 tasks; not settled on tasks like them"),
    ],
)
def test_a_verdict_says_what_thirty_wins_settle(tasks, cluster, words):
    losses, wins = ([[status] * (30 // tasks)] * tasks for status in ("failure", "success"))
    assert _compared(losses, wins, cluster=cluster)["verdict_in_words"] == words


def test_a_difference_and_its_intervals_weigh_tasks_alike():
    first = [["success"] * 25 + ["failure"] * 25, *[["failure"]] * 4]
    second = [["failure"] * 50, *[["success"]] * 4]
    found, rates = _compared(first, second), [mean_rate(list(tallies(_rows(s)).values())) for s in (first, second)]
    assert found["difference"] == 0.7 == pytest.approx(rates[1] - rates[0])
    assert all(low < 0.7 < high for low, high in (found["interval_95"], found["interval_these_tasks"]))


def test_repeating_seeds_that_always_agree_adds_no_evidence_about_other_tasks():
    first, second = ([["success" if won else "failure"] for won in side] for side in ([0, 0, 1, 0], [1, 1, 1, 0]))
    repeated = ([task * 50 for task in side] for side in (first, second))
    assert _compared(*repeated)["interval_95"] == _compared(first, second)["interval_95"]


@pytest.mark.parametrize(
    ("wins", "draws", "losses"), [(1, 0, 0), (4, 0, 0), (5, 0, 0), (3, 5, 2), (0, 4, 0), (7, 30, 2)]
)
def test_the_further_trials_that_are_asked_for_settle_a_comparison(wins, draws, losses):
    kinds = [("failure", "success")] * wins + [("success", "success")] * draws + [("success", "failure")] * losses

    def compared(tasks):
        # Spread evenly, so that any number of tasks goes as these did.
        chosen = [kinds[number * len(kinds) // tasks] for number in range(tasks)]
        return _compared(*([[status] for status in side] for side in zip(*chosen, strict=True)))

    more = compared(len(kinds))["more_trials"]
    after = compared(len(kinds) + more // 2)
    assert more > 0 and after["verdict"] != "open" and after["more_trials"] == 0


@st.composite
def _evaluations(draw):
    """Three agents' results on the same tasks and seeds, some of which are errors or were cut short."""
    dice = np.random.default_rng(draw(st.integers(0, 2**32)))
    seeds = dice.integers(1, draw(st.sampled_from([2, 4, 40])), draw(st.integers(1, 14)))
    agents = []
    for _ in range(3):
        rate, lost = draw(st.sampled_from([0, 0.1, 0.5, 0.9, 1])), draw(st.sampled_from([0, 0.03, 0.1, 0.6]))
        shares = [(1 - lost) * rate, (1 - lost) * (1 - rate), lost / 2, lost / 2]
        agents.append([dice.choice(["success", "failure", "error", "unfinished"], n, p=shares).tolist() for n in seeds])
    return agents, dice


@settings(max_examples=40, deadline=None, derandomize=True)
@given(_evaluations())
def test_no_error_improves_a_rate_and_a_verdict_holds_however_the_errors_would_have_gone(evaluation):
    agents, dice = evaluation

    def judged(ending):
        rows = [_rows([[s if s in ("success", "failure") else ending(s) for s in task] for task in a]) for a in agents]
        found = differences([pairs_of(*both) for both in itertools.combinations(rows, 2)])
        rates = [mean_rate(list(tallies(own).values())) or 0 for own in rows]
        lows = [on_tasks_like_these(by_task(own), (0, 1)).interval()[0] for own in rows]
        return [
            row[key] if row else "open" for row in found for key in ("verdict", "verdict_these_tasks")
        ], rates + lows

    given_verdicts, figures = judged(lambda status: status)
    all_failed = judged(lambda _: "failure")
    assert figures == pytest.approx(all_failed[1], abs=1e-3)
    for other, _ in (all_failed, judged(lambda _: "success"), judged(lambda _: dice.choice(["success", "failure"]))):
        assert all(verdict in ("open", theirs) for verdict, theirs in zip(given_verdicts, other, strict=True))
