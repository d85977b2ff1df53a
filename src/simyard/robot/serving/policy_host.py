"""Runs one copy of a served policy. Its messages are pickled, since they come from its parent alone."""

import os
import pickle
import queue
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.robot.policies import load_policy, reference_of
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.policies.client import PolicyClient
from simyard.robot.policies.protocols import extension
from simyard.robot.serving.messages import Act, ActionsReply, Description, EndEpisode, Failure, PolicyRecipe, error_text
from simyard.robot.specs.actions import EpisodeError, checked_actions, crashes_as_faults
from simyard.version import __version__

STOP_S = 5.0  # how long a policy has to finish and close, once its server has gone


class PolicyHost:
    """Calls the policy as a run in this process would."""

    def __init__(self, recipe: PolicyRecipe) -> None:
        if reference := reference_of(recipe.name):
            user_code.begin_trial()  # so that the fingerprint holds what the constructor reads
        self._policy = policy = load_policy(recipe.name, recipe.options)
        with crashes_as_faults():
            policy.identify()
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
        self._seed = 0
        self._calls = 0
        self._is_in_episode = False

    def act(self, order: Act) -> ActionsReply:
        if order.seed is not None:
            self._begin_episode(order.seed)
        query = order.query
        seen = extension.observation_in(query.extension, query.sensors, query.instruction, self._seed, self._calls)
        if self._policy.privileged:
            seen = replace(seen, scene=self._scenes.state_in(query.extension))
        self._calls += 1
        with crashes_as_faults():
            actions = checked_actions(self._policy.act(seen), seen.action_space)
        return ActionsReply(np.array(actions), self._policy.report)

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

    def _begin_episode(self, seed: int) -> None:
        self.end_episode()
        self._seed = seed
        self._calls = 0
        self._is_in_episode = True
        with crashes_as_faults():
            self._policy.begin_episode(seed)
        first = self._first_checkpoint_id
        now = self._policy.checkpoint_id
        if first and now != first:
            raise EpisodeError(f"the server began with the checkpoint {first}, and now has {now}; start it again")


def main() -> None:
    """Takes a Recipe and then orders from standard input, and answers on standard output."""
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the policy prints must not be taken for a message
    recipe: PolicyRecipe = pickle.load(incoming)
    orders = queue.SimpleQueue[Act | EndEpisode | None]()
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
            try:
                _send(outgoing, host.act(order))
            except Exception as error:  # a bad request must not end the process
                _send(outgoing, Failure(error_text(error)))


def _listen(incoming: BinaryIO, orders: "queue.SimpleQueue[Act | EndEpisode | None]") -> None:
    """Passes orders on until the server goes, however it goes. Then it ends the process, even if the policy hangs."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            orders.put(pickle.load(incoming))
    orders.put(None)
    time.sleep(STOP_S)
    os._exit(1)


def _send(outgoing: BinaryIO, message: Description | ActionsReply | Failure) -> None:
    with suppress(BrokenPipeError):  # the server has gone, which `_listen` hears too
        outgoing.write(pickle.dumps(message))
        outgoing.flush()
