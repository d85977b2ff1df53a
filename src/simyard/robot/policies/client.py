"""What a run tells the policies that pass its observations on to another process."""

import copy
from typing import TYPE_CHECKING, Any, Self

from simyard.robot.policies.base import RobotPolicy
from simyard.robot.policies.gathering import Gatherer

if TYPE_CHECKING:
    from simyard.robot.benchmarks.base import Simulator
    from simyard.robot.config import RobotConfig
    from simyard.robot.policies.protocols.sockets import Socket


class PolicyClient(RobotPolicy):
    """A policy whose model runs in a server. It is Simyard's own code, so it may know more than the model is sent."""

    def check_config(self, config: "RobotConfig") -> None:
        """Refuses a run whose settings the server cannot follow, as far as it is known."""

    def set_episode(self, config: "RobotConfig", simulator: "Simulator", init_state: int) -> None:
        """Learns which episode comes next, before `begin_episode`, for a protocol that says so."""


class ServerClient(PolicyClient):
    """A client of servers that the user starts. It may know several, and talks to one of them."""

    _client: "Socket"
    _gatherer: Gatherer[Any, Any] | None = None

    @property
    def addresses(self) -> tuple[str, ...]:
        return self._client.addresses

    @property
    def address(self) -> str:
        return self._client.address

    def move_to(self, address: str) -> None:
        """Talks to another of its servers from now on."""
        self._client.close()
        self._client.address = address

    def copy_for(self, address: str, gatherer: Gatherer[Any, Any] | None = None) -> Self:
        """Makes a client with a connection of its own.

        Those that share a gatherer send their requests together, if the protocol has batches.
        """
        client = copy.deepcopy(self, {id(self._client): self._client.copy_for(address)})
        client._gatherer = gatherer
        return client

    def close(self) -> None:
        self._client.close()
