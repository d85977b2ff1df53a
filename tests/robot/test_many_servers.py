"""One agent on several servers, and many episodes on one."""

import contextlib
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from openpi_client import msgpack_numpy
from support.evals import eval_file, trials_in
from support.robot import AXES, FakeGr00t, of_type, run_robot, served
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from simyard import evaluate, robot
from simyard.cli.robot.run_options import RunOptions
from simyard.errors import AgentFault, SimyardError
from simyard.evals.plan import read_plan
from simyard.robot import Observation
from simyard.robot.dataset.replaying.player import replay
from simyard.robot.policies import load_policy
from simyard.robot.policies.gathering import Gatherer
from simyard.robot.policies.groot.data_configs import LANGUAGE, LIBERO
from simyard.robot.policies.protocols.messages import pack
from simyard.robot.policies.protocols.sockets import ZmqClient
from simyard.robot.replay import differences
from simyard.robot.serving.messages import PolicyRecipe
from simyard.robot.serving.policy_host import PolicyHost
from simyard.robot.specs.observations import from_state_vector
from simyard.runs import open_run
from simyard.worlds import server_roster

MOCK = {"mock_environment": True, "task": "0,1", "episodes": 3, "max_steps": 15, "image_size": 32}


def _move(picture, calls):
    """Depends on the picture and on the episode's calls so far, so that a mix-up or a lost state would show."""
    return np.random.default_rng([int(picture.std() * 1e6), calls]).uniform(-1, 1, (5, 7))


class StatefulServer:
    """A stand-in for openpi's or vla-eval's server. It keeps one episode's state, which a new connection resets."""

    def __init__(self, checkpoint="run/1000", dies_at=None, protocol="openpi", answer=_move):
        self.checkpoint, self.requests, self.is_down = checkpoint, 0, False
        self._dies_at, self._protocol, self._answer = dies_at, protocol, answer
        self._server = serve(self._converse, "127.0.0.1", 0, compression=None, process_request=self._screen)
        self.port = self._server.socket.getsockname()[1]
        self.address = f"ws://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def _screen(self, connection, request):
        return connection.respond(503, "down") if self.is_down else None

    def _converse(self, connection):
        self._calls = 0
        if self._protocol == "openpi":
            connection.send(msgpack_numpy.packb({"checkpoint": self.checkpoint}))
        with contextlib.suppress(ConnectionClosed):
            for content in connection:
                reply = self._reply(msgpack_numpy.unpackb(content))
                if self.requests == self._dies_at:
                    self.is_down = True
                    return
                if reply:
                    connection.send(pack(reply, self._protocol))

    def _reply(self, request):
        if self._protocol == "openpi":
            return {"actions": self._actions(request["observation/image"])}
        if request["type"] == "hello":
            return {"type": "hello", "payload": {"protocol_version": 1, "model_server": "Stateful"}}
        if request["type"] != "observation":  # an episode starts or ends
            self._calls = 0
            return None
        picture = np.frombuffer(request["payload"]["images"]["agentview"]["data"], np.uint8)
        return {"type": "action", "payload": {"actions": self._actions(picture * np.arange(len(picture)))[0]}}

    def _actions(self, picture):
        self._calls += 1
        self.requests += 1
        return self._answer(picture, self._calls)


class BatchingGr00t(FakeGr00t):
    """Answers each row of a batch by its own picture, as GR00T's servers do."""

    def __init__(self, release="n1.6", nested=False, dies_at=None):
        super().__init__(release, nested)
        self.sizes, self._dies_at = [], dies_at

    def run(self):
        super().run()
        self._socket.close(0)

    def _answer(self, request):
        given = request.get("data", {})
        given = given.get("observation", given)
        if request["endpoint"] != "get_action" or (self.nested and "video" not in given):
            return super()._answer(request)
        video = given["video"]["image"] if self.nested else given["video.image"]
        rows = video.reshape(-1, *video.shape[-3:])
        assert len(given["language"][LANGUAGE] if self.nested else given[LANGUAGE]) == len(rows)
        self.sizes.append(len(rows))
        if len(self.sizes) == self._dies_at:
            self._done.set()
            return None
        time.sleep(0.02)
        actions = np.stack([_move(row.argmin(axis=0), 0) for row in rows])
        actions = actions if video.ndim == 5 else actions[0]
        chunk = {axis if self.nested else f"action.{axis}": actions[..., [n]] for n, axis in enumerate(AXES)}
        return chunk if self.release == "n1.5" else [chunk, {}]


@pytest.fixture
def start():
    with contextlib.ExitStack() as servers:

        def start(protocol="openpi", **settings):
            if protocol == "groot":
                return servers.enter_context(BatchingGr00t(**settings))
            return servers.enter_context(contextlib.closing(StatefulServer(protocol=protocol, **settings)))

        yield start


def _options(*servers):
    return {"host": "127.0.0.1", "port": [server.port for server in servers]}


def _run(policy, *servers, **settings):
    return run_robot(policy=policy, policy_options=_options(*servers), **MOCK | settings)


def _results(events):
    """What happened in each episode that was not stopped."""
    kept = ("type", "task", "init_state", "step", "state", "actions", "outcome", "cause")
    stopped = {end["episode"] for end in of_type(events, "end") if end["outcome"] == "stopped"}
    return [[event.get(key) for key in kept] for event in events if event["episode"] not in stopped]


@pytest.mark.parametrize("protocol", ["openpi", "vla-eval", "groot"])
def test_a_server_that_dies_in_an_episode_loses_none(start, protocol):
    alone, expected = _run(protocol, start(protocol))
    servers = [start(protocol, dies_at=2), start(protocol), start(protocol)]
    summary, events = _run(protocol, *servers, checkpoint_label="mine")
    assert _results(events) == _results(expected) and summary.outcome == alone.outcome
    assert (summary.outcome["episodes"], summary.outcome["errors"]) == (6, 0)
    [lost] = [end for end in of_type(events, "end") if end["outcome"] == "stopped"]
    assert lost["step"] > 0 and lost["server"].endswith(f":{servers[0].port}") and "dropped" in lost["message"]
    assert len({end["server"] for end in of_type(events, "end")}) == 3
    assert [lost["server"] in warning for warning in summary.warnings] == [True]
    assert not list(differences(open_run(summary.run_dir)))


def test_so_does_a_run_that_plays_one_episode_at_a_time(start):
    summary, events = _run("openpi", start(dies_at=2), start(), latency="measured", task=0, episodes=2)
    assert [end["outcome"] == "stopped" for end in of_type(events, "end")] == [True, False, False]
    assert summary.outcome["errors"] == 0


def test_an_episode_that_a_lost_server_cut_short_is_no_demonstration(start):
    summary, _ = _run("openpi", start(dies_at=2), start(), latency="measured", task=0, episodes=2)
    result = replay(summary.run_dir)
    assert result.episodes == 2 and list(result.skipped) == ["episode 0"]
    assert result.skipped["episode 0"].startswith("it was cut short: ")


def test_the_order_of_an_agents_servers_is_no_part_of_its_trials(start):
    def key(*servers):
        agents = {"a": {"policy": "openpi", "policy_options": _options(*servers)}}
        return read_plan(Path(eval_file(agents=agents, tasks=[{"suite": "libero_goal", "tasks": [0]}]))).trials[0].key

    first, second, third = start(), start(), start()
    assert key(first, second) == key(second, first) != key(first, third)


def test_a_policys_own_fault_gets_no_second_chance(start):
    servers = [start(answer=lambda picture, calls: np.full((5, 7), np.nan)) for _ in range(2)]
    summary, events = _run("openpi", *servers)
    assert [end["cause"] for end in of_type(events, "end")] == ["invalid_action"] * 6 and not summary.warnings


def test_a_run_ends_when_its_last_server_does(start):
    summary, _ = _run("openpi", start(dies_at=2), start(dies_at=2))
    assert summary.status == "error" and "3 errors in a row" in summary.message
    assert "was left for another server to try" in summary.warnings[0]


def test_a_run_begins_without_a_server_that_is_down_but_not_without_all(start):
    down, up = start(), start()
    down.is_down = True
    summary, events = _run("openpi", down, up)
    assert {end["server"] for end in of_type(events, "end")} == {up.address}
    assert summary.warnings[0].startswith(f"the run began without {down.address}: cannot reach")
    up.is_down = True
    with pytest.raises(SimyardError, match="none of the 2 servers answers"):
        _run("openpi", down, up)


def test_servers_with_different_checkpoints_are_refused_whatever_the_label(start):
    servers = [start(), start(checkpoint="run/2000")]
    with pytest.raises(SimyardError, match=f"{servers[1].address} has the checkpoint run/2000 .*not run/1000"):
        _run("openpi", *servers, checkpoint_label="mine")
    with pytest.raises(SimyardError, match="must hold the same policy"):
        evaluate(
            eval_file(agents={"a": {"policy": "openpi", "policy_options": _options(*servers)}}, tasks=["libero_goal"])
        )


def test_a_server_whose_checkpoint_changes_plays_no_more(start):
    def swap(picture, calls):
        swapped.checkpoint = "run/2000"
        return _move(picture, calls)

    swapped = start(answer=swap)
    summary, _ = _run("openpi", swapped, start())
    assert swapped.requests == 3 and summary.outcome["episodes"] == 6
    assert "now has the checkpoint run/2000" in summary.warnings[0]


def test_servers_that_name_no_weights_draw_a_warning(start):
    summary, _ = _run("openpi", start(checkpoint=None), start(checkpoint=None), max_steps=1)
    assert "--checkpoint-label" in summary.warnings[0]


def test_ctrl_c_keeps_every_episode_that_began(start):
    def interrupt(*_):
        raise KeyboardInterrupt

    config = robot.RobotConfig(policy="openpi", policy_options=_options(start(), start()), **MOCK)
    summary = robot.run(config, on_episode=interrupt)
    events = list(open_run(summary.run_dir).events())
    assert summary.status == "interrupted" and len(of_type(events, "start")) == len(of_type(events, "end")) >= 2


@pytest.mark.parametrize(("release", "nested"), [("n1.5", False), ("n1.6", True), ("n1.7", False)])
def test_gr00t_is_asked_in_batches_and_each_episode_gets_its_own_row(start, release, nested):
    server = start("groot", release=release, nested=nested)
    expected = _run("groot", server, task=0)[1]
    assert set(server.sizes) == {1}
    assert _results(_run("groot", server, task=0, envs=3, batch_size=2)[1]) == _results(expected)
    assert max(server.sizes) == 2


def test_an_evaluation_loses_no_trial_with_a_server_and_each_agent_has_its_own_conventions(start):
    servers = [start(dies_at=2), start()]
    agent = {"policy": "openpi", "policy_options": _options(*servers)}
    agents = {"plain": agent, "turned": agent | {"conventions": {"action_scale": -1}}}
    settings = {"mock_environment": True, "max_steps": 15, "image_size": 32, "conventions": {"gripper": "inverted"}}
    file = eval_file(agents=agents, tasks=[{"suite": "libero_spatial", "tasks": [0], "seeds": 2, "settings": settings}])
    result = evaluate(file, output_dir="out")
    assert (result["trials"], result["errors"]) == (4, 0)
    assert [servers[0].address in warning for warning in result["warnings"]].count(True) == 1
    expected = Counter()
    for conventions in ({"gripper": "inverted"}, {"gripper": "inverted", "action_scale": -1}):
        events = _run("openpi", servers[1], task=0, episodes=2, conventions=conventions)[1]
        expected.update(steps["state"] for steps in of_type(events, "steps"))
    assert Counter(trial["end"] for trial in trials_in("out")) == expected and len(expected) == 4


@pytest.mark.parametrize(
    ("agent", "complaint"),
    [
        ({"policy": "mock", "conventions": {"griper": "inverted"}}, "gripper"),
        ({"baseline": "random", "conventions": {"gripper": "inverted"}}, "needs a `policy`"),
    ],
)
def test_an_agents_wrong_conventions_are_refused(agent, complaint):
    with pytest.raises(SimyardError, match=complaint):
        evaluate(eval_file(agents={"a": agent}, tasks=["libero_goal"]), dry_run=True)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({"port": ["1"]}, ["localhost:1"]),
        ({"port": ["1", "2, 3", "1"]}, ["localhost:1", "localhost:2", "localhost:3"]),
        ({"host": ["a:1, b,", "c"], "port": ["2"]}, ["a:1", "b:2", "c:2"]),
        ({"host": ["a,b"], "port": ["1,2"]}, ["a:1", "a:2", "b:1", "b:2"]),
    ],
)
def test_flags_name_each_host_at_each_port(flags, expected):
    client = load_policy("openpi", RunOptions(**flags).overrides()["policy_options"])
    assert [address.removeprefix("ws://") for address in client.addresses] == expected


@pytest.mark.parametrize("options", [{"host": []}, {"host": "a,,b"}, {"port": [1, "x"]}, {"port": list(range(1, 999))}])
def test_a_bad_list_of_servers_is_refused(options):
    with pytest.raises(SimyardError, match="server"):
        load_policy("openpi", options)


def test_a_failed_server_rests_for_longer_each_time_and_others_take_no_more_than_their_share(monkeypatch):
    clock = {"now": 0}
    monkeypatch.setattr(server_roster, "time", type("Clock", (), {"monotonic": lambda: clock["now"]}))
    roster = server_roster.ServerRoster(["a", "b"], 2)
    assert [roster.take(()) for _ in range(3)] == ["a", "b", None]
    for rest_s in (30, 60):
        roster.give_back("a", has_failed=True)
        clock["now"] += rest_s - 1
        assert roster.take(()) is None
        clock["now"] += 1
        assert roster.take(()) == "a"
    roster.give_back("a", has_failed=True)
    assert roster.take(["b"]) == "a"


def test_a_batch_that_fails_fails_for_all_in_it_and_for_no_other():
    def send(numbers):
        if 0 in numbers:
            failed.extend(numbers)
            raise ValueError
        return [-number for number in numbers]

    failed, gatherer = [], Gatherer(3)
    with ThreadPoolExecutor(8) as threads:
        replies = [threads.submit(gatherer.ask, number, send) for number in range(200)]
    assert [number for number, reply in enumerate(replies) if reply.exception()] == sorted(failed)
    assert all(reply.exception() or reply.result() == -number for number, reply in enumerate(replies))


def test_serve_refuses_to_share_a_policy_that_takes_no_batches():
    with pytest.raises(SimyardError, match="takes no batches, so leave out --batch-size"):
        PolicyHost(PolicyRecipe("mock", {}, batch_size=4))


ECHOES = """
import os, time
from simyard.robot import BatchPolicy

class Echoes(BatchPolicy):
    uses_images = False

    def act_batch(self, observations):
        time.sleep(0.1)
        if any(seen.instruction == "raise" for seen in observations):
            raise ValueError("no luck")
        size = len(observations)
        return [[[seen.sensors["robot0_eef_pos"][0], seen.seed, size, os.getpid(), 0, 0, -1]] for seen in observations]
"""


def test_serve_answers_clients_and_a_batchs_rows_from_one_copy():
    def ask(number):
        with contextlib.closing(load_policy("groot", {"host": "127.0.0.1", "port": port})) as client:
            client.begin_episode(10 + number)
            together.wait()
            sensors = from_state_vector(np.full(8, number / 10))
            try:
                return client.act(Observation(sensors, "go" if number else "raise"))[0]
            except AgentFault as fault:
                return str(fault)

    Path("echoes.py").write_text(ECHOES)
    together = threading.Barrier(4)
    with served("--policy", "echoes.py:Echoes", "--protocol", "groot", "--batch-size", "4") as port:
        with ThreadPoolExecutor(4) as threads:
            fault, *rows = threads.map(ask, range(4))
        batch = {key: np.arange(6.0).reshape(6, 1, 1) for key in LIBERO["state"][:6]}
        batch |= {LIBERO["state"][6]: np.zeros((6, 1, 2)), LANGUAGE: ["go"] * 6}
        with contextlib.closing(ZmqClient("127.0.0.1", port, 30)) as foreign:
            chunk, _ = foreign.ask(pack({"endpoint": "get_action", "data": {"observation": batch}}, "n1.6"))
    assert "no luck" in fault and [list(row[:2]) for row in rows] == [[0.1, 11], [0.2, 12], [0.3, 13]]
    assert chunk["action.x"].ravel().tolist() == chunk["action.y"].ravel().tolist() == list(range(6))
    assert 1 < chunk["action.z"].max() <= 4
    assert len({*chunk["action.roll"].ravel(), *(row[3] for row in rows)}) == 1
