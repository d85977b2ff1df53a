"""Checks that the servers of one agent hold the same policy, as far as they say."""

from contextlib import closing
from dataclasses import dataclass

from simyard.errors import SimyardError
from simyard.robot.policies.client import ServerClient
from simyard.robot.specs.actions import EpisodeError


@dataclass(frozen=True)
class ServerIdentity:
    """What a client knows of its server once it has been greeted."""

    label: str
    checkpoint: str | None
    preprocessing: dict[str, object]

    @classmethod
    def of(cls, client: ServerClient) -> "ServerIdentity":
        return cls(client.label, client.checkpoint_id, dict(client.preprocessing))

    def difference_from(self, other: "ServerIdentity") -> str:
        """Says what this server has, and then what the other has in its place."""
        if self.checkpoint != other.checkpoint:
            return f"the checkpoint {self.checkpoint or 'unnamed'}, and not {other.checkpoint or 'an unnamed one'}"
        if self.label != other.label:
            return f"the policy {self.label}, and not {other.label}"
        return f"the settings {self.preprocessing}, and not {other.preprocessing}"


def meet_servers(policy: ServerClient) -> dict[str, str]:
    """Greets every server, refuses any two that differ, and leaves the client with the first that answers.

    Returns the error of each that did not answer, by its address.
    """
    identities: dict[str, ServerIdentity] = {}
    silent: dict[str, str] = {}
    for address in policy.addresses:
        with closing(policy.copy_for(address)) as client:
            try:
                client.identify()
            except EpisodeError as error:
                silent[address] = str(error)
            else:
                identities[address] = ServerIdentity.of(client)
    if not identities:
        raise EpisodeError(f"none of the {len(silent)} servers answers: {'; '.join(silent.values())}")
    first = next(iter(identities))
    for address, identity in identities.items():
        if identity != identities[first]:
            raise SimyardError(
                f"one agent's servers must hold the same policy, and {address} has "
                f"{identity.difference_from(identities[first])} as {first} has; "
                "to compare them, make each an agent of an evaluation"
            )
    policy.move_to(first)
    policy.identify()
    return silent


def require_same_policy(client: ServerClient, policy: ServerClient) -> None:
    """Greets the client's server, which may have been started again with other weights since `policy` met it."""
    client.identify()
    found = ServerIdentity.of(client)
    expected = ServerIdentity.of(policy)
    if found != expected:
        raise EpisodeError(f"the server now has {found.difference_from(expected)} as at the start")
