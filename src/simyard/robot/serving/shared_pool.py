"""Answers every client from one copy of a BatchPolicy, in batches."""

import asyncio
from typing import cast

from simyard.errors import SimyardError
from simyard.robot.policies.gathering import Gatherer
from simyard.robot.serving.messages import Act, ActionsReply, Failure, PolicyRecipe
from simyard.robot.serving.policy_process import PolicyProcess
from simyard.robot.serving.pool import PolicyPool
from simyard.robot.specs.actions import EpisodeError, PolicyCrashed


class SharedProcess(PolicyProcess):
    """A copy that many threads ask at once."""

    def __init__(self, recipe: PolicyRecipe) -> None:
        super().__init__(recipe)
        self.clients = Gatherer[Act, ActionsReply | Failure](recipe.batch_size)

    def act(self, order: Act) -> ActionsReply:
        try:
            reply = self.clients.ask(order, self.act_batch)
        except PolicyCrashed as crash:  # any client's request may have ended the process, so none is blamed
            raise EpisodeError(str(crash)) from None
        if isinstance(reply, Failure):
            raise SimyardError(reply.text)
        return reply


class SharedPool(PolicyPool):
    """Lends the same copy to all, and loads it again if it dies."""

    _process_type = SharedProcess

    def __init__(self, recipe: PolicyRecipe, max_clients: int) -> None:
        super().__init__(recipe, max_clients)
        self._loading = asyncio.Lock()

    async def take(self) -> PolicyProcess:
        async with self._loading:
            if self._copies and not self._copies[0].is_alive:
                self._discard(self._copies[0])
            copy = cast(SharedProcess, self._copies[0] if self._copies else await self._new_copy())
        if copy.clients.members >= self._max_clients:
            raise EpisodeError(
                f"the server has its {self._max_clients} clients; "
                "run fewer at once, or start the server with a higher --max-clients"
            )
        copy.clients.join()
        return copy

    def give_back(self, copy: PolicyProcess) -> None:
        cast(SharedProcess, copy).clients.leave()
