import asyncio
import contextlib
import io
import threading
from pathlib import Path

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from openpi_client import image_tools, msgpack_numpy
from openpi_client.websocket_client_policy import WebsocketClientPolicy
from support.command_line import simyard
from support.fake_model_server import free_port
from support.robot import AXES, FakeGr00t, of_type, run_robot, served
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from simyard.robot import EpisodeError, create_policy
from simyard.robot.policies.data_configs import DATA_CONFIGS, LANGUAGE
from simyard.robot.wire.messages import pack, unpack

PIXELS = np.random.default_rng(0).integers(0, 256, (2, 256, 256, 3), np.uint8)
OBSERVATION = {
    "front_camera": PIXELS[0],
    "wrist_camera": PIXELS[1],
    "robot0_eef_pos": np.array([0.1, 0.2, 0.3]),
    "robot0_eef_quat": np.array([np.sin(1.8), 0, 0, np.cos(1.8)]),
    "robot0_gripper_qpos": np.array([0.04, -0.04]),
}
STATE = [0.1, 0.2, 0.3, 3.6, 0, 0, 0.04, -0.04]
MOCK = {"mock_environment": True, "task": 0, "max_steps": 16}


def _ask(policy, observation=OBSERVATION):
    with contextlib.closing(policy):
        return asyncio.run(policy.get_actions(observation, "go"))


@contextlib.contextmanager
def fake_openpi(answer):
    requests = []

    def converse(connection):
        connection.send(msgpack_numpy.packb({}))
        for message in connection:
            requests.append(msgpack_numpy.unpackb(message))
            if answer == "hang up":
                return
            if answer is not None:
                connection.send(answer if isinstance(answer, str) else msgpack_numpy.packb(answer))

    with serve(converse, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.socket.getsockname()[1], requests


@pytest.mark.parametrize(
    ("release", "nested"), [("n1.5", False), ("n1.6", False), ("n1.6", True), ("n1.7", False), ("n1.7", True)]
)
def test_each_groot_release_is_recognised_and_spoken_to_in_its_own_way(release, nested):
    with FakeGr00t(release, nested) as server:
        actions = _ask(create_policy("groot", data_config="libero", port=server.port, api_token="secret"))
    assert len(actions) == 16 and actions[0]["action"] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4, 0.5, -1])
    request = server.requests[-1]
    sent = request["data"] if release == "n1.5" else request["data"]["observation"]
    if nested:
        assert sent["language"] == {LANGUAGE: [["go"]]}
        sent = {f"{kind}.{name}": value for kind in ("video", "state") for name, value in sent[kind].items()}
    else:
        assert sent[LANGUAGE] == ["go"]
    lead, kind = ((1,), np.float64) if release == "n1.5" else ((1, 1), np.float32)
    assert np.array_equal(sent["video.wrist_image"], PIXELS[1].reshape(*lead, 256, 256, 3))
    assert (sent["state.gripper"].shape, sent["state.x"].dtype, request["api_token"]) == ((*lead, 2), kind, "secret")
    assert np.concatenate([sent[f"state.{axis}"].ravel() for axis in AXES]) == pytest.approx(STATE)


@pytest.mark.parametrize("name", [*DATA_CONFIGS, "libero_10", "examples.Libero.custom_data_config:LiberoDataConfig"])
def test_every_data_config_sends_its_keys(name):
    policy = create_policy("groot", data_config=name, port=1)
    config = policy.config
    observation = OBSERVATION | dict.fromkeys(config["video"], PIXELS[0]) | {"joints": np.arange(28.0)}
    with FakeGr00t() as server:
        server.chunk = {key.removeprefix("action."): np.ones((4, 1)) for key in config["action"]}
        policy = create_policy("groot", data_config=name, port=server.port)
        policy.set_robot_state_keys(["joints"])
        assert len(_ask(policy, observation)) == 4
    assert set(server.requests[-1]["data"]) == {*config["video"], *config["state"], *config["language"]}


def _pickled():
    np.save(file := io.BytesIO(), np.array([{}], object))
    return msgpack.packb({"action.x": {"__ndarray_class__": True, "as_npy": file.getvalue()}})


def _chunk(**changed):
    return {f"action.{axis}": changed.get(axis, np.zeros((8, 1))) for axis in AXES}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "timed out"),
        ({"error": "CUDA out of memory"}, "CUDA out of memory"),
        (b"ERROR", "answered with an error"),
        (b"\xc1", "not msgpack"),
        (_pickled(), "not msgpack with plain arrays"),
        ({"action.x": np.zeros((8, 1))}, "no action.y"),
        (_chunk(gripper=np.full((8, 1), np.nan)), "NaN"),
        (_chunk(z=np.zeros((8, 3))), "wrong shapes"),
        (_chunk(z=np.zeros((5, 1))), "wrong shapes"),
    ],
)
def test_a_groot_fault_ends_one_episode_and_the_next_goes_on(answer, cause):
    with FakeGr00t() as server:
        server.answers = [answer]
        _, events = run_robot(policy="groot", policy_options={"port": server.port, "timeout_s": 1}, episodes=2, **MOCK)
    first, second = of_type(events, "end")
    assert (first["outcome"], first["step"], second["outcome"], second["step"]) == ("error", 0, "failure", 16)
    assert cause in first["message"]


@pytest.mark.parametrize("policy", ["groot", "openpi"])
def test_a_dead_server_ends_the_run_after_three_errors(policy):
    summary, _ = run_robot(policy=policy, policy_options={"port": free_port(), "timeout_s": 0.1}, episodes=9, **MOCK)
    assert (summary.status, summary.outcome["errors"], summary.outcome["success_rate"]) == ("error", 3, None)
    assert "cannot reach" in summary.message


@pytest.mark.parametrize("policy", ["groot", "openpi"])
def test_a_missing_camera_is_never_replaced(policy):
    with pytest.raises(EpisodeError, match="a camera is missing"):
        _ask(create_policy(policy, port=free_port()), OBSERVATION | {"wrist_camera": None})


def test_openpi_gets_what_its_own_example_sends_and_is_asked_every_5_steps():
    with fake_openpi({"actions": np.zeros((10, 7))}) as (port, requests):
        wide = PIXELS[1][:100]
        _ask(create_policy("openpi", port=port), OBSERVATION | {"wrist_camera": wide})
        run_robot(policy="openpi", policy_options={"port": port}, **MOCK)
    assert np.array_equal(requests[0]["observation/image"], image_tools.resize_with_pad(PIXELS[0], 224, 224))
    assert np.array_equal(requests[0]["observation/wrist_image"], image_tools.resize_with_pad(wide, 224, 224))
    assert requests[0]["observation/state"] == pytest.approx(STATE) and len(requests) == 1 + 4


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "timed out"),
        ("Traceback: boom", "boom"),
        ("hang up", "dropped"),
        ({}, "steps x 7"),
        ({"actions": np.zeros((5, 32))}, "(32,)"),
    ],
)
def test_an_openpi_fault_is_an_error(answer, cause):
    with fake_openpi(answer) as (port, _):
        _, events = run_robot(policy="openpi", policy_options={"port": port, "timeout_s": 1}, **MOCK)
    (end,) = of_type(events, "end")
    assert end["outcome"] == "error" and cause in end["message"]


def test_the_real_openpi_client_uses_our_server(monkeypatch):
    monkeypatch.setenv("POLICY_KEY", "sesame")
    request = {
        "observation/image": PIXELS[0],
        "observation/wrist_image": PIXELS[1],
        "observation/state": np.array(STATE),
        "prompt": "go",
    }
    with served("--policy", "mock", "--api-key-env", "POLICY_KEY") as port:
        client = WebsocketClientPolicy("127.0.0.1", port, api_key="sesame")
        assert client.get_server_metadata()["simyard"]["stand_in"] and client.infer(request)["actions"].shape == (8, 7)
        with pytest.raises(RuntimeError, match="has no 'observation/state'"):
            client.infer({})
        with pytest.raises(InvalidStatus, match="401"):
            WebsocketClientPolicy("127.0.0.1", port, api_key="wrong")
        with pytest.raises(InvalidStatus, match="403"):
            connect(
                f"ws://127.0.0.1:{port}",
                origin="http://page.test",
                additional_headers={"Authorization": "Api-Key sesame"},
            )
        summary, _ = run_robot(policy="openpi", policy_options={"port": port, "api_key_env": "POLICY_KEY"}, **MOCK)
    assert (summary.outcome["policy"], summary.outcome["errors"]) == ("mock over openpi (stand-in)", 0)
    assert not [file for file in Path("runs").rglob("*.*") if b"sesame" in file.read_bytes()]


def test_our_groot_server_answers_every_format_and_outlives_bad_requests():
    with served("--policy", "mock", "--protocol", "groot") as port:
        with pytest.raises(EpisodeError, match=r"has no 'state\.x'"):
            _ask(
                create_policy("groot", port=port, data_config="unitree_g1"),
                {"rs_view": PIXELS[0]} | dict.fromkeys(DATA_CONFIGS["unitree_g1"]["state"], 0),
            )
        for wire_format in ("n1.5", "n1.6", "n1.7"):
            assert np.shape(
                [a["action"] for a in _ask(create_policy("groot", port=port, wire_format=wire_format))]
            ) == (8, 7)
        assert "cannot listen" in simyard("robot", "serve", "--policy", "mock", "--port", port, expect=2).stderr


@pytest.mark.parametrize(("protocol", "client"), [("openpi", "openpi"), ("groot-n1.7", "groot")])
def test_served_skills_solve_a_task_and_stay_named_a_stand_in(protocol, client):
    with served("--protocol", protocol) as port:
        summary, _ = run_robot(suite="90", task=20, episodes=2, policy=client, policy_options={"port": port})
    assert (summary.outcome["successes"], summary.outcome["policy"]) == (
        2,
        f"skills over {client} (privileged stand-in)",
    )


def test_serving_beyond_loopback_needs_a_key():
    assert "needs a key" in simyard("robot", "serve", "--policy", "mock", "--host", "0.0.0.0", expect=2).stderr


@given(
    arrays.arrays(arrays.integer_dtypes() | arrays.floating_dtypes(), arrays.array_shapes(min_side=0)),
    st.sampled_from(["n1.5", "n1.7", "openpi"]),
)
def test_arrays_survive_the_wire(array, dialect):
    np.testing.assert_array_equal(unpack(pack({"a": array}, dialect))[0]["a"], array, strict=True)


@given(st.sampled_from(["n1.5", "n1.7", "openpi"]), st.integers(0, 200), st.binary(max_size=3))
def test_a_damaged_message_is_read_or_refused(dialect, at, junk):
    content = pack([np.arange(3.0)], dialect)
    with contextlib.suppress(EpisodeError):
        assert unpack(content[:at] + junk + content[at + len(junk) :])[1] <= {"n1.6", "n1.7", "openpi"}
