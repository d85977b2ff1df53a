"""Gives each trial one of its agent's servers, and another if it has an error there."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace

from simyard.worlds.outcomes import Outcome
from simyard.worlds.server_roster import ServerRoster, failure_in_words
from simyard.worlds.trials import Job, Trial


class ServerAllocator:
    """Agents that list the same servers share them. One with a single server, or none, is left alone."""

    def __init__(self, workers: int, warn: Callable[[str], None]) -> None:
        self._roster_of = functools.cache(lambda addresses: ServerRoster(addresses, workers))
        self._warn = warn
        self._held: dict[Trial, str] = {}
        self._tried: dict[Trial, list[str]] = {}

    def placed(self, job: Job) -> Job | None:
        """Gives the job with its server, or None if it must wait. Asked again, it gives the same server."""
        trial = job.trial
        addresses = trial.agent.servers
        if not addresses:
            return job
        address = self._held.get(trial) or self._roster_of(addresses).take(self._tried.get(trial, ()))
        if not address:
            return None
        self._held[trial] = address
        return replace(job, server=address)

    def settle(self, trial: Trial, outcome: Outcome | None) -> bool:
        """Frees the trial's server, and says whether the trial should run again on another."""
        address = self._held.pop(trial, None)
        if not address:
            return False
        addresses = trial.agent.servers
        error = outcome if outcome and outcome.status == "error" else None
        self._roster_of(addresses).give_back(address, has_failed=bool(error))
        tried = [*self._tried.get(trial, ()), address]
        if not error or len(tried) == len(addresses):
            return False
        self._tried[trial] = tried
        self._warn(failure_in_words(address, error.message or ""))
        return True


def most_servers(trials: Iterable[Trial]) -> int:
    """Counts the servers of the agent that has the most."""
    return max((len(trial.agent.servers) for trial in trials), default=0)
