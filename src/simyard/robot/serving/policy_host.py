"""Runs one copy of a served policy. Its messages are pickled, since they come from its parent alone."""

import os
import pickle
import queue
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from typing import BinaryIO, cast

import numpy as np

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.robot.policies import load_policy, reference_of
from simyard.robot.policies.base import BatchPolicy, Observation, RobotPolicy, chunks_for
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.policies.client import PolicyClient
from simyard.robot.policies.lerobot.client import LeRobotPolicy
from simyard.robot.policies.protocols import extension
from simyard.robot.serving.messages import (
    Act,
    ActBatch,
    ActionsReply,
    BatchReply,
    Description,
    EndEpisode,
    Failure,
    PolicyRecipe,
    error_text,
)
from simyard.robot.specs.actions import EpisodeError, checked_actions, crashes_as_faults
from simyard.version import __version__

STOP_S = 5.0  # how long a policy has to finish and close, once its server has gone

Order = Act | ActBatch | EndEpisode


class PolicyHost:
    """Calls the policy as a run in this process would."""

    def __init__(self, recipe: PolicyRecipe) -> None:
        if reference := reference_of(recipe.name):
            user_code.begin_trial()  # so that the fingerprint holds what the constructor reads
        self._policy = policy = load_policy(recipe.name, recipe.options)
        with crashes_as_faults():
            policy.identify()
        if recipe.batch_size > 1:
            _prepare_for_sharing(policy)
        self._first_checkpoint_id = policy.checkpoint_id
        checkpoint = files_hash(recipe.options) or str(policy.checkpoint_id or "") or None
        calls_a_server = isinstance(policy, PolicyClient) or user_code.inputs_in_use().calls_a_server
        has_weights_elsewhere = calls_a_server or bool(recipe.options.get("checkpoint"))
        self.description = Description(
            label=policy.label,
            stand_in=bool(policy.stand_in),
            traits=extension.traits_of(policy),
            checkpoint=checkpoint,
            has_unknown_weights=has_weights_elsewhere and not checkpoint,
            code=user_code.fingerprint(reference) if reference else __version__,
        )
        self._scenes = extension.Scenes(recipe.assets)
        self._is_in_episode = False

    def act(self, order: Act) -> ActionsReply:
        if not order.calls:
            self._begin_episode(order.seed)
        seen = self._observation(order)
        with crashes_as_faults():
            actions = checked_actions(self._policy.act(seen), seen.action_space)
        return ActionsReply(np.array(actions), self._policy.report)

    def act_batch(self, orders: list[Act]) -> list[ActionsReply | Failure]:
        """Answers several clients in one call. If that fails, each is answered alone, so that the others go on."""
        try:
            if not self._is_in_episode:  # as in a run with several environments, it begins only once
                self._begin_episode(0)
            batch = [self._observation(order) for order in orders]
            chunks = chunks_for(cast(BatchPolicy, self._policy), batch)
            answers = zip(batch, chunks, strict=True)
            return [ActionsReply(np.array(checked_actions(chunk, seen.action_space)), None) for seen, chunk in answers]
        except Exception as error:  # a bad request must not end the process
            if len(orders) == 1:
                return [Failure(error_text(error))]
        return [reply for order in orders for reply in self.act_batch([order])]

    def end_episode(self) -> None:
        if not self._is_in_episode:
            return
        self._is_in_episode = False
        try:
            with crashes_as_faults():
                self._policy.end_episode()
        except SimyardError as error:  # the episode's outcome is decided, and the next client is not to blame
            print(f"After an episode, {error}", file=sys.stderr)

    def close(self) -> None:
        self.end_episode()
        self._policy.close()

    def _observation(self, order: Act) -> Observation:
        query = order.query
        seen = extension.observation_in(query.extension, query.sensors, query.instruction, order.seed, order.calls)
        return replace(seen, scene=self._scenes.state_in(query.extension)) if self._policy.privileged else seen

    def _begin_episode(self, seed: int) -> None:
        self.end_episode()
        self._is_in_episode = True
        with crashes_as_faults():
            self._policy.begin_episode(seed)
        first = self._first_checkpoint_id
        now = self._policy.checkpoint_id
        if first and now != first:
            raise EpisodeError(f"the server began with the checkpoint {first}, and now has {now}; start it again")


def _prepare_for_sharing(policy: RobotPolicy) -> None:
    """Refuses a policy that cannot answer all its clients from one copy."""
    if not isinstance(policy, BatchPolicy):
        raise SimyardError(
            f"{policy.provider_name} takes no batches, so leave out --batch-size; `lerobot` and a BatchPolicy do"
        )
    if isinstance(policy, LeRobotPolicy):
        if policy.keeps_history:
            raise SimyardError(f"this {policy.provider_name} remembers earlier steps; leave out --batch-size")
        policy.is_seeded = False  # its batches share one generator, and what is in them depends on timing


def main() -> None:
    """Takes a Recipe and then orders from standard input, and answers on standard output."""
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the policy prints must not be taken for a message
    recipe: PolicyRecipe = pickle.load(incoming)
    orders = queue.SimpleQueue[Order | None]()
    threading.Thread(target=_listen, args=(incoming, orders), daemon=True).start()
    try:
        host = PolicyHost(recipe)
    except SimyardError as error:
        _send(outgoing, Failure(str(error)))
        return
    with closing(host):
        _send(outgoing, host.description)
        while order := orders.get():
            if isinstance(order, EndEpisode):
                host.end_episode()
                continue
            if isinstance(order, ActBatch):
                _send(outgoing, BatchReply(host.act_batch(order.orders)))
                continue
            try:
                _send(outgoing, host.act(order))
            except Exception as error:  # a bad request must not end the process
                _send(outgoing, Failure(error_text(error)))


def _listen(incoming: BinaryIO, orders: "queue.SimpleQueue[Order | None]") -> None:
    """Passes orders on until the server goes, however it goes. Then it ends the process, even if the policy hangs."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            orders.put(pickle.load(incoming))
    orders.put(None)
    time.sleep(STOP_S)
    os._exit(1)


def _send(outgoing: BinaryIO, message: Description | ActionsReply | BatchReply | Failure) -> None:
    with suppress(BrokenPipeError):  # the server has gone, which `_listen` hears too
        outgoing.write(pickle.dumps(message))
        outgoing.flush()
