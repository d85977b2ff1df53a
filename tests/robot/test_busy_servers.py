"""Every client waits for a busy server for as long as its `timeout_s` says, from the greeting on."""

import asyncio
import contextlib
import itertools
import socket
import threading
import time

import numpy as np
import pytest
from openpi_client import msgpack_numpy
from support.robot import FakeGr00t, of_type, run_robot
from vla_eval.protocol.messages import Message, MessageType, make_hello_payload, pack_message, unpack_message
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve as serve_in_threads

from simyard.robot import EpisodeError
from simyard.robot.interfaces.checkpoint_identity import checkpoint_before_loading
from simyard.robot.policies import load_policy
from simyard.robot.policies.protocols import sockets
from simyard.robot.policies.stopping import Stopped, call_until

MOCK = {"mock_environment": True, "task": 0, "max_steps": 6}
CONNECT_S, BUSY_S = 0.2, 1.0


@pytest.fixture(autouse=True)
def _short_patience_for_a_dead_server(monkeypatch):
    monkeypatch.setattr(sockets, "CONNECT_S", CONNECT_S)


async def _openpi(connection, infer):
    await connection.send(msgpack_numpy.packb({"checkpoint": "pi05/1000"}))
    async for _ in connection:
        infer()
        await connection.send(msgpack_numpy.packb({"actions": np.zeros((10, 7))}))


async def _vla_eval(connection, infer):
    async for content in connection:
        if (kind := unpack_message(content).type) is MessageType.HELLO:
            await connection.send(pack_message(Message(kind, make_hello_payload())))
        elif kind is MessageType.OBSERVATION:
            infer()
            await connection.send(pack_message(Message(MessageType.ACTION, {"actions": np.zeros(7)})))


@contextlib.contextmanager
def _busy(converse):
    """A stand-in that, like openpi's server, can do nothing else while it infers. Another client keeps asking it."""
    waits, done = itertools.chain([BUSY_S], itertools.repeat(0.01)), threading.Event()
    listener = socket.create_server(("127.0.0.1", 0))

    def infer():
        time.sleep(next(waits))

    async def client(connection):
        with contextlib.suppress(ConnectionClosed):
            await converse(connection, infer)

    async def main():
        async with serve(client, sock=listener, compression=None, max_size=None):
            while not done.is_set():
                infer()
                await asyncio.sleep(0.02)

    address = {"host": "127.0.0.1", "port": listener.getsockname()[1]}
    (thread := threading.Thread(target=asyncio.run, args=(main(),))).start()
    try:
        yield address
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize(("policy", "converse"), [("openpi", _openpi), ("vla-eval", _vla_eval)])
def test_a_server_that_is_busy_with_another_client_is_waited_for(policy, converse):
    with _busy(converse) as address:
        _, events = run_robot(policy=policy, policy_options=address | {"timeout_s": 600}, episodes=2, **MOCK)
    assert [(end["outcome"], end["step"]) for end in of_type(events, "end")] == [("failure", 6)] * 2


def test_an_evaluation_learns_the_checkpoint_of_a_busy_server():
    with _busy(_openpi) as address:
        assert checkpoint_before_loading("openpi", address).startswith("pi05/1000")


def test_a_busy_groot_server_is_waited_for_and_a_greeting_does_not_reset_it():
    class Busy(FakeGr00t):
        def run(self):
            time.sleep(BUSY_S)
            super().run()

    with Busy("n1.6") as server:
        assert checkpoint_before_loading("groot", {"port": server.port}) is None
    assert [request["endpoint"] for request in server.requests] == ["ping", "get_modality_config"]


def test_a_handshake_that_a_busy_server_gives_up_on_is_made_again():
    def wake_too_late():
        with listener.accept()[0]:
            time.sleep(BUSY_S)
        server.serve_forever()

    def greet(connection):
        connection.send(msgpack_numpy.packb({"checkpoint": "pi05/1000"}))

    listener = socket.create_server(("127.0.0.1", 0))
    with serve_in_threads(greet, sock=listener) as server:
        threading.Thread(target=wake_too_late, daemon=True).start()
        address = {"host": "127.0.0.1", "port": listener.getsockname()[1]}
        assert checkpoint_before_loading("openpi", address).startswith("pi05/1000")


@pytest.mark.parametrize("policy", ["openpi", "vla-eval"])
def test_a_wait_for_a_greeting_can_be_stopped_and_its_time_out_names_the_flag(policy):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = {"host": "127.0.0.1", "port": silent.getsockname()[1]}
        with pytest.raises(EpisodeError, match=r"no answer in 0\.3 s; to wait longer, raise --timeout"):
            load_policy(policy, address | {"timeout_s": 0.3}).identify()
        (stop := threading.Event()).set()
        with pytest.raises(Stopped):
            call_until(stop, load_policy(policy, address | {"timeout_s": 3600}).identify)


def test_a_groot_time_out_names_the_flag():
    with FakeGr00t() as server:
        server.answers = [None]
        _, events = run_robot(policy="groot", policy_options={"port": server.port, "timeout_s": 1}, **MOCK)
    assert "raise --timeout" in of_type(events, "end")[0]["message"]
