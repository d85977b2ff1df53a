import asyncio
import contextlib
import datetime
import io
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import msgpack
import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from openpi_client import image_tools, msgpack_numpy
from openpi_client.websocket_client_policy import WebsocketClientPolicy
from support.command_line import simyard, simyard_json
from support.fake_model_server import free_port
from support.robot import AXES, FakeGr00t, of_type, run_robot, served
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from simyard.errors import AgentFault, SimyardError
from simyard.robot import EpisodeError, create_policy
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.policies.groot.data_configs import DATA_CONFIGS, LANGUAGE
from simyard.robot.policies.protocols.addresses import WEBSOCKET_SCHEMES, addresses
from simyard.robot.policies.protocols.greeting import checkpoint_in
from simyard.robot.policies.protocols.messages import pack, unpack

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
def fake_openpi(answer, greeting=None, connections=None, **options):
    requests = []

    def converse(connection):
        if connections is not None:
            connections.append(connection)
        connection.send(msgpack_numpy.packb({} if greeting is None else greeting))
        for message in connection:
            requests.append(msgpack_numpy.unpackb(message))
            if answer == "hang up":
                return
            if answer is not None:
                connection.send(answer if isinstance(answer, str) else msgpack_numpy.packb(answer))

    with serve(converse, "127.0.0.1", 0, **options) as server:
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
    ("answer", "outcome", "cause"),
    [
        ({"error": "CUDA out of memory"}, "error", "CUDA out of memory"),
        (b"ERROR", "error", "answered with an error"),
        (b"\xc1", "error", "not msgpack"),
        (_pickled(), "error", "not msgpack with plain arrays"),
        ({"action.x": np.zeros((8, 1))}, "error", "no action.y"),
        (_chunk(gripper=np.full((8, 1), np.nan)), "failure", "NaN"),
        (_chunk(z=np.zeros((8, 3))), "failure", "wrong shapes"),
        (_chunk(z=np.zeros((5, 1))), "failure", "wrong shapes"),
        (_chunk(z=np.zeros((0, 1))), "failure", "wrong shape"),
    ],
)
def test_a_groot_fault_ends_one_episode_and_the_next_goes_on(answer, outcome, cause):
    with FakeGr00t() as server:
        server.answers = [answer]
        _, events = run_robot(policy="groot", policy_options={"port": server.port}, episodes=2, **MOCK)
    first, second = of_type(events, "end")
    assert (first["outcome"], first["step"], second["outcome"], second["step"]) == (outcome, 0, "failure", 16)
    assert cause in first["message"]


def test_a_groot_server_that_never_answers_times_out_and_can_be_asked_again(monkeypatch):
    with FakeGr00t() as server, contextlib.closing(create_policy("groot", port=server.port)) as policy:
        _ask(policy)
        server.answers = [None]
        with monkeypatch.context() as impatient, pytest.raises(EpisodeError, match="timed out"):
            impatient.setattr(policy._client, "_timeout_s", 0.1)
            _ask(policy)
        assert _ask(policy)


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
    ("answer", "outcome", "cause"),
    [
        (None, "error", "timed out"),
        ("Traceback: boom", "error", "boom"),
        ("hang up", "error", "dropped"),
        ({}, "error", "no `actions`"),
        ({"actions": np.zeros((5, 32))}, "failure", "(32,)"),
        ({"actions": np.zeros(7)}, "failure", "steps x 7"),
        ({"actions": np.full((5, 7), np.nan)}, "failure", "NaN"),
    ],
)
def test_an_openpi_servers_fault_is_an_error_and_its_policys_is_a_failure(answer, outcome, cause):
    with fake_openpi(answer) as (port, _):
        options = {"port": port, "timeout_s": 1 if answer is None else 600}
        _, events = run_robot(policy="openpi", policy_options=options, **MOCK)
    (end,) = of_type(events, "end")
    assert end["outcome"] == outcome and cause in end["message"]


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
@pytest.mark.slow
def test_served_skills_solve_a_task_and_stay_named_a_stand_in(protocol, client):
    with served("--protocol", protocol) as port:
        summary, _ = run_robot(suite="90", task=20, episodes=2, policy=client, policy_options={"port": port})
    assert (summary.outcome["successes"], summary.outcome["policy"]) == (
        2,
        f"skills over {client} (privileged stand-in)",
    )


OWN_POLICY = """
import sys
from simyard.robot import Policy

class Mine(Policy):
    provider_name, stand_in = "mine", True

    def __init__(self, checkpoint=None, is_seeded=True):
        self.is_seeded = is_seeded

    def set_robot_state_keys(self, keys):
        pass

    async def reset(self, seed):
        self.seed = seed

    async def get_actions(self, observation, instruction, **kwargs):
        if instruction == "exit":
            sys.exit(0)
        if instruction in ("crash", "outage"):
            raise (KeyError if instruction == "crash" else ConnectionError)("weights")
        return [{"action": [float("nan") if instruction == "nan" else self.seed, 0, 0, 0, 0, 0, 1]}]
"""


@pytest.mark.parametrize("protocol", ["openpi", "groot"])
def test_a_served_policy_gets_the_seed_keeps_its_faults_and_names_its_checkpoint(protocol):
    Path("mine.py").write_text(OWN_POLICY)
    Path("weights").write_text("1")
    flags = ("--policy", "mine.py:Mine", "--protocol", protocol)
    with (
        served(*flags, "--checkpoint", "weights") as port,
        contextlib.closing(create_policy(protocol, port=port)) as client,
    ):
        for instruction, cause in (
            ("nan", "invalid_action"),
            ("crash", "crashed"),
            ("exit", "crashed"),
        ):
            with pytest.raises(AgentFault) as fault:
                asyncio.run(client.get_actions(OBSERVATION, instruction))
            assert fault.value.cause == cause
        with pytest.raises(EpisodeError, match="ConnectionError") as outage:
            asyncio.run(client.get_actions(OBSERVATION, "outage"))
        assert not isinstance(outage.value, AgentFault)
        asyncio.run(client.reset(41))
        assert asyncio.run(client.get_actions(OBSERVATION, "go"))[0]["action"][0] == 41 and client.is_seeded
        assert client.checkpoint_id.startswith(files_hash({"checkpoint": "weights"}))
    with served(*flags, "--policy-option", "is_seeded=false") as port:
        with contextlib.closing(create_policy(protocol, port=port)) as client:
            asyncio.run(client.reset(41))
        assert not client.is_seeded and client.checkpoint_id.startswith("mine (greeting ")


def test_run_takes_a_policy_from_a_file_and_refuses_any_other_class():
    Path("mine.py").write_text(OWN_POLICY)
    Path("run.yaml").write_text("{mock_environment: true, task: 0, max_steps: 2}")
    assert simyard_json("robot", "run", "-c", "run.yaml", "--policy", "mine.py:Mine")["policy"] == "mine (stand-in)"
    for name, message in (
        ("pathlib:Path", "not a subclass"),
        ("mine.py", "name the class"),
        ("mine.py:X", "cannot load"),
    ):
        with pytest.raises(SimyardError, match=message):
            create_policy(name)


def test_a_new_greeting_on_the_same_port_is_a_new_checkpoint():
    greeting, names = {}, []
    with fake_openpi(None, greeting) as (port, _), contextlib.closing(create_policy("openpi", port=port)) as client:
        for said in ({}, {"checkpoint": "pi05/1000"}, {}, {"reset_pose": np.arange(2000.0)}):
            greeting |= said
            asyncio.run(client.reset(0))
            names.append(client.checkpoint_id)
    assert names[0] is None and names[1] == names[2] != names[3] and names[3].startswith("pi05/1000 (greeting ")


def test_a_greeting_is_named_in_any_order_and_without_its_keys():
    greeting = {"model_path": "https://me:hunter2@hub.test/sesame/a?token=hunter2", "token": "hunter2", b"n": 1}
    name = checkpoint_in(greeting, "sesame")
    assert name.startswith("https://hub.test/[key]/a (") and name == checkpoint_in(
        dict(reversed(greeting.items())), "sesame"
    )


@pytest.mark.parametrize("greeting", [{}, {"reset_pose": [0, 1]}, {"policy": "Pi0", "model": "pi05"}, "hello"])
def test_a_greeting_that_tells_nothing_of_the_weights_names_no_checkpoint(greeting):
    with fake_openpi({"actions": np.zeros((5, 7))}, greeting) as (port, _):
        _, events = run_robot(policy="openpi", policy_options={"port": port}, **MOCK)
    assert of_type(events, "end")[0].get("checkpoint") is None


def test_groots_own_ping_names_no_checkpoint_and_takes_no_seed():
    with FakeGr00t("n1.6") as server, contextlib.closing(create_policy("groot", port=server.port)) as client:
        asyncio.run(client.reset(3))
    assert (client.checkpoint_id, client.is_seeded) == (None, False)


@pytest.mark.parametrize("release", ["n1.5", "n1.6"])
@pytest.mark.parametrize(("gripper", "closing"), [("auto", 0.25), ("zero_to_one", 1)])
def test_a_groot_fine_tune_with_one_state_key_and_one_action_key_runs(release, gripper, closing):
    config = {"video": ["video.image"], "state": ["state.state"], "action": ["action.actions"], "language": [LANGUAGE]}
    with FakeGr00t(release) as server:
        server.chunk = {"actions": np.full((16, 7), 0.25)}
        options = {"port": server.port, "data_config": config, "gripper": gripper}
        _, events = run_robot(policy="groot", policy_options=options, **MOCK)
    data = server.requests[-1]["data"]
    assert data.get("observation", data)["state.state"].shape[-1] == 8
    assert of_type(events, "steps")[0]["actions"][15] == [*[0.25] * 6, closing]


def test_groot_keys_are_matched_by_name_and_never_guessed():
    config = DATA_CONFIGS["libero"]
    with FakeGr00t() as server:
        backwards = config | {"state": config["state"][::-1], "action": config["action"][::-1]}
        actions = _ask(create_policy("groot", port=server.port, data_config=backwards))
        assert actions[0]["action"] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4, 0.5, -1])
        assert server.requests[-1]["data"]["state.roll"] == pytest.approx(3.6)
        server.chunk = {"joints": np.zeros((16, 7))}
        joints = config | {"action": ["action.joints"]}
        assert "action" not in _ask(create_policy("groot", port=server.port, data_config=joints))[0]
        with pytest.raises(EpisodeError, match=r"cannot tell what state\.a, state\.b"):
            _ask(create_policy("groot", port=server.port, data_config=config | {"state": ["state.a", "state.b"]}))


@pytest.mark.parametrize(
    ("host", "port", "expected"),
    [
        ("gpu", None, "ws://gpu:8000"),
        ("gpu:9", 8000, "ws://gpu:9"),
        ("::1", 9, "ws://[::1]:9"),
        ("wss://gpu.test", None, "wss://gpu.test:443"),
        ("wss://gpu.test", 9, "wss://gpu.test:9"),
        ("https://[::1]:9/pi/", None, "wss://[::1]:9/pi/"),
        *(
            (host, 9, None)
            for host in ("", "a b", "ftp://gpu", "gpu/pi", "gpu:0", "wss://me:hunter2@gpu", "ws://g?hunter2")
        ),
    ],
)
def test_a_host_may_be_a_url_without_a_login(host, port, expected):
    if expected:
        assert addresses(host, port, WEBSOCKET_SCHEMES, 8000) == (expected,)
    else:
        with pytest.raises(SimyardError, match="address") as refusal:
            addresses(host, port, WEBSOCKET_SCHEMES, 8000)
        assert "hunter2" not in str(refusal.value)


def _self_signed_context():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem = serialization.Encoding.PEM
    Path("cert.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    Path("key.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    return context


def test_openpi_is_reached_over_tls_only_with_a_trusted_certificate(monkeypatch):
    with fake_openpi({"actions": np.zeros((5, 7))}, ssl=_self_signed_context()) as (port, _):
        with pytest.raises(EpisodeError, match="certificate"):
            _ask(create_policy("openpi", host=f"wss://localhost:{port}"))
        monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
        assert len(_ask(create_policy("openpi", host=f"wss://localhost:{port}"))) == 5


def test_the_client_hangs_up_with_a_close_frame_when_an_episode_or_a_script_ends():
    connections = []
    with fake_openpi({"actions": np.zeros((5, 7))}, connections=connections) as (port, _):
        run_robot(create_policy("openpi", port=port), **MOCK)
        script = f"import asyncio, simyard.robot as r; asyncio.run(r.create_policy('openpi', port={port}).reset(0))"
        subprocess.run([sys.executable, "-c", script], check=True)
        for connection in connections:
            connection.recv_events_thread.join()
    assert [connection.close_code for connection in connections] == [1000] * 3


def test_our_server_says_that_it_is_going_away():
    with contextlib.ExitStack() as stack:
        with served("--policy", "mock") as port:
            connection = stack.enter_context(connect(f"ws://127.0.0.1:{port}"))
            connection.recv()
        assert list(connection) == [] and connection.close_code == 1001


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
