"""Serves a pool over openpi's protocol. A client is a WebSocket connection."""

import asyncio
import http
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from simyard.robot.policies.protocols import extension
from simyard.robot.policies.protocols.messages import MAX_MESSAGE_BYTES, pack, unpack
from simyard.robot.serving.listener import WAKE_S, Listener
from simyard.robot.serving.messages import Query, error_text
from simyard.robot.serving.pool import Lease, PolicyPool


class OpenpiServer:
    """Greets each client, and answers its requests until it hangs up."""

    def __init__(self, pool: PolicyPool, listener: Listener) -> None:
        self._pool = pool
        self._listener = listener

    async def serve(self, on_ready: Callable[[int], None]) -> None:
        try:
            # A browser's request carries an Origin, and no page should be able to drive the policy.
            server = await serve(
                self._converse,
                self._listener.host,
                self._listener.port,
                origins=[None],
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                process_request=self._screen,
                ping_interval=None,
            )
        except OSError as error:
            raise self._listener.cannot_listen(error.strerror) from None
        on_ready(next(iter(server.sockets)).getsockname()[1])
        try:
            while True:
                await asyncio.sleep(WAKE_S)
        finally:
            server.close()
            await asyncio.to_thread(self._pool.close)  # which ends any request that a copy is still working on
            await server.wait_closed()

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/healthz":
            return connection.respond(http.HTTPStatus.OK, "OK\n")
        if not self._listener.accepts(request.headers.get("Authorization", "").removeprefix("Api-Key ")):
            return connection.respond(http.HTTPStatus.UNAUTHORIZED, "the API key is wrong or missing\n")
        return None

    async def _converse(self, connection: ServerConnection) -> None:
        lease = Lease(self._pool)
        hanging_up = asyncio.create_task(connection.wait_closed())
        hanging_up.add_done_callback(lambda _: lease.leave())
        try:
            await connection.send(pack(self._pool.greeting, "openpi"))
            while True:
                await connection.send(await _reply(await connection.recv(decode=False), lease))
        except ConnectionClosed:
            return
        except Exception as error:  # in this protocol, a text frame is an error
            with suppress(ConnectionClosed):
                await connection.send(error_text(error))
        finally:
            lease.leave()


async def _reply(content: bytes, lease: Lease) -> bytes:
    request, _ = unpack(content)
    if (seed := extension.seed_in(request)) is not None:
        lease.reset(seed)
    pictures = [request.get(f"observation/{name}") for name in ("image", "wrist_image")]
    answer = await lease.act(Query.of(request, pictures, request["observation/state"], request["prompt"]))
    return pack({"actions": answer.actions, **extension.report_fields(answer.report)}, "openpi")
