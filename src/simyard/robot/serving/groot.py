"""Serves a pool over GR00T's protocol. A client is a ZeroMQ connection."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

import numpy as np
import zmq
import zmq.asyncio
from zmq.utils.monitor import parse_monitor_message

from simyard.robot.config import MAX_ENVS
from simyard.robot.policies.groot.data_configs import AXES, LANGUAGE, LIBERO
from simyard.robot.policies.protocols import extension
from simyard.robot.policies.protocols.messages import MAX_MESSAGE_BYTES, Dialect, pack, unpack
from simyard.robot.serving.listener import WAKE_S, Listener
from simyard.robot.serving.messages import ActionsReply, Query, error_text
from simyard.robot.serving.pool import Lease, PolicyPool
from simyard.robot.specs.actions import EpisodeError


class _Client:
    """One connection. Each row of its batches is an episode, with a lease of its own."""

    def __init__(self, pool: PolicyPool) -> None:
        self._pool = pool
        self._leases = [Lease(pool)]
        self._seed = 0

    def reset(self, seed: Any) -> None:
        """Begins an episode in every row. Each row's seed is one more than the last's."""
        self._leases[0].reset(seed)
        self._seed = seed
        self._reset_from(1)

    async def act(self, queries: list[Query]) -> list[ActionsReply]:
        known = len(self._leases)
        self._leases += [Lease(self._pool) for _ in queries[known:]]
        self._reset_from(known)
        return await asyncio.gather(*map(Lease.act, self._leases, queries))

    def leave(self) -> None:
        for lease in self._leases:
            lease.leave()

    def _reset_from(self, first: int) -> None:
        for row in range(first, len(self._leases)):
            self._leases[row].reset((self._seed + row) % 2**32)


class GrootServer:
    """Actions go back in the format that they were asked in. `dialect` is for the modality configs alone."""

    def __init__(self, pool: PolicyPool, listener: Listener, dialect: Dialect = "n1.5") -> None:
        self._pool = pool
        self._listener = listener
        self._dialect = dialect
        # By file descriptor, which is all that ZeroMQ says of a connection that ends, and then by the client's route.
        self._clients: dict[int, dict[tuple[bytes, ...], _Client]] = {}
        self._replies: set[asyncio.Task[None]] = set()
        self._is_killed = False

    async def serve(self, on_ready: Callable[[int], None]) -> None:
        host = self._listener.host
        with (
            zmq.asyncio.Context() as context,
            context.socket(zmq.ROUTER) as socket,
            socket.get_monitor_socket(zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED) as monitor,
        ):
            socket.linger = 200
            socket.maxmsgsize = MAX_MESSAGE_BYTES
            socket.ipv6 = ":" in host
            try:
                socket.bind(f"tcp://{f'[{host}]' if ':' in host else host}:{self._listener.port or '*'}")
            except zmq.ZMQError as error:
                raise self._listener.cannot_listen(error.strerror) from None
            on_ready(int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2]))
            try:
                await self._listen(socket, monitor)
            finally:
                socket.disable_monitor()
                for reply in self._replies:
                    reply.cancel()

    async def _listen(self, socket: zmq.asyncio.Socket, monitor: zmq.asyncio.Socket) -> None:
        poller = zmq.asyncio.Poller()
        poller.register(socket, zmq.POLLIN)
        poller.register(monitor, zmq.POLLIN)
        while not self._is_killed:
            ready = dict(await poller.poll(round(1000 * WAKE_S)))
            frames = await socket.recv_multipart(copy=False) if socket in ready else []
            await self._follow_connections(monitor)  # a connection's start is announced before its first request
            if frames:
                self._take_request(socket, frames)

    async def _follow_connections(self, monitor: zmq.asyncio.Socket) -> None:
        while await monitor.poll(0):
            event = parse_monitor_message(await monitor.recv_multipart())
            for client in self._clients.pop(int(event["value"]), {}).values():
                client.leave()
            if event["event"] == zmq.EVENT_ACCEPTED:
                self._clients[int(event["value"])] = {}

    def _take_request(self, socket: zmq.asyncio.Socket, frames: list[zmq.Frame]) -> None:
        clients = self._clients.get(int(frames[-1].get(zmq.SRCFD)))
        parts = [frame.bytes for frame in frames]
        if clients is None or b"" not in parts[:-1]:  # its client has left, or has no REQ socket
            return
        body = parts.index(b"") + 1
        route = tuple(parts[:body])
        client = clients.setdefault(route, _Client(self._pool))
        reply = asyncio.create_task(self._reply(socket, route, parts[body], client))
        self._replies.add(reply)
        reply.add_done_callback(self._replies.discard)

    async def _reply(
        self, socket: zmq.asyncio.Socket, route: tuple[bytes, ...], content: bytes, client: _Client
    ) -> None:
        try:
            reply = await self._answer(content, client)
        except Exception as error:  # a bad request must not stop the server
            reply = pack({"error": error_text(error)}, self._dialect)
        await socket.send_multipart([*route, reply])

    async def _answer(self, content: bytes, client: _Client) -> bytes:
        request, dialects = unpack(content)
        endpoint = request.get("endpoint", "get_action")
        data = request.get("data") or {}
        if not self._listener.accepts(request.get("api_token")):
            raise EpisodeError("Unauthorized: the API token is wrong or missing")
        if endpoint == "get_action":
            return pack(await _actions(data, client), "n1.7" if "n1.7" in dialects else "n1.6")
        if endpoint == "get_modality_config":
            return pack({kind: _modality_config(keys, self._dialect) for kind, keys in LIBERO.items()}, self._dialect)
        if endpoint == "reset":
            client.reset((data.get("options") or {}).get("seed", 0))
        elif endpoint == "kill":
            self._is_killed = True
        elif endpoint != "ping":
            raise EpisodeError(f"Unknown endpoint: {endpoint}")
        return pack({"status": "ok", "message": "Server is running", **self._pool.greeting}, self._dialect)


async def _actions(data: dict[str, Any], client: _Client) -> object:
    given = data.get("observation", data)
    is_nested = isinstance(given.get("state"), dict)
    flat = given | given.get("language", {})
    for kind in ("video", "state") if is_nested else ():
        flat |= {f"{kind}.{name}": values for name, values in given.get(kind, {}).items()}
    first_state = flat[LIBERO["state"][0]]
    is_batch = np.ndim(first_state) == 3  # rows, time and numbers
    count = len(first_state) if is_batch else 1
    if not 0 < count <= MAX_ENVS:
        raise EpisodeError(f"a batch has from 1 to {MAX_ENVS} rows, not {count}")
    answers = await client.act([_query(flat, row, count) for row in range(count)])
    if len({len(answer.actions) for answer in answers}) > 1:
        raise EpisodeError("the policy gave chunks of different lengths, which one batch cannot carry")
    actions = np.stack([answer.actions for answer in answers])
    if (size := actions.shape[-1]) != len(AXES):
        raise EpisodeError(f"GR00T's keys carry {len(AXES)} numbers, not {size}; serve the policy over openpi")
    actions[..., -1] = (1 - actions[..., -1]) / 2
    actions = actions[0] if given is data and not is_batch else actions
    chunk = {axis if is_nested else f"action.{axis}": actions[..., [n]] for n, axis in enumerate(AXES)}
    report = extension.report_fields(answers[0].report)
    return chunk | report if given is data else [chunk, report]


def _query(flat: dict[str, Any], row: int, count: int) -> Query:
    """Reads one of a request's `count` rows, with its latest pictures."""
    videos = [flat.get(key) for key in LIBERO["video"]]
    pictures = [None if video is None else video.reshape(count, -1, *video.shape[-3:])[row, -1] for video in videos]
    state = np.concatenate([np.reshape(flat[key], (count, -1))[row] for key in LIBERO["state"]])
    return Query.of(flat, pictures, state, np.reshape(flat[LANGUAGE], (count, -1))[row, 0])


def _modality_config(keys: list[str], dialect: Dialect) -> dict[str, object]:
    if dialect == "n1.5":
        return {"__ModalityConfig_class__": True, "as_json": json.dumps({"delta_indices": [0], "modality_keys": keys})}
    names = [key if key == LANGUAGE else key.partition(".")[2] for key in keys]
    marker = "__ModalityConfig__" if dialect == "n1.7" else "__ModalityConfig_class__"
    return {marker: True, "as_json": {"delta_indices": [0], "modality_keys": names}}
