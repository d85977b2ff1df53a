"""Shares a budget among the trials that are under way, so that together they cannot pass it."""

import math
import time

from simyard.evals.file import BudgetSpec
from simyard.evals.trial import Job, Outcome, Trial
from simyard.evals.worlds import world_called


class Purse:
    def __init__(self, budget: BudgetSpec) -> None:
        self._requests, self._tokens = budget.requests, budget.tokens
        self._deadline = math.inf if budget.minutes is None else time.monotonic() + 60 * budget.minutes

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline

    def grant(self, trial: Trial, idle_workers: int) -> tuple[int | None, int | None]:
        """An equal share of the requests and tokens that are left. `settle` takes back what is not spent."""
        if not (trial.agent.spec.model or trial.agent.spec.python):
            return None, None
        requests, tokens = (
            None if left is None else max(left, 0) // idle_workers for left in (self._requests, self._tokens)
        )
        self._add(-(requests or 0), -(tokens or 0))
        return requests, tokens

    def settle(self, job: Job, outcome: Outcome | None) -> None:
        requests, tokens = job.max_requests or 0, job.max_tokens or 0
        if outcome and not outcome.was_killed:
            self._add(requests - outcome.requests, tokens - outcome.input_tokens - outcome.output_tokens)
        else:
            self._add(requests - min(requests, world_called(job.trial.task.world).most_requests(job.trial)), tokens)

    def _add(self, requests: int, tokens: int) -> None:
        self._requests = None if self._requests is None else self._requests + requests
        self._tokens = None if self._tokens is None else self._tokens + tokens
