"""Shares a budget among the trials that are under way, so that together they cannot pass it."""

import math
import time
from collections import Counter
from dataclasses import replace

from simyard.evals.file import BudgetSpec
from simyard.evals.model_use import max_requests
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Agent, Job, Trial

VISION_CHECK_REQUESTS = 2
# A trial is granted this many times the most that its agent has spent on one.
MARGIN = 2


class BudgetAllocator:
    """A trial waits until it can be given what it may need, or until no other trial holds any of the budget."""

    def __init__(self, budget: BudgetSpec, workers: int) -> None:
        limits = {"requests": budget.requests, "tokens": budget.tokens}
        self._unspent = {name: limit for name, limit in limits.items() if limit is not None}
        self._held: dict[Trial, dict[str, int]] = {}
        self._max_spent = Counter[tuple[Agent, str]]()
        self._workers, self._is_used_up = workers, False
        self._deadline = math.inf if budget.minutes is None else time.monotonic() + 60 * budget.minutes

    @property
    def is_spent(self) -> bool:
        return self._is_used_up or time.monotonic() >= self._deadline

    def funded(self, job: Job) -> Job | None:
        """Gives the job with its limits, or None if it must wait. `settle` takes back what it does not spend."""
        trial = job.trial
        if not (self._unspent and job.agent_model):
            return job
        grant = {}
        for name, unspent in self._unspent.items():
            free, need = max(0, unspent - sum(held[name] for held in self._held.values())), self._need(job, name)
            if free < need and self._held:
                return None
            grant[name] = min(free, max(need, free // (self._workers - len(self._held))))
        self._held[trial] = grant
        return replace(job, max_requests=grant.get("requests"), max_tokens=grant.get("tokens"))

    def settle(self, trial: Trial, outcome: Outcome | None) -> None:
        if (grant := self._held.pop(trial, None)) is None:
            return
        if outcome and not outcome.was_killed:
            spent = {"requests": outcome.requests, "tokens": outcome.input_tokens + outcome.output_tokens}
        else:  # what it spent is unknown
            spent = {"requests": min(grant.get("requests", 0), max_requests(trial)), "tokens": 0}
        was_cut_short = bool(outcome and outcome.status == "unfinished")
        had_all_that_was_left = grant == self._unspent
        for name, granted in grant.items():
            self._unspent[name] -= spent[name]
            most = max(spent[name], granted) if was_cut_short else spent[name]
            self._max_spent[trial.agent, name] = max(self._max_spent[trial.agent, name], most)
        self._is_used_up |= was_cut_short and (had_all_that_was_left or min(self._unspent.values()) <= 0)

    def _need(self, job: Job, name: str) -> int:
        need = max(1, MARGIN * self._max_spent[job.trial.agent, name])
        if name == "requests" and job.agent_model:
            return max(need, (max_requests(job.trial) + VISION_CHECK_REQUESTS) * (1 + job.agent_model.retries))
        return need
