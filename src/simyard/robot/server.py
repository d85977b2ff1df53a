"""Offers a policy to other programs, over GR00T's protocol or openpi's."""

import asyncio
import hmac
import http
import ipaddress
import json
import os
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
import zmq
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from simyard.errors import AgentFault, SimyardError, did_you_mean
from simyard.robot import observations
from simyard.robot.actions import EpisodeError, checked_actions, crashes_as_faults
from simyard.robot.checkpoints import files_hash
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import Observation, RobotPolicy
from simyard.robot.policies.data_configs import AXES, LANGUAGE, LIBERO
from simyard.robot.protocols import extension
from simyard.robot.protocols.messages import MAX_MESSAGE_BYTES, Dialect, pack, unpack

# Python does not notice a signal that comes just as a wait begins until the wait ends, so none is endless.
WAKE_S = 0.2
PROTOCOLS: dict[str, Dialect] = {
    "openpi": "openpi",
    "groot": "n1.5",
    "groot-n1.5": "n1.5",
    "groot-n1.6": "n1.6",
    "groot-n1.7": "n1.7",
}


def serve_policy(
    name: str,
    options: Mapping[str, object],
    protocol: str,
    address: tuple[str, int],
    api_key_env: str | None,
    assets: str | None,
    on_ready: Callable[[RobotPolicy, str, int], None],
) -> None:
    """Loads the policy and serves it until Ctrl+C. `on_ready` gets it, the protocol's name and the port."""
    if (protocol := protocol.strip().lower().replace("gr00t", "groot")) not in PROTOCOLS:
        raise SimyardError(f"unknown protocol {protocol!r}; {did_you_mean(protocol, PROTOCOLS)}")
    if api_key_env and not os.environ.get(api_key_env):
        raise SimyardError("the variable that --api-key-env names is not set")
    host, port = address
    with closing(load_policy(name, options)) as policy, suppress(KeyboardInterrupt):
        # Without files to hash, the server asks the policy for its checkpoint after each reset.
        server = PolicyServer(policy, host, os.environ.get(api_key_env or ""), assets, files_hash(options))
        if protocol == "openpi":
            asyncio.run(server.serve_openpi(port, lambda port: on_ready(policy, protocol, port)))
        else:
            server.serve_groot(port, lambda port: on_ready(policy, protocol, port), PROTOCOLS[protocol])


class PolicyServer:
    """Runs one episode at a time: a policy may remember what it was doing."""

    def __init__(
        self,
        policy: RobotPolicy,
        host: str,
        key: str | None = None,
        assets: str | Path | None = None,
        checkpoint_id: str | None = None,
    ) -> None:
        self._seed, self._calls = 0, 0
        self._host = "127.0.0.1" if host == "localhost" else host
        try:
            is_loopback = ipaddress.ip_address(self._host).is_loopback
        except ValueError:
            raise SimyardError(f"--host is the IP address to listen on, such as 127.0.0.1, not {host!r}") from None
        if not is_loopback and not key:
            raise SimyardError("beyond loopback the server needs a key: name its variable with --api-key-env")
        self._policy, self._key, self._scenes = policy, key, extension.Scenes(assets)
        self._checkpoint_id = checkpoint_id

    async def serve_openpi(self, port: int, on_ready: Callable[[int], None]) -> None:
        try:
            # A browser's request carries an Origin, and no page should be able to drive the policy.
            server = await serve(
                self._converse,
                self._host,
                port,
                origins=[None],
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                process_request=self._screen,
                ping_interval=None,
            )
        except OSError as error:
            raise SimyardError(f"cannot listen on {self._host}, port {port}: {error.strerror}") from None
        on_ready(next(iter(server.sockets)).getsockname()[1])
        async with server:
            while True:
                await asyncio.sleep(WAKE_S)

    def serve_groot(self, port: int, on_ready: Callable[[int], None], dialect: Dialect = "n1.5") -> None:
        """Actions go back in the format that they were asked in. `dialect` is for the modality configs alone."""
        with zmq.Context() as context, context.socket(zmq.REP) as socket:
            socket.linger, socket.maxmsgsize, socket.ipv6 = 200, MAX_MESSAGE_BYTES, ":" in self._host
            try:
                socket.bind(f"tcp://{f'[{self._host}]' if ':' in self._host else self._host}:{port or '*'}")
            except zmq.ZMQError as error:
                raise SimyardError(f"cannot listen on {self._host}, port {port}: {error.strerror}") from None
            on_ready(int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2]))
            self._is_killed = False
            while not self._is_killed:
                if not socket.poll(round(1000 * WAKE_S)):
                    continue
                content, *_ = socket.recv_multipart()
                try:
                    reply = self._answer_groot(content, dialect)
                except Exception as error:  # a bad request must not stop the server
                    reply = pack({"error": _cause(error)}, dialect)
                socket.send(reply)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/healthz":
            return connection.respond(http.HTTPStatus.OK, "OK\n")
        if not self._accepts(request.headers.get("Authorization", "").removeprefix("Api-Key ")):
            return connection.respond(http.HTTPStatus.UNAUTHORIZED, "the API key is wrong or missing\n")
        return None

    def _accepts(self, key: object) -> bool:
        return not self._key or hmac.compare_digest(str(key).encode(), self._key.encode())

    async def _converse(self, connection: ServerConnection) -> None:
        try:
            self._reset(0)
            await connection.send(pack(self._introduction(), "openpi"))
            while True:
                request, _ = unpack(await connection.recv(decode=False))
                if (seed := extension.seed_in(request)) is not None:
                    self._reset(seed)
                pictures = [request.get(f"observation/{name}") for name in ("image", "wrist_image")]
                rows = self._act(request, pictures, request["observation/state"], request["prompt"])
                await connection.send(pack({"actions": rows, **extension.report_fields(self._policy.report)}, "openpi"))
        except ConnectionClosed:
            return
        except Exception as error:  # in this protocol, a text frame is an error
            with suppress(ConnectionClosed):
                await connection.send(_cause(error))

    def _answer_groot(self, content: bytes, dialect: Dialect) -> bytes:
        request, dialects = unpack(content)
        endpoint, data = request.get("endpoint", "get_action"), request.get("data") or {}
        if not self._accepts(request.get("api_token")):
            raise EpisodeError("Unauthorized: the API token is wrong or missing")
        if endpoint == "get_action":
            return pack(self._groot_action(data), "n1.7" if "n1.7" in dialects else "n1.6")
        if endpoint == "get_modality_config":
            return pack({kind: _modality_config(keys, dialect) for kind, keys in LIBERO.items()}, dialect)
        if endpoint == "reset":
            self._reset((data.get("options") or {}).get("seed", 0))
        elif endpoint not in ("ping", "kill"):
            raise EpisodeError(f"Unknown endpoint: {endpoint}")
        self._is_killed = endpoint == "kill"
        return pack({"status": "ok", "message": "Server is running", **self._introduction()}, dialect)

    def _groot_action(self, data: dict[str, Any]) -> object:
        given = data.get("observation", data)
        is_nested = isinstance(given.get("state"), dict)
        flat = given | given.get("language", {})
        for kind in ("video", "state") if is_nested else ():
            flat |= {f"{kind}.{name}": values for name, values in given.get(kind, {}).items()}
        videos = [flat.get(key) for key in LIBERO["video"]]
        pictures = [None if video is None else video.reshape(-1, *video.shape[-3:])[-1] for video in videos]
        state = np.concatenate([np.ravel(flat[key]) for key in LIBERO["state"]])
        rows = self._act(flat, pictures, state, np.ravel(flat[LANGUAGE])[0])
        rows[:, 6] = (1 - rows[:, 6]) / 2
        chunk = {axis if is_nested else f"action.{axis}": rows[:, [n]] for n, axis in enumerate(AXES)}
        report = extension.report_fields(self._policy.report)
        return chunk | report if given is data else [{key: part[None] for key, part in chunk.items()}, report]

    def _act(self, request: object, pictures: list[Any], state: Any, instruction: object) -> np.ndarray:
        cameras = zip((observations.FRONT_NAMES, observations.WRIST_NAMES), pictures, strict=True)
        sensors = {name: picture for names, picture in cameras if picture is not None for name in names[:2]}
        if np.shape(state) != (8,):
            raise EpisodeError(f"the state should be 8 numbers, and has the shape {np.shape(state)}")
        scene = self._scenes.state_in(request) if self._policy.privileged else None
        sensors |= observations.from_state_vector(np.asarray(state, np.float64))
        observation = Observation(sensors, str(instruction), scene, seed=self._seed, step=self._calls)
        self._calls += 1
        with crashes_as_faults():
            return np.array(checked_actions(self._policy.act(observation)))

    def _reset(self, seed: object) -> None:
        if not isinstance(seed, int) or not 0 <= seed < 2**32:
            raise EpisodeError(f"a seed is a whole number from 0 to 2**32 - 1, not {seed!r:.50}")
        has_acted, self._seed, self._calls = self._calls > 0, seed, 0
        with crashes_as_faults():
            if has_acted:  # neither protocol says when an episode ends
                self._policy.end_episode()
            self._policy.begin_episode(seed)

    def _introduction(self) -> dict[str, object]:
        return extension.introduction(self._policy, self._checkpoint_id or self._policy.checkpoint_id)


def _cause(error: Exception) -> str:
    if isinstance(error, AgentFault):
        return extension.fault_text(error)
    if isinstance(error, KeyError):
        return f"the request has no {error}"
    return str(error) if isinstance(error, SimyardError) else f"{type(error).__name__}: {error}"


def _modality_config(keys: list[str], dialect: Dialect) -> dict[str, object]:
    if dialect == "n1.5":
        return {"__ModalityConfig_class__": True, "as_json": json.dumps({"delta_indices": [0], "modality_keys": keys})}
    names = [key if key == LANGUAGE else key.partition(".")[2] for key in keys]
    marker = "__ModalityConfig__" if dialect == "n1.7" else "__ModalityConfig_class__"
    return {marker: True, "as_json": {"delta_indices": [0], "modality_keys": names}}
