import numpy as np
import pytest
from scipy.stats import binomtest

from simyard.evals.pairing import difference
from simyard.evals.statistics import difference_interval, rate_interval, same_tasks_interval, trials_to_settle
from simyard.runs.rates import wilson_interval

RUNS = 1000
# Counts are whole, so even Wilson's interval covers only 93% for some rates. This allows for that, and for chance.
LEAST_COVERAGE = 0.915
DESIGNS = [(5, 5), (10, 1), (10, 50), (40, 3)]


def _chances(dice, rate, alike, tasks):
    """Each task's own chance. `alike` is the correlation between two seeds of one task."""
    size = 1 / alike - 1
    return dice.beta(rate * size, (1 - rate) * size, tasks)


def _trials(dice, chances, seeds):
    return (dice.random((len(chances), seeds)) < chances[:, None]).astype(float).tolist()


@pytest.mark.parametrize(("tasks", "seeds"), DESIGNS)
@pytest.mark.parametrize("alike", [0.02, 0.4, 0.98])
@pytest.mark.parametrize("rate", [0.5, 0.9])
def test_a_rates_interval_covers_the_truth(tasks, seeds, alike, rate):
    dice = np.random.default_rng(0)
    intervals = [rate_interval(_trials(dice, _chances(dice, rate, alike, tasks), seeds)) for _ in range(RUNS)]
    assert np.mean([low <= rate <= high for low, high in intervals]) >= LEAST_COVERAGE


def test_an_interval_that_ignores_tasks_fails_the_same_simulation():
    dice = np.random.default_rng(0)
    counts = [np.sum(_trials(dice, _chances(dice, 0.5, 0.4, 10), 50)) for _ in range(RUNS)]
    assert np.mean([low <= 0.5 <= high for low, high in (wilson_interval(count, 500) for count in counts)]) < 0.5


@pytest.mark.parametrize(("tasks", "seeds"), DESIGNS)
@pytest.mark.parametrize("alike", [0.02, 0.4, 0.98])
@pytest.mark.parametrize("changed", [0, 0.15, 0.6])
def test_a_differences_interval_covers_the_truth(tasks, seeds, alike, changed):
    """The second agent is the first, except on a share of tasks where it has a chance of its own."""
    dice, truth, covered = np.random.default_rng(1), changed * (0.9 - 0.4), 0
    for _ in range(RUNS):
        first = _chances(dice, 0.4, alike, tasks)
        second = np.where(dice.random(tasks) < changed, _chances(dice, 0.9, alike, tasks), first)
        low, high = difference_interval(_trials(dice, first, seeds), _trials(dice, second, seeds))
        covered += low <= truth <= high
    assert covered / RUNS >= LEAST_COVERAGE


def test_the_gate_seldom_blames_an_unchanged_agent_and_catches_a_real_fall():
    dice = np.random.default_rng(2)
    chances = _chances(dice, 0.7, 0.3, 10)

    def alarms(share):
        pairs = ((_trials(dice, chances, 20), _trials(dice, share * chances, 20)) for _ in range(RUNS))
        return np.mean([same_tasks_interval(*pair)[1] < 0 for pair in pairs])

    assert alarms(1.0) < 0.05 and alarms(0.7) > 0.9


def test_one_seed_for_each_task_gives_wilsons_interval():
    expected = binomtest(7, 20).proportion_ci(method="wilson")
    assert rate_interval([[1]] * 7 + [[0]] * 13) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(
    ("tasks", "words"),
    [
        (1, "better on this task; not settled on tasks like it"),
        (3, "better on these 3 tasks; not settled on tasks like them"),
        (10, "better on these 10 tasks, and on tasks like them"),
    ],
)
def test_a_verdict_says_what_thirty_wins_settle(tasks, words):
    loss, win = ({"status": status} for status in ("failure", "success"))
    pairs = [(loss | {"task": number % tasks}, win | {"task": number % tasks}) for number in range(30)]
    assert difference(pairs)["verdict_in_words"] == words


def test_one_task_says_little_of_others():
    assert rate_interval([[1] * 30]) == rate_interval([[1]])


def test_repeating_seeds_that_always_agree_adds_no_evidence():
    first, second = [[0], [0], [1], [0], [1], [0]], [[1], [1], [1], [0], [1], [1]]
    repeated = [[task * 50 for task in side] for side in (first, second)]
    assert difference_interval(*repeated) == difference_interval(first, second)
    assert rate_interval(repeated[0]) == rate_interval(first)


def test_the_further_trials_that_are_asked_for_settle_a_comparison():
    first, second = [[0]] * 5 + [[1]] * 5, [[1]] * 3 + [[0]] * 3 + [[1]] * 4
    more = trials_to_settle(first, second)
    times = 1 + round(more / 20)
    assert more > 0 and difference_interval(first * times, second * times)[0] > 0
    assert trials_to_settle(first * times, second * times) == 0
