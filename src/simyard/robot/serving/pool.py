"""Lends each client a copy of the policy for as long as it stays connected."""

import asyncio
import hashlib
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from simyard.errors import SimyardError
from simyard.robot.policies.checkpoints import options_hash
from simyard.robot.policies.protocols import extension
from simyard.robot.serving.messages import Act, ActionsReply, PolicyRecipe, Query
from simyard.robot.serving.policy_process import PolicyProcess
from simyard.robot.specs.actions import EpisodeError

LEAVING_S = 1.0  # a client that hangs up and calls again may be heard calling first, and must not cost a second copy
ABANDONED_S = 30.0  # how long a copy may go on with a request whose client has left

T = TypeVar("T")


class PolicyPool:
    """Loads one copy at once, and another whenever a client finds them all in use."""

    _process_type = PolicyProcess

    def __init__(self, recipe: PolicyRecipe, max_clients: int) -> None:
        self._recipe = recipe
        self._max_clients = max_clients
        self._threads = ThreadPoolExecutor(max_clients)
        self._copies = [first := self._process_type(recipe)]
        self._idle = asyncio.LifoQueue[PolicyProcess]()
        self._idle.put_nowait(first)
        try:
            options = options_hash(recipe.options)
            self.description = first.load()
        except BaseException:
            self.close()
            raise
        described = self.description
        setup = json.dumps([described.code, options])
        # A policy that has no weights is told from others by the fingerprint alone.
        checkpoint = None if described.has_unknown_weights else described.checkpoint or str(described.traits["policy"])
        self.greeting = extension.greeting(described.traits, checkpoint, hashlib.sha256(setup.encode()).hexdigest())

    async def take(self) -> PolicyProcess:
        with suppress(TimeoutError):
            async with asyncio.timeout(LEAVING_S):
                while not (copy := await self._idle.get()).is_alive:
                    self._discard(copy)
                return copy
        if len(self._copies) >= self._max_clients:
            raise EpisodeError(
                f"each client needs a copy of the policy to itself, and all {self._max_clients} are in use; "
                "run fewer clients at once, or start the server with a higher --max-clients"
            )
        return await self._new_copy()

    def give_back(self, copy: PolicyProcess) -> None:
        if copy.is_alive:
            copy.end_episode()
            self._idle.put_nowait(copy)
        else:
            self._discard(copy)

    async def in_thread(self, call: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, call)

    def close(self) -> None:
        with ThreadPoolExecutor(self._max_clients) as closers:
            closers.map(PolicyProcess.close, list(self._copies))
        self._threads.shutdown(wait=False)

    async def _new_copy(self) -> PolicyProcess:
        self._copies.append(copy := self._process_type(self._recipe))
        try:
            if await self.in_thread(copy.load) != self.description:
                raise EpisodeError("its code or its weights have changed since the server started; start it again")
        except SimyardError as error:
            self._discard(copy)
            raise EpisodeError(f"each client needs a copy of the policy, and another did not load: {error}") from None
        return copy

    def _discard(self, copy: PolicyProcess) -> None:
        self._copies.remove(copy)
        copy.kill()
        copy.close()


class Lease:
    """One client's use of the pool. It takes a copy only when it first asks for actions."""

    def __init__(self, pool: PolicyPool) -> None:
        self._pool = pool
        self._copy: PolicyProcess | None = None
        self._seed = 0
        self._calls = 0
        self._turn = asyncio.Lock()
        self._has_left = False
        self._deadline: asyncio.TimerHandle | None = None

    def reset(self, seed: object) -> None:
        """Has the next request begin an episode."""
        if not isinstance(seed, int) or not 0 <= seed < 2**32:
            raise EpisodeError(f"a seed is a whole number from 0 to 2**32 - 1, not {seed!r:.50}")
        self._seed = seed
        self._calls = 0

    async def act(self, query: Query) -> ActionsReply:
        async with self._turn:
            try:
                return await self._ask(query)
            finally:
                if self._has_left or (self._copy and not self._copy.is_alive):
                    self._give_back()

    def leave(self) -> None:
        """Frees the copy. One that is still at work may finish, unless it hangs."""
        if self._has_left:
            return
        self._has_left = True
        if not self._turn.locked():
            self._give_back()
        elif self._copy:
            self._deadline = asyncio.get_running_loop().call_later(ABANDONED_S, self._copy.kill)

    async def _ask(self, query: Query) -> ActionsReply:
        copy = self._copy = self._copy or await self._pool.take()
        if self._has_left:
            raise EpisodeError("the client has left")
        order = Act(query, self._seed, self._calls)
        self._calls += 1
        return await self._pool.in_thread(lambda: copy.act(order))

    def _give_back(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        if self._copy:
            self._pool.give_back(self._copy)
        self._copy = None
        self._calls = 0
