"""Lends each episode of a run a client of its own, on one of the policy's servers."""

import threading
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from simyard.robot.config import RobotConfig
from simyard.robot.policies.client import ServerClient
from simyard.robot.policies.gathering import Gatherer
from simyard.robot.policies.stopping import POLL_S, raise_if_stopped
from simyard.worlds.server_roster import ServerRoster


@dataclass
class Loan:
    """One episode's use of a server."""

    client: ServerClient
    has_failed: bool = False


class ServerPool:
    """Any thread may borrow from it."""

    def __init__(self, policy: ServerClient, config: RobotConfig, silent: Collection[str]) -> None:
        """`silent` holds the addresses that did not answer at the start."""
        self.policy = policy
        self.envs = 1 if config.needs_one_episode_at_a_time else max(config.envs, len(policy.addresses))
        self._roster = ServerRoster(policy.addresses, self.envs)
        for address in silent:
            self._roster.rest(address)
        self._gatherers = {address: Gatherer[Any, Any](config.batch_size or self.envs) for address in policy.addresses}
        self._changed = threading.Condition()
        self._first_in_line = threading.Lock()

    @contextmanager
    def borrow(self, tried: Collection[str]) -> Iterator[Loan]:
        """Waits until a server that is not in `tried` has room."""
        address = self._take(tried)
        gatherer = self._gatherers[address]
        loan = Loan(self.policy.copy_for(address, gatherer))
        gatherer.join()
        try:
            with closing(loan.client):
                yield loan
        finally:
            gatherer.leave()
            with self._changed:
                self._roster.give_back(address, has_failed=loan.has_failed)
                self._changed.notify_all()

    def _take(self, tried: Collection[str]) -> str:
        # Without a line, a thread would take back the place that it has just freed, and a waiting episode never run.
        with self._first_in_line, self._changed:
            while not (address := self._roster.take(tried)):
                self._changed.wait(POLL_S)
                raise_if_stopped()
        return address
