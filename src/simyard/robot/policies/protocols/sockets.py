"""Request and reply over ZeroMQ or a WebSocket. A stopped run ends any wait within POLL_S."""

import atexit
import math
import os
import socket
import threading
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, ClassVar, Self, TypeVar
from urllib.parse import urlsplit

import zmq
from websockets.exceptions import ConnectionClosed, InvalidMessage, WebSocketException
from websockets.protocol import State
from websockets.sync.client import ClientConnection, connect

from simyard.errors import SimyardError
from simyard.robot.policies.protocols import extension
from simyard.robot.policies.protocols.addresses import WEBSOCKET_SCHEMES, ZMQ_SCHEMES, Hosts, Ports, addresses
from simyard.robot.policies.protocols.messages import MAX_MESSAGE_BYTES, unpack
from simyard.robot.policies.stopping import POLL_S, raise_if_stopped
from simyard.robot.specs.actions import EpisodeError

# The system accepts a connection, and ZeroMQ's own thread greets it, however busy the server's model is.
# So a server that takes longer than this to do so is down. Every other wait gets the client's `timeout_s`.
CONNECT_S = 3.0
CLOSE_S = 1.0

T = TypeVar("T")


class ServerRefused(EpisodeError):
    """The server is there, and answered with an error."""


def key_in(variable: str | None) -> str | None:
    """Reads the key that the option `api_key_env` names."""
    if variable and not os.environ.get(variable):
        raise SimyardError("the variable that api_key_env names is not set")
    return os.environ[variable] if variable else None


def checked_timeout(timeout_s: float) -> float:
    if not 0 < float(timeout_s) < math.inf:
        raise SimyardError(f"--timeout (the option timeout_s) is a number of seconds above 0, not {timeout_s}")
    return float(timeout_s)


def _wait(ready: Callable[[], T], timeout_s: float) -> T:
    deadline = time.monotonic() + timeout_s
    while not (result := ready()) and time.monotonic() < deadline:
        raise_if_stopped()
    return result


def _too_slow(where: str, timeout_s: float) -> EpisodeError:
    return EpisodeError(
        f"the policy server at {where} timed out: no answer in {timeout_s:g} s; "
        "to wait longer, raise --timeout (the policy's option timeout_s)"
    )


def _refusal(where: str, cause: object, key: str | None) -> EpisodeError:
    text = str(cause).replace(key, "[key]") if key else str(cause)
    if fault := extension.fault_in(text):
        return fault
    return ServerRefused(f"the policy server at {where} answered with an error: {text[-600:].strip()}")


def _dropped(where: str) -> EpisodeError:
    return EpisodeError(f"the policy server at {where} dropped the connection")


class Socket(ABC):
    """A connection to one of a policy's servers, which at first is the first."""

    schemes: ClassVar[dict[str, str]]
    usual_port: ClassVar[int]

    def __init__(self, host: Hosts, port: Ports, timeout_s: float, key: str | None = None) -> None:
        self.addresses = addresses(host, port, self.schemes, self.usual_port)
        self.address = self.addresses[0]
        self._timeout_s = checked_timeout(timeout_s)
        self._key = key
        self._closing = ExitStack()

    def copy_for(self, address: str) -> Self:
        return type(self)(address, None, self._timeout_s, self._key)

    @abstractmethod
    def close(self) -> None:
        """Hangs up. The socket can connect again."""


class ZmqClient(Socket):
    """The socket of GR00T's protocol. It connects on the first request."""

    schemes = ZMQ_SCHEMES
    usual_port = 5555
    _socket: zmq.Socket[bytes] | None = None

    def ask(self, content: bytes) -> Any:
        try:
            reply = self._exchange(content)
        except BaseException:
            self.close()  # a REQ socket that missed its reply cannot send again
            raise
        message = {"error": "ERROR"} if reply == b"ERROR" else unpack(reply)[0]
        if isinstance(message, dict) and "error" in message:
            raise _refusal(self.address, message["error"], self._key)
        return message

    def close(self) -> None:
        self._closing.close()
        self._socket = None

    def _connect(self) -> zmq.Socket[bytes]:
        requester: zmq.Socket[bytes] = self._closing.enter_context(zmq.Context.instance().socket(zmq.REQ))
        # IMMEDIATE keeps the socket unwritable until a server is there, which tells a dead one from a slow one.
        requester.setsockopt(zmq.IMMEDIATE, 1)
        requester.setsockopt(zmq.LINGER, 0)
        requester.setsockopt(zmq.MAXMSGSIZE, MAX_MESSAGE_BYTES)
        requester.setsockopt(zmq.IPV6, int("[" in self.address))
        # ZeroMQ hides a lost connection, so a dead server would use up the time-out, and a new one get half an episode.
        monitor = requester.get_monitor_socket(zmq.EVENT_DISCONNECTED, f"inproc://hang-ups-{uuid.uuid4()}")
        self._hang_ups = self._closing.enter_context(monitor)
        self._closing.callback(requester.disable_monitor)
        requester.connect(self.address)
        return requester

    def _exchange(self, content: bytes) -> bytes:
        requester = self._socket = self._socket or self._connect()
        if self._hang_ups.poll(0):
            raise _dropped(self.address)
        poll_ms = int(POLL_S * 1000)
        if not _wait(lambda: requester.poll(poll_ms, zmq.POLLOUT), min(CONNECT_S, self._timeout_s)):
            raise EpisodeError(f"cannot reach a policy server at {self.address}; start one, or check the host and port")
        requester.send(content)
        if not _wait(lambda: requester.poll(poll_ms) or self._hang_ups.poll(0), self._timeout_s):
            raise _too_slow(self.address, self._timeout_s)
        if not requester.poll(0):
            raise _dropped(self.address)
        return requester.recv()


class WebSocketClient(Socket):
    """The socket of openpi's and vla-eval's protocols."""

    schemes = WEBSOCKET_SCHEMES
    usual_port = 8000
    _line: socket.socket | None = None  # a second handle on the connection, by which a wait is cut short
    _connection: ClientConnection | None = None

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    @property
    def is_alive(self) -> bool:
        """True if neither side has hung up."""
        return self._connection is not None and self._connection.state is State.OPEN

    def open(self, hello: bytes | None = None) -> Any:
        """Returns the metadata that the server starts with, or that it answers `hello` with."""
        self.close()
        with self._closed_on_failure():
            try:
                self._connection = self._connect()
            except (OSError, ValueError, WebSocketException) as error:
                raise EpisodeError(f"cannot reach a policy server at {self.address}: {error}") from None
        atexit.register(self.close)  # so that the server gets a close frame from a script that never closes
        return self.ask(hello)

    def ask(self, content: bytes | None) -> Any:
        if content:
            self.send(content)
        with self._closed_on_failure():
            reply = _wait(self._receive, self._timeout_s)
            if not reply:
                raise _too_slow(self.address, self._timeout_s)
            if isinstance(reply, str):
                raise _refusal(self.address, reply, self._key)
            return unpack(reply)[0]

    def send(self, content: bytes) -> None:
        connection = self._connection
        assert connection
        with self._closed_on_failure():
            self._in_time(lambda: connection.send(content), self._timeout_s)

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.close()  # a late reply must not be taken for the answer to the next request
            if isinstance(error, WebSocketException | OSError):
                raise _dropped(self.address) from None
            raise

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closing.close()
        self._connection = None

    def _connect(self) -> ClientConnection:
        """Connects, and tries again if a server that was busy for long let its own limit for the handshake pass."""
        deadline = time.monotonic() + self._timeout_s
        while True:
            began = time.monotonic()
            try:
                return self._shake_hands(deadline - began)
            except (ConnectionClosed, ConnectionResetError, InvalidMessage):
                if time.monotonic() - began < CONNECT_S:
                    raise
                self.close()

    def _shake_hands(self, timeout_s: float) -> ClientConnection:
        url = urlsplit(self.address)
        line = socket.create_connection((url.hostname, url.port or 0), min(CONNECT_S, self._timeout_s))
        line.settimeout(None)
        self._line = self._closing.enter_context(line.dup())

        def shake_hands() -> ClientConnection:
            opening = connect(
                self.address,
                sock=line,
                additional_headers={"Authorization": f"Api-Key {self._key}"} if self._key else None,
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                proxy=None,
                open_timeout=None,
                close_timeout=CLOSE_S,
                ping_interval=None,  # openpi's server answers no ping while it infers
            )
            return self._closing.enter_context(opening)

        return self._in_time(shake_hands, timeout_s)

    def _in_time(self, call: Callable[[], T], timeout_s: float) -> T:
        """Makes a call that blocks for as long as the server reads nothing."""
        assert self._line
        result = futures.Future[T]()

        def work() -> None:
            try:
                result.set_result(call())
            except Exception as error:
                result.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        try:
            if not _wait(lambda: futures.wait([result], POLL_S).done, timeout_s):
                raise _too_slow(self.address, self._timeout_s)
        finally:
            if not result.done():
                with suppress(OSError):
                    self._line.shutdown(socket.SHUT_RDWR)
                futures.wait([result], CLOSE_S)
        return result.result()

    def _receive(self) -> bytes | str | None:
        assert self._connection
        try:
            return self._connection.recv(POLL_S)
        except TimeoutError:
            return None
