"""`simyard robot serve` with several clients, and what it says of its policy."""

import contextlib
import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from openpi_client.websocket_client_policy import WebsocketClientPolicy
from support.command_line import SIMYARD, first, simyard_json
from support.evals import eval_file, trials_in
from support.robot import of_type, run_robot, served

from simyard.errors import AgentFault
from simyard.robot import EpisodeError, Observation
from simyard.robot.interfaces.checkpoint_identity import checkpoint_before_loading
from simyard.robot.policies import load_policy
from simyard.robot.specs.observations import from_state_vector, grey_pictures
from simyard.runs import open_run

PROTOCOLS = pytest.mark.parametrize("protocol", ["openpi", "groot"])
MOCK = {"mock_environment": True, "task": 0}
SENSORS = from_state_vector(np.zeros(8)) | grey_pictures(16)
# It keeps state wherever a policy can: in itself, in its class and in NumPy's own generator.
REMEMBERS = """
import os, pathlib, time
import numpy as np
from simyard.robot import RobotPolicy

class Remembers(RobotPolicy):
    uses_images = False
    seeds = []

    def begin_episode(self, seed):
        np.random.seed(seed)
        self.calls = 0
        Remembers.seeds.append(seed)

    def act(self, observation):
        if observation.instruction == "hang":
            pathlib.Path("hanging").touch()
            time.sleep(600)
        if observation.instruction == "abort":
            os._exit(3)
        self.calls += 1
        return [[self.calls, self.seeds[-1], np.random.rand(), os.getpid(), 0, 0, -1]]
"""


def _client(protocol, port, **options):
    return contextlib.closing(load_policy(protocol, {"host": "127.0.0.1", "port": port, **options}))


def _ask(client, instruction="go"):
    return list(client.act(Observation(SENSORS, instruction))[0])


def _serving_remembers(protocol, *flags):
    Path("remembers.py").write_text(REMEMBERS)
    return served("--policy", "remembers.py:Remembers", "--protocol", protocol, *flags)


@PROTOCOLS
def test_clients_that_take_turns_share_no_state(protocol):
    with _serving_remembers(protocol) as port, _client(protocol, port) as one, _client(protocol, port) as two:
        one.begin_episode(1)
        answers = {1: [_ask(one)], 2: []}
        two.begin_episode(2)
        for seed, client in ((2, two), (1, one), (2, two)):
            answers[seed].append(_ask(client))
    for seed, rows in answers.items():
        draws = np.random.RandomState(seed).rand(2)
        assert [row[:3] for row in rows] == [[1, seed, draws[0]], [2, seed, draws[1]]]


@pytest.mark.filterwarnings("ignore:connect")
def test_openpis_own_clients_share_no_state():
    request = {"observation/state": np.zeros(8), "prompt": "go"}
    with _serving_remembers("openpi") as port:
        clients = [WebsocketClientPolicy("127.0.0.1", port) for _ in range(2)]
        assert [client.infer(request)["actions"][0, 0] for client in clients * 2] == [1, 1, 2, 2]


@PROTOCOLS
def test_a_client_too_many_is_refused_and_a_copy_is_used_again_once_its_client_leaves(protocol):
    serving = _serving_remembers(protocol, "--max-clients", "1")
    with serving as port, _client(protocol, port) as one, _client(protocol, port) as two:
        process = _ask(one)[3]
        two.identify()  # which needs no copy
        with pytest.raises(EpisodeError, match="higher --max-clients") as refusal:
            _ask(two)
        assert not isinstance(refusal.value, AgentFault) and _ask(one)[0] == 2
        one.end_episode()
        assert [_ask(two)[number] for number in (0, 3)] == [1, process]


@PROTOCOLS
@pytest.mark.slow
def test_a_copy_that_hangs_or_dies_holds_up_no_other_client(protocol):
    def hang():
        with _client(protocol, port) as stuck, contextlib.suppress(EpisodeError):
            _ask(stuck, "hang")

    with _serving_remembers(protocol) as port, _client(protocol, port) as client:
        threading.Thread(target=hang, daemon=True).start()
        first(Path("hanging").exists)
        with pytest.raises(AgentFault, match="ended with the code 3"):
            _ask(client, "abort")
        client.begin_episode(5)
        assert _ask(client)[:2] == [1, 5]


def test_a_second_client_is_refused_a_copy_of_edited_code():
    with _serving_remembers("openpi") as port, _client("openpi", port) as one, _client("openpi", port) as two:
        _ask(one)
        Path("remembers.py").write_text(REMEMBERS.replace("+= 1", "+= 10"))
        with pytest.raises(EpisodeError, match="changed since the server started"):
            _ask(two)


COUNTS = """
import numpy as np
from simyard.robot import RobotPolicy

class Counts(RobotPolicy):
    uses_images = False
    def begin_episode(self, seed): print("begin")
    def end_episode(self): print("end")
    def close(self): print("close")
    def act(self, observation): return np.zeros((5, 7))
"""


@PROTOCOLS
def test_a_served_policy_begins_and_ends_each_episode_once(protocol):
    Path("counts.py").write_text(COUNTS)
    command = [*SIMYARD, "robot", "serve", "--port", "0", "--json", "--policy", "counts.py:Counts"]
    with subprocess.Popen([*command, "--protocol", protocol], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            options = {"port": json.loads(server.stdout.readline())["port"]}
            checkpoint_before_loading(protocol, options)
            run_robot(policy=protocol, policy_options=options, episodes=2, max_steps=10, **MOCK)
        finally:
            server.terminate()
        assert server.stderr.read().split() == [b"begin", b"end", b"begin", b"end", b"close"]


SEES = """
from simyard.robot import RobotPolicy

class Sees(RobotPolicy):
    horizon = 3

    def act(self, observation):
        sensors = observation.sensors
        seen = [observation.step / 99, sensors["front_camera"].mean() / 255, sensors["robot0_joint_pos"][0]]
        rest = [len(sensors) / 99] * (observation.action_space.size - 4)
        return [[*seen, *rest, 0.25]] * 8
"""


@pytest.mark.parametrize(
    ("protocol", "settings"),
    [
        ("groot", MOCK | {"image_size": 64}),
        ("openpi", {"task": 0, "fast_camera": True, "action_space": "joint_positions", "masks": True}),
        ("openpi", {"suite": "metaworld_mt10", "task": 0, "fast_camera": True, "image_size": 64}),
    ],
)
def test_a_served_policy_acts_as_it_does_in_process(protocol, settings):
    def actions(**policy):
        return [steps["actions"] for steps in of_type(run_robot(**settings, **policy, max_steps=7)[1], "steps")]

    Path("sees.py").write_text(SEES)
    with served("--policy", "sees.py:Sees", "--protocol", protocol) as port:
        over_the_wire = actions(policy=protocol, policy_options={"port": port})
    assert over_the_wire == actions(policy="sees.py:Sees") and len(over_the_wire[0]) == 7


TUNED = """
import pathlib
import helper
from simyard.robot import RobotPolicy

class Tuned(RobotPolicy):
    def __init__(self, gain=1, weights=None, checkpoint=None):
        self.settings = [file.read_text() for file in pathlib.Path().glob("*.cfg")]

    def act(self, observation):
        return [[helper.STEP] * 7]
"""


def _identity_served(*flags):
    with served(*flags) as port:
        return checkpoint_before_loading("openpi", {"port": port})


@pytest.mark.slow
def test_a_servers_identity_follows_its_policys_options_code_and_weights():
    def identity(gain=1):
        options = (f"--policy-option=gain={gain}", "--policy-option=weights=w.bin")
        return _identity_served("--policy", "tuned.py:Tuned", *options)

    Path("tuned.py").write_text(TUNED)
    Path("helper.py").write_text("STEP = 0")
    Path("w.bin").write_text("first")
    Path("arm.cfg").write_text("slow")
    identities = [identity(), identity(gain=2)]
    assert identities[0] == identity() and identities[0].startswith("Tuned (greeting ")
    for file, text in (("helper.py", "STEP = 0.5"), ("w.bin", "second"), ("arm.cfg", "fast")):
        Path(file).write_text(text)
        identities.append(identity())
    assert len(set(identities)) == 5


def test_a_server_whose_checkpoint_is_only_a_name_has_no_identity():
    Path("tuned.py").write_text(TUNED)
    Path("helper.py").write_text("STEP = 0")
    assert _identity_served("--policy", "tuned.py:Tuned", "--checkpoint", "me/latest") is None


NAMES_ITSELF = """
from simyard.robot import RobotPolicy

class Named(RobotPolicy):
    def __init__(self, step=0):
        self.checkpoint_id = f"step {step}"

    def act(self, observation):
        return [[0] * 7]
"""


@pytest.mark.parametrize(("policy", "options"), [("learned", {}), ("named.py:Named", {"step": 3})])
def test_the_checkpoint_that_is_known_beforehand_is_the_one_that_a_run_records(policy, options):
    Path("named.py").write_text(NAMES_ITSELF)
    _, events = run_robot(policy=policy, policy_options=options, max_steps=1, **MOCK)
    assert checkpoint_before_loading(policy, options) == of_type(events, "end")[0]["checkpoint"] is not None


@pytest.mark.slow
@PROTOCOLS
def test_two_runs_at_once_of_served_skills_succeed_as_each_does_alone(protocol):
    def run(task):
        settings = {"suite": "libero_goal", "task": task, "episodes": 2, "fast_camera": True}
        summary, events = run_robot(**settings, policy=protocol, policy_options={"host": "127.0.0.1", "port": port})
        return summary.outcome["successes"], [steps["state"] for steps in of_type(events, "steps")]

    with served("--policy", "skills", "--protocol", protocol) as port, ThreadPoolExecutor(2) as threads:
        alone = [run(7), run(8)]
        together = list(threads.map(run, (7, 8)))
    assert together == alone and [successes for successes, _ in alone] == [2, 2]


@pytest.mark.slow
@PROTOCOLS
def test_learned_behind_one_server_and_scored_by_two_workers_ends_as_it_does_in_process(protocol):
    def endings(name, agent, workers):
        tasks = [{"suite": "libero_object", "tasks": [0, 1, 4, 7], "settings": {"fast_camera": True}}]
        file = eval_file(f"{name}.yaml", agents={"a": agent}, tasks=tasks, seeds=3)
        simyard_json("eval", file, "--workers", workers, "--output-dir", name)
        return {(trial["task"], trial["seed"]): ending(name, trial) for trial in trials_in(name)}

    def ending(name, trial):
        last = of_type(open_run(Path(name, trial["record"])).events(), "steps")[-1]
        return trial["status"], trial["metrics"]["steps"], last["state"]

    with served("--policy", "learned", "--protocol", protocol) as port:
        over_the_wire = endings("served", {"policy": protocol, "policy_options": {"port": port}}, workers=2)
    in_process = endings("own", {"policy": "learned"}, workers=1)
    assert over_the_wire == in_process and len(in_process) == 12
    assert sum(status == "success" for status, *_ in in_process.values()) >= 9
