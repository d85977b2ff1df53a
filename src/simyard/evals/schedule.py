"""Hands out an evaluation's trials in stages. With `stop: settled` it drops beaten agents, and may end early."""

import itertools
from collections.abc import Iterator

from simyard.evals.ledger import Ledger
from simyard.evals.order import Pairing, balanced, in_stages
from simyard.evals.plan import Plan
from simyard.evals.scoring.standings import Standings
from simyard.worlds.trials import Trial

# Each stage may load every scene again, so they are few, unless the run may end at one.
GROWTH, GROWTH_WHEN_SETTLING = 2.0, 1.2
FIRST_STAGE_WHEN_SETTLING = 10  # pairings


class Schedule:
    """Decides what runs next. `trials` holds those that the report is about."""

    def __init__(self, plan: Plan, ledger: Ledger) -> None:
        self.stops_when_settled = plan.file.stop == "settled"
        self.is_settled = False
        self.trials = [] if self.stops_when_settled else plan.trials
        self._order = balanced(plan.trials)
        self.standings = Standings(self._order, ledger, is_sequential=self.stops_when_settled)
        if not self.stops_when_settled:
            self.standings.take(self._order, self.standings.agents)

    def stages(self) -> Iterator[list[Trial]]:
        """Yields each stage's trials. When settling, ask for the next only once those have ended."""
        if self.stops_when_settled:
            return self._until_settled()
        first_round = sum(pairing.is_first_seed for pairing in self._order)
        return map(_trials_of, in_stages(self._order, first_round, GROWTH))

    def _until_settled(self) -> Iterator[list[Trial]]:
        standings = self.standings
        racing = standings.agents
        for stage in in_stages(self._order, FIRST_STAGE_WHEN_SETTLING, GROWTH_WHEN_SETTLING):
            trials = [trial for trial in _trials_of(stage) if trial.agent.name in racing]
            self.trials += trials
            standings.take(stage, racing)
            yield trials
            couples = itertools.combinations(racing, 2)
            found = {couple: standings.verdict(*couple, standings.comparisons) for couple in couples}
            beaten = {agent for (agent, _), verdict in found.items() if verdict == "worse"}
            beaten |= {against for (_, against), verdict in found.items() if verdict == "better"}
            racing = [name for name in racing if name not in beaten]
            self.is_settled = all(found[couple] == "level" for couple in itertools.combinations(racing, 2))
            if self.is_settled:
                return


def _trials_of(stage: list[Pairing]) -> list[Trial]:
    """Keeps a pairing's trials together, but for the checkpoints of a glob, which a worker loads one at a time."""
    trials = [trial for pairing in stage for trial in pairing.trials.values()]
    return sorted(trials, key=lambda trial: trial.agent.name if trial.agent.curve else "")
