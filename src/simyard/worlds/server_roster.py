"""Shares episodes among servers that hold the same agent, and steers them away from one that has failed."""

import math
import time
from collections import Counter
from collections.abc import Collection, Sequence

# A server that failed is left alone for this long, and twice as long after each further failure.
FIRST_REST_S = 30.0
LONGEST_REST_S = 600.0


class ServerRoster:
    """Each episode stays with one server, and tries each at most once. One thread at a time may use it.

    A server never gets more than its even share of `episodes_at_once`, even when others have failed,
    since one that keeps a single episode's state would mix two up.
    """

    def __init__(self, addresses: Sequence[str], episodes_at_once: int) -> None:
        self._addresses = addresses
        self._share = math.ceil(episodes_at_once / len(addresses))
        self._episodes = Counter[str]()
        self._rests_s: dict[str, float] = {}
        self._resting_until: dict[str, float] = {}

    def take(self, tried: Collection[str]) -> str | None:
        """Picks the least busy server that the episode has not tried. With None, it must wait for one."""
        untried = [address for address in self._addresses if address not in tried]
        rested = [address for address in untried if not self._is_resting(address)]
        address = min(rested or untried, key=self._episodes.__getitem__)
        if self._episodes[address] >= self._share:
            return None
        self._episodes[address] += 1
        return address

    def give_back(self, address: str, *, has_failed: bool) -> None:
        self._episodes[address] -= 1
        if has_failed:
            self.rest(address)
        elif not self._is_resting(address):
            self._rests_s.pop(address, None)

    def rest(self, address: str) -> None:
        """Leaves a server alone for a while, unless an episode has no other to try."""
        if not self._is_resting(address):
            rest_s = self._rests_s.get(address, FIRST_REST_S)
            self._resting_until[address] = time.monotonic() + rest_s
            self._rests_s[address] = min(2 * rest_s, LONGEST_REST_S)

    def _is_resting(self, address: str) -> bool:
        return time.monotonic() < self._resting_until.get(address, -math.inf)


def failure_in_words(address: str, message: str) -> str:
    """Words the warning for a server whose episode had an error that another server may not have."""
    return f"an episode on {address} had an error, and was left for another server to try: {message}"
