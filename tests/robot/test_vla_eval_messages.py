"""Compares what our client sends with what vla-eval's own harness sends from stock LIBERO."""

import contextlib
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support.robot import needs_gl, of_type, run_robot
from vla_eval.protocol.messages import Message, MessageType, make_hello_payload, pack_message, unpack_message
from vla_eval.rotation import matrix_to_quat, quat_to_axisangle
from websockets.sync.server import serve

from simyard.robot import Observation
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.policies.vla_eval.observation import BenchmarkParams, request_for
from simyard.robot.specs.observations import FRONT, WorldPose

HARNESS = Path(__file__).parents[1] / "support" / "vla_eval_harness.py"
TASK = find_task("libero_goal", 7)
X_VLA = {"send_wrist_image": True, "send_state": True, "absolute_action": True}
STRAY_PIXELS = 1  # of 65,536: our cameras and robosuite's differ in one, in a rare picture
WALL_TIMES = ("elapsed_sec",)


@contextlib.contextmanager
def _listening(asks, actions):
    """A stand-in for a model server, which reads with vla-eval's own decoder and keeps every message."""
    heard = []

    def converse(connection):
        for content in connection:
            heard.append(message := unpack_message(content))
            if message.type is MessageType.HELLO:
                payload = make_hello_payload(model_server="StandIn", observation_params=asks)
                connection.send(pack_message(Message(MessageType.HELLO, payload, message.seq)))
            elif message.type is MessageType.EPISODE_START:
                upcoming = iter(actions)
            elif message.type is MessageType.OBSERVATION:
                payload = {"actions": np.array(next(upcoming))}
                connection.send(pack_message(Message(MessageType.ACTION, payload, message.seq)))

    with serve(converse, "127.0.0.1", 0, max_size=None, ping_interval=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.socket.getsockname()[1], heard


def _wander(asks, steps):
    """Turns the hand to either side of half a turn, where a rotation vector's sign changes."""
    turns = [0.6 * (-1) ** (step // 2) for step in range(steps)]
    if asks.get("absolute_action"):
        return [[-0.15, 0.05, 1.1, 3.1 + turn, 0.3, 0, turn] for turn in turns]
    return [[0.5, -0.3, -0.4, 0.3, -turn, 0.2, turn] for turn in turns]


def _assert_equal(ours, theirs, where):
    assert type(ours) is type(theirs), where
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs), where
        for name in theirs.keys() - WALL_TIMES:
            _assert_equal(ours[name], theirs[name], f"{where} {name}")
    elif isinstance(theirs, np.ndarray) and theirs.ndim == 3:
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype), where
        assert (ours != theirs).any(axis=2).sum() <= STRAY_PIXELS, where
    elif isinstance(theirs, np.ndarray):
        np.testing.assert_array_equal(ours, theirs, where, strict=True)
    else:
        assert ours == theirs, where


def _compare(cases, episodes, steps):
    """Each case is what the server asks for, the actions that it gives, and the settings that our run then needs."""
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(_listening(asks, actions)) for asks, actions, _ in cases]
        arguments = [TASK.suite, TASK.instruction, episodes, steps, *(port for port, _ in servers)]
        done = subprocess.run([sys.executable, HARNESS, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    for (asks, actions, settings), (_, theirs) in zip(cases, servers, strict=True):
        run = {"suite": TASK.suite, "task": TASK.index, "episodes": episodes, "max_steps": steps, **settings}
        run |= {"action_space": "absolute_pose"} if asks.get("absolute_action") else {}
        with _listening(asks, actions) as (port, ours):
            run_robot(**run, policy="vla-eval", policy_options={"host": "127.0.0.1", "port": port})
        assert [message.type for message in theirs].count(MessageType.EPISODE_END) == episodes, done.stderr
        assert [(sent.type, sent.seq) for sent in ours] == [(sent.type, sent.seq) for sent in theirs]
        for sent, expected in zip(ours, theirs, strict=True):
            _assert_equal(sent.payload, expected.payload, f"{asks}: {sent.type.value} {sent.seq}")
    return theirs


@needs_gl
@pytest.mark.slow
def test_a_vla_eval_server_gets_every_field_that_its_own_harness_sends():
    theirs = _compare([(X_VLA, _wander(X_VLA, 3), {})], episodes=1, steps=3)
    assert theirs[1].payload["task"]["suite"] == TASK.suite and "controller_states" in theirs[2].payload


@pytest.mark.slow
@needs_gl
def test_it_does_so_whatever_the_server_asks_for():
    asked = [
        ({"success_mode": "truncation"}, {}),
        ({"send_wrist_image": True, "seed": 0}, {"seed": 0}),
        ({"send_state": True, "quat_no_antipodal": True, "env_seed": 0}, {"seed": 0}),
        (X_VLA | {"num_steps_wait": 10, "max_steps": 5, "suite": TASK.suite}, {}),
    ]
    cases = [(asks, _wander(asks, 5), settings) for asks, settings in asked]
    _compare(cases, episodes=2, steps=5)


@pytest.mark.slow
@needs_gl
def test_it_does_so_to_the_end_of_a_successful_episode():
    _, events = run_robot(suite=TASK.suite, task=TASK.index, policy="skills")
    actions = [action for steps in of_type(events, "steps") for action in steps["actions"]]
    rounded = [[*action[:-1], 1 if action[-1] > 0 else -1] for action in actions]
    theirs = _compare([({"send_state": True}, [*rounded, *[rounded[-1]] * 300], {})], episodes=1, steps=300)
    assert theirs[-1].payload["metrics"] == {"success": True}


def test_any_rotation_of_the_controller_is_sent_as_vla_eval_sends_it():
    sensors = {FRONT: np.zeros((2, 2, 3), np.uint8), "robot0_eef_quat": np.array([1.0, 0, 0, 0])}
    sensors |= {"robot0_eef_pos": np.zeros(3), "robot0_gripper_qpos": np.zeros(2)}
    for matrix in Rotation.random(500, 0).as_matrix():
        request = request_for(
            Observation(sensors, ""), BenchmarkParams(send_state=True), WorldPose(np.zeros(3), matrix)
        )
        expected = quat_to_axisangle(matrix_to_quat(matrix.astype(np.float32)))
        np.testing.assert_array_equal(request["controller_states"][3:6], expected, strict=True)


def test_readings_alone_give_the_controllers_frame():
    with LiberoSimulator(TASK) as simulator:
        simulator.reset(0)
        for _ in range(5):
            simulator.step([0, 0, 0, 1, 0.5, 0.5, -1])
        sensors = simulator.observe(images=False) | {FRONT: np.zeros((2, 2, 3), np.uint8)}
        poses = (simulator.physics.controller_pose, None)
    known, worked_out = (
        request_for(Observation(sensors, ""), BenchmarkParams(send_state=True), pose) for pose in poses
    )
    assert worked_out["controller_states"] == pytest.approx(known["controller_states"], abs=0.01)
