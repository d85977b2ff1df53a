"""Ranks agents by their mean over suites, and judges each difference between two of them."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from simyard.evals.ledger import Ledger
from simyard.evals.order import Pairing
from simyard.evals.scoring.rows import Overall, Rank
from simyard.stats.betting import first_verdict
from simyard.stats.bounded_mean import BoundedMean, Sample
from simyard.stats.rates import Interval
from simyard.stats.verdicts import Verdict, verdicts
from simyard.worlds.trials import Trial

SUBGOALS = "goal_share"  # the metric in which a world says how much of a goal was met
UNKNOWN = (0.0, 1.0)


class Standings:
    """What the stored outcomes say of the agents that were given every task. Perturbed tasks are left out.

    With `is_sequential` a failure earns its share of subgoals, and verdicts hold however often one has looked.
    """

    def __init__(self, order: list[Pairing], ledger: Ledger, *, is_sequential: bool) -> None:
        self._whole_order = order
        self._order = [pairing for pairing in order if not pairing.is_perturbed]
        self.agents = [name for name in self._order[0].trials if all(name in own.trials for own in self._order)]
        self._ledger = ledger
        self._is_sequential = is_sequential
        self._stored_score = functools.cache(self._read_score)
        self._taken: dict[str, set[Pairing]] = {name: set() for name in self.agents}

    def take(self, pairings: Sequence[Pairing], agents: Sequence[str]) -> None:
        """Lets these agents' outcomes of these pairings count."""
        for name in agents:
            self._taken[name].update(pairings)

    def verdict(self, agent: str, against: str, comparisons: int, suite: str | None = None) -> Verdict:
        """Gives the anytime-valid verdict, in one suite or on the mean of all."""
        order = [pairing for pairing in self._whole_order if pairing.suite == suite] or self._order
        # It ends at the first gap, since the trials that finish soonest are no fair sample.
        run = list(itertools.takewhile(lambda pairing: self._has_run(pairing, agent, against), order))
        least, most = self._differences(run, agent, against).T
        weights = np.array([pairing.share for pairing in run]) / max(pairing.share for pairing in order)
        return first_verdict(least, most, weights, comparisons)[0]

    def overall(self) -> list[Overall]:
        """Compares each two agents on the pairs that both have."""
        couples = {
            (agent, against): both
            for against, agent in itertools.combinations(self.agents, 2)
            if (both := [pairing for pairing in self._order if self._has_run(pairing, agent, against)])
        }
        if self._is_sequential:
            found = [self.verdict(*couple, self.comparisons) for couple in couples]
        else:
            found = verdicts([self._evidence(both, *couple) for couple, both in couples.items()])
        return [
            Overall(
                agent=agent,
                against=against,
                pairs=len(both),
                difference=round(self._mean(both, agent) - self._mean(both, against), 4) + 0.0,
                verdict_these_tasks=verdict,
            )
            for ((agent, against), both), verdict in zip(couples.items(), found, strict=True)
        ]

    def ranking(self, overall: list[Overall]) -> list[Rank]:
        """Lists the agents that have run, the best first. One that nobody beat comes before any that was beaten."""
        wins = [(row["agent"], row["against"]) for row in overall if row["verdict_these_tasks"] == "better"]
        wins += [(row["against"], row["agent"]) for row in overall if row["verdict_these_tasks"] == "worse"]
        rows = [
            Rank(
                agent=name,
                score=round(self._mean(own, name), 4),
                trials=len(own),
                beaten_by=[winner for winner, loser in wins if loser == name],
            )
            for name in self.agents
            if (own := [pairing for pairing in self._order if self._has_run(pairing, name)])
        ]
        return sorted(rows, key=lambda row: (bool(row["beaten_by"]), -row["score"]))

    @property
    def comparisons(self) -> int:
        return len(self.agents) * (len(self.agents) - 1) // 2

    def _has_run(self, pairing: Pairing, *agents: str) -> bool:
        """True also for a trial that was cut short, so that running long hides no failure."""
        ledger = self._ledger
        return all(
            pairing in self._taken[name]
            and (ledger.status(pairing.trials[name]) or ledger.was_cut_short(pairing.trials[name]))
            for name in agents
        )

    def _score(self, trial: Trial) -> Interval:
        """Gives the least and the most that a trial can have earned."""
        status = self._ledger.status(trial)
        if status == "failure":
            return self._stored_score(trial) if self._is_sequential else (0.0, 0.0)
        return (1.0, 1.0) if status == "success" else UNKNOWN

    def _read_score(self, trial: Trial) -> Interval:
        outcome = self._ledger.outcome(trial)
        credit = outcome.metrics.get(SUBGOALS, 0.0) if outcome else 0.0
        return credit, credit

    def _differences(self, pairings: list[Pairing], agent: str, against: str) -> np.ndarray:
        own, other = (
            np.array([self._score(pairing.trials[name]) for pairing in pairings]).reshape(-1, 2)
            for name in (agent, against)
        )
        return np.asarray(own - other[:, ::-1])

    def _evidence(self, pairings: list[Pairing], agent: str, against: str) -> BoundedMean:
        rows = zip(self._differences(pairings, agent, against).tolist(), _weights(pairings), strict=True)
        return BoundedMean.of([Sample(least, most, weight) for (least, most), weight in rows], (-1.0, 1.0))

    def _mean(self, pairings: list[Pairing], agent: str) -> float:
        scores = [self._score(pairing.trials[agent])[0] for pairing in pairings]
        return float(np.average(scores, weights=_weights(pairings)))


def _weights(pairings: list[Pairing]) -> list[float]:
    """Weighs pairings so that each suite counts once, however much of it has run."""
    totals = dict.fromkeys((pairing.suite for pairing in pairings), 0.0)
    for pairing in pairings:
        totals[pairing.suite] += pairing.share
    return [pairing.share / totals[pairing.suite] for pairing in pairings]
