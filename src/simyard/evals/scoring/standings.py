"""Ranks agents by their mean over suites, and judges each difference between two of them."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from simyard.evals.ledger import Ledger
from simyard.evals.order import Pairing
from simyard.evals.scoring.pairing import SUCCESS_RANGES
from simyard.evals.scoring.rows import Overall, Rank
from simyard.stats.betting import first_verdict
from simyard.stats.bounded_mean import BoundedMean
from simyard.stats.rates import Interval
from simyard.stats.verdicts import Verdict, verdicts
from simyard.worlds.trials import Trial

SUBGOALS = "goal_share"  # the metric in which a world says how much of a goal was met
NOT_RUN = (np.nan, np.nan)


class Standings:
    """What the stored outcomes say of the agents that were given every task. Perturbed tasks are left out.

    With `is_sequential` a failure earns its share of subgoals, and verdicts hold however often one has looked.
    """

    def __init__(self, order: list[Pairing], ledger: Ledger, *, is_sequential: bool) -> None:
        plain = [pairing for pairing in order if not pairing.is_perturbed]
        self.agents = [name for name in plain[0].trials if all(name in pairing.trials for pairing in plain)]
        self._order = order
        self._ledger = ledger
        self._is_sequential = is_sequential
        self._suites, self._suite_numbers = np.unique([pairing.suite for pairing in order], return_inverse=True)
        self._shares = np.array([pairing.share for pairing in order])
        self._is_plain = np.array([not pairing.is_perturbed for pairing in order])
        self._taken: dict[str, set[Pairing]] = {name: set() for name in self.agents}
        self._credit = functools.cache(self._read_credit)
        self._scores = functools.cache(self._read_scores)

    def take(self, pairings: Sequence[Pairing], agents: Sequence[str]) -> None:
        """Lets these agents' outcomes of these pairings count. Ask for no verdict until their trials have ended."""
        for name in agents:
            self._taken[name].update(pairings)
        self._scores.cache_clear()

    def verdict(self, agent: str, against: str, comparisons: int, suite: str | None = None) -> Verdict:
        """Gives the anytime-valid verdict, in one suite or on the mean of all."""
        counted = self._is_plain if suite is None else (self._suites == suite)[self._suite_numbers]
        least, most = self._differences(agent, against)[counted].T
        weights = self._shares[counted] / self._shares[counted].max()
        # It ends at the first gap, since the trials that finish soonest are no fair sample.
        run = np.logical_and.accumulate(~np.isnan(least))
        return first_verdict(least[run], most[run], weights[run], comparisons)[0]

    def overall(self) -> list[Overall]:
        """Compares each two agents on the pairs that both have."""
        couples = {
            (agent, against): both
            for against, agent in itertools.combinations(self.agents, 2)
            if (both := self._has_run(agent) & self._has_run(against)).any()
        }
        if self._is_sequential:
            found = [self.verdict(*couple, self.comparisons) for couple in couples]
        else:
            found = verdicts([self._evidence(both, *couple) for couple, both in couples.items()])
        return [
            Overall(
                agent=agent,
                against=against,
                pairs=int(both.sum()),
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
                trials=int(own.sum()),
                beaten_by=[winner for winner, loser in wins if loser == name],
            )
            for name in self.agents
            if (own := self._has_run(name)).any()
        ]
        return sorted(rows, key=lambda row: (bool(row["beaten_by"]), -row["score"]))

    @property
    def comparisons(self) -> int:
        return len(self.agents) * (len(self.agents) - 1) // 2

    def _read_scores(self, agent: str) -> np.ndarray:
        """Gives a row for each pairing: the least and the most that the agent can have earned, or NOT_RUN."""
        taken = self._taken[agent]
        trials = (pairing.trials.get(agent) if pairing in taken else None for pairing in self._order)
        return np.array([self._score(trial) if trial else NOT_RUN for trial in trials])

    def _score(self, trial: Trial) -> Interval:
        """Counts a trial that was cut short as one that ran, so that running long hides no failure."""
        status = "unfinished" if self._ledger.was_cut_short(trial) else self._ledger.status(trial)
        if status == "failure" and self._is_sequential:
            return self._credit(trial), self._credit(trial)
        return SUCCESS_RANGES[status] if status else NOT_RUN

    def _read_credit(self, trial: Trial) -> float:
        outcome = self._ledger.outcome(trial)
        return outcome.metrics.get(SUBGOALS, 0.0) if outcome else 0.0

    def _has_run(self, agent: str) -> np.ndarray:
        return np.asarray(self._is_plain & ~np.isnan(self._scores(agent)[:, 0]))

    def _differences(self, agent: str, against: str) -> np.ndarray:
        return np.asarray(self._scores(agent) - self._scores(against)[:, ::-1])

    def _evidence(self, counted: np.ndarray, agent: str, against: str) -> BoundedMean:
        least, most = self._differences(agent, against)[counted].T
        return BoundedMean.of_arrays(least, most, self._weights(counted), (-1.0, 1.0))

    def _mean(self, counted: np.ndarray, agent: str) -> float:
        return float(np.average(self._scores(agent)[counted, 0], weights=self._weights(counted)))

    def _weights(self, counted: np.ndarray) -> np.ndarray:
        """Weighs the pairings that count so that each suite counts once, however much of it has run."""
        suites = self._suite_numbers[counted]
        shares = self._shares[counted]
        return np.asarray(shares / np.bincount(suites, shares)[suites])
