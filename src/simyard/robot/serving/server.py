"""Offers a policy to other programs, over GR00T's protocol or openpi's."""

import asyncio
import os
from collections.abc import Callable
from contextlib import closing, suppress

from simyard.errors import SimyardError, did_you_mean
from simyard.robot.policies.protocols.messages import Dialect
from simyard.robot.serving.groot import GrootServer
from simyard.robot.serving.listener import Listener
from simyard.robot.serving.messages import Description, PolicyRecipe
from simyard.robot.serving.openpi import OpenpiServer
from simyard.robot.serving.pool import PolicyPool
from simyard.robot.serving.shared_pool import SharedPool

PROTOCOLS: dict[str, Dialect] = {
    "openpi": "openpi",
    "groot": "n1.5",
    "groot-n1.5": "n1.5",
    "groot-n1.6": "n1.6",
    "groot-n1.7": "n1.7",
}
MAX_COPIES = 8
MAX_SHARING_CLIENTS = 256


def serve_policy(
    recipe: PolicyRecipe,
    protocol: str,
    address: tuple[str, int],
    api_key_env: str | None,
    max_clients: int | None,
    on_ready: Callable[[Description, str, int], None],
) -> None:
    """Loads the policy and serves it until Ctrl+C. `on_ready` gets what it is, the protocol's name and the port."""
    if (protocol := protocol.strip().lower().replace("gr00t", "groot")) not in PROTOCOLS:
        raise SimyardError(f"unknown protocol {protocol!r}; {did_you_mean(protocol, PROTOCOLS)}")
    if api_key_env and not os.environ.get(api_key_env):
        raise SimyardError("the variable that --api-key-env names is not set")
    listener = Listener(*address, os.environ.get(api_key_env or ""))
    if recipe.batch_size > 1:
        pool: PolicyPool = SharedPool(recipe, max_clients or MAX_SHARING_CLIENTS)
    else:
        pool = PolicyPool(recipe, max_clients or MAX_COPIES)
    with closing(pool), suppress(KeyboardInterrupt):
        dialect = PROTOCOLS[protocol]
        server = OpenpiServer(pool, listener) if dialect == "openpi" else GrootServer(pool, listener, dialect)
        asyncio.run(server.serve(lambda port: on_ready(pool.description, protocol, port)))
