"""Starts one copy of a policy in a process of its own, and talks to it."""

import pickle
import subprocess
import sys
from contextlib import suppress
from typing import TypeVar

from simyard.errors import SimyardError
from simyard.robot.serving.messages import (
    Act,
    ActBatch,
    ActionsReply,
    BatchReply,
    Description,
    EndEpisode,
    Failure,
    PolicyRecipe,
)
from simyard.robot.serving.policy_host import STOP_S, Order
from simyard.robot.specs.actions import EpisodeError, PolicyCrashed

# multiprocessing would run the user's script again, to find its `__main__`.
_START = "import sys; sys.path[:] = sys.argv[1:]; from simyard.robot.serving.policy_host import main; main()"
_KILLED = (-9, -15)  # by SIGKILL or SIGTERM, which come from outside the policy
T = TypeVar("T")


class PolicyProcess:
    """Shares nothing with any other copy: no attribute, no global and no random generator. Its calls block."""

    def __init__(self, recipe: PolicyRecipe) -> None:
        # In a session of its own it gets no Ctrl+C, and so ends its episode and closes its policy when told to.
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._recipe = recipe

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def load(self) -> Description:
        return self._ask(self._recipe, Description)

    def act(self, order: Act) -> ActionsReply:
        return self._ask(order, ActionsReply)

    def act_batch(self, orders: list[Act]) -> list[ActionsReply | Failure]:
        return self._ask(ActBatch(orders), BatchReply).replies

    def end_episode(self) -> None:
        self._send(EndEpisode())

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_S)
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def _send(self, message: PolicyRecipe | Order) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError, ValueError):  # it has ended or been closed, which `_ask` reports
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _ask(self, request: PolicyRecipe | Act | ActBatch, kind: type[T]) -> T:
        self._send(request)
        assert self._process.stdout
        try:
            message = pickle.load(self._process.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError):
            if (code := self._process.wait()) in _KILLED:
                raise EpisodeError("the policy's process was killed, perhaps for lack of memory") from None
            raise PolicyCrashed(f"the policy's process ended with the code {code}") from None
        if isinstance(message, Failure):
            raise SimyardError(message.text)
        assert isinstance(message, kind)
        return message
