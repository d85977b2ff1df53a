from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard
from support.evals import BASELINES, eval_file, run_eval, trials_in

from simyard.errors import SimyardError
from simyard.evals.ledger import Ledger
from simyard.evals.order import balanced
from simyard.evals.plan import read_plan
from simyard.evals.schedule import Schedule
from simyard.evals.store import TrialStore
from simyard.stats.betting import first_verdict
from simyard.worlds.outcomes import Outcome

RULES = {"rules": {"baseline": "rules"}}


def verdict_on(differences):
    return first_verdict(differences, differences, np.ones(len(differences)))


def drawn(rng, first, second, pairs):
    return (rng.random(pairs) < first).astype(float) - (rng.random(pairs) < second)


def test_looking_after_every_pair_seldom_parts_equal_agents_and_soon_parts_unequal_ones():
    rng = np.random.default_rng(0)
    equal = Counter(verdict_on(drawn(rng, 0.7, 0.7, 500))[0] for _ in range(400))
    assert equal["better"] + equal["worse"] <= 0.05 * 400
    verdicts, pairs = zip(*(verdict_on(drawn(rng, 0.9, 0.7, 500)) for _ in range(100)), strict=True)
    assert set(verdicts) == {"better"} and np.median(pairs) <= 150


def test_errors_settle_nothing():
    assert first_verdict(np.zeros(500), np.ones(500), np.ones(500)) == ("open", 500)


def test_any_part_of_the_order_has_each_suite_and_task_in_proportion():
    tasks = [{"suite": "town_recall", "tasks": 4}, {"suite": "town_errands", "tasks": 2}]
    order = balanced(read_plan(Path(eval_file(seeds=5, tasks=tasks))).trials)
    for count in range(1, len(order) + 1):
        run = Counter((pairing.suite, pairing.trials["floor"].task.name) for pairing in order[:count])
        assert max(run.values()) - (min(run.values()) if len(run) == 6 else 0) <= 1
    assert Counter(pairing.suite for pairing in order[:3]) == {"town_recall": 2, "town_errands": 1}


def scheduled(outcome_of, **content):
    """Goes through a schedule with made-up outcomes."""
    plan = read_plan(Path(eval_file(stop="settled", **content)))
    store = TrialStore(Path("made-up"))
    schedule = Schedule(plan, ledger := Ledger(plan.trials, store, plan.file))
    for stage in schedule.stages():
        for trial in stage:
            ledger.save(trial, outcome_of(trial))
    overall = schedule.standings.overall()
    ranking = schedule.standings.ranking(overall)
    store.close()
    return schedule.is_settled, {row["agent"]: row for row in ranking}, overall


def test_a_beaten_agent_is_dropped_and_subgoals_part_those_that_both_fail():
    shares = {"floor": 0.0, "rules": 0.6, "ceiling": 0.8}
    is_settled, ranks, _ = scheduled(
        lambda trial: Outcome(status="failure", metrics={"goal_share": shares[trial.agent.name]}),
        agents=BASELINES | RULES,
        seeds=100,
    )
    assert is_settled and list(ranks) == ["ceiling", "rules", "floor"]
    assert ranks["floor"]["trials"] < ranks["rules"]["trials"] == ranks["ceiling"]["trials"] < 200
    assert (ranks["rules"]["beaten_by"], ranks["rules"]["score"]) == (["ceiling"], 0.6)


def test_each_suite_counts_once_however_many_tasks_it_has():
    def outcome_of(trial):
        wins = (trial.task.group == "town_recall") == (trial.agent.name == "floor")
        return Outcome(status="success" if wins else "failure")

    tasks = [{"suite": "town_recall", "tasks": 4}, {"suite": "town_errands", "tasks": 1}]
    is_settled, _, (overall,) = scheduled(outcome_of, tasks=tasks, seeds=20)
    assert (is_settled, overall["difference"], overall["verdict_these_tasks"]) == (False, 0, "open")


def test_a_settled_evaluation_stops_and_gives_the_same_result_again_and_with_two_workers():
    result = run_eval(stop="settled", seeds=50)
    assert result["stop"] == {"is_settled": True, "planned": 200} and result["warnings"] == []
    assert result["trials"] == result["ran"] == len(trials_in()) <= 60
    assert [row["agent"] for row in result["ranking"]] == ["ceiling", "floor"]
    assert result["comparisons"][0]["verdict_these_tasks"] == "better"
    again = simyard("eval", "eval.yaml", "--output-dir", "out").stdout
    assert f"Settled within {result['trials']} of 200" in again and " 0 ran" in again
    assert run_eval("two", {"workers": 2}, stop="settled", seeds=50)["results_hash"] == result["results_hash"]


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        ({"agents": RULES}, "there is only one"),
        ({"tasks": ["town_recall", {"suite": "town_errands", "agents": ["floor"]}]}, "lack task . of town_errands"),
    ],
)
def test_a_file_with_nothing_to_pair_is_refused(content, cure):
    with pytest.raises(SimyardError, match=cure):
        run_eval(stop="settled", **content)
