"""Learns which checkpoint a policy would run, before it runs. An evaluation's trial keys hold the answer."""

import inspect
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import cast

from simyard.errors import SimyardError
from simyard.robot.policies import load_policy, policy_maker, reference_of
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.policies.client import PolicyClient, ServerClient
from simyard.robot.policies.learned.policy import LearnedPolicy
from simyard.robot.policies.lerobot.checkpoint import LeRobotCheckpoint
from simyard.robot.policies.lerobot.client import LeRobotPolicy
from simyard.robot.policies.replicas import meet_servers
from simyard.robot.serving.messages import PolicyRecipe
from simyard.robot.serving.policy_process import PolicyProcess
from simyard.robot.specs.actions import EpisodeError


def checkpoint_before_loading(provider: str, options: Mapping[str, object]) -> str | None:
    """Gives the checkpoint that a run would record.

    It is None for a policy that names none, and for a server that is down or says nothing of its weights.
    Servers that differ are refused.
    """
    if hashed := files_hash(options):
        return hashed
    kind = policy_maker(provider, options).func
    if kind is LeRobotPolicy:
        return LeRobotCheckpoint.read(str(options["checkpoint"])).identity if options.get("checkpoint") else None
    if kind is LearnedPolicy or has_weights_elsewhere(provider, options):
        with closing(load_policy(provider, options)) as policy, suppress(EpisodeError):
            if isinstance(policy, ServerClient) and len(policy.addresses) > 1:
                meet_servers(policy)
            else:
                policy.identify()
        return policy.checkpoint_id
    if not _may_name_its_weights(kind):
        return None
    # A process of its own gives back all the memory that the weights take, a GPU's too.
    with closing(PolicyProcess(PolicyRecipe(provider, dict(options)))) as copy, suppress(SimyardError):
        return copy.load().checkpoint
    return None  # each trial will say why it does not load


def has_weights_elsewhere(provider: str, options: Mapping[str, object]) -> bool:
    """True for a server's client. Without a checkpoint or a label, nothing then tells its weights from any others."""
    kind = policy_maker(provider, options).func
    return isinstance(kind, type) and issubclass(kind, PolicyClient)


def servers_of(provider: str, options: Mapping[str, object]) -> tuple[str, ...]:
    """Gives the addresses of one of Simyard's clients, and none for any other policy."""
    if reference_of(provider):
        return ()
    make = policy_maker(provider, options)
    if not (isinstance(make.func, type) and issubclass(make.func, ServerClient)):
        return ()
    with closing(cast(ServerClient, make())) as client:
        return client.addresses


def _may_name_its_weights(kind: object) -> bool:
    """True if the class mentions `checkpoint_id`. Any other is spared being loaded only to be asked."""
    if not isinstance(kind, type):
        return True
    for owner in kind.__mro__:
        if owner not in RobotPolicy.__mro__:
            try:
                if "checkpoint_id" in inspect.getsource(owner):
                    return True
            except (OSError, TypeError):  # it has no source to look at
                return True
    return False
