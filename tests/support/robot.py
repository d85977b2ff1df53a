"""Shared by the robot tests: what they need of the machine, and servers to talk to."""

import contextlib
import ctypes.util
import io
import json
import subprocess
import sys
import threading

import msgpack
import msgpack_numpy
import numpy as np
import pytest
import zmq

from simyard import robot
from simyard.physics.cameras.opengl.context import INSTALL_GL
from simyard.runs import open_run
from support.command_line import SIMYARD

needs_gl = pytest.mark.skipif(
    sys.platform == "linux" and not ctypes.util.find_library("EGL"), reason=f"the cameras need OpenGL: {INSTALL_GL}"
)
AXES = ("x", "y", "z", "roll", "pitch", "yaw", "gripper")


def run_robot(policy_object=None, **settings):
    summary = robot.run(robot.RobotConfig.model_validate(settings), policy_object)
    return summary, list(open_run(summary.run_dir).events())


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


class Repeats(robot.Policy):
    """A stand-in whose answer is whatever a function makes of the observation."""

    provider_name = "repeats"
    stand_in = True

    def __init__(self, answer):
        self.answer = answer

    def set_robot_state_keys(self, keys):
        pass

    async def get_actions(self, observation_dict, instruction, **kwargs):
        return self.answer(observation_dict)


def toward_target(observation):
    return [{"action": [*(20 * (observation["target_pos"] - observation["robot0_eef_pos"])), 0, 0, 0, -1]}]


@contextlib.contextmanager
def served(*arguments):
    command = [*SIMYARD, "robot", "serve", "--port", "0", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads(server.stdout.readline())["port"]
        finally:
            server.terminate()


class FakeGr00t(threading.Thread):
    """Follows one GR00T release's server, with serialisers that share no code with Simyard's."""

    def __init__(self, release="n1.5", nested=False):
        super().__init__(daemon=True)
        self.release, self.nested, self.requests = release, nested, []
        self.answers = []  # for get_action, before the usual answer: bytes, a message, or None for silence
        self.chunk = {axis: np.full((16, 1), 0.1 * n if n < 6 else 0.9, np.float32) for n, axis in enumerate(AXES)}
        self._done = threading.Event()
        self._socket = zmq.Context.instance().socket(zmq.ROUTER)
        self.port = self._socket.bind_to_random_port("tcp://127.0.0.1")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self.join()
        self._socket.close(0)

    def run(self):
        while not self._done.is_set():
            if self._socket.poll(10):
                *envelope, content = self._socket.recv_multipart()
                self.requests.append(request := msgpack.unpackb(content, object_hook=self._decode))
                if (answer := self._answer(request)) is not None:
                    packed = answer if isinstance(answer, bytes) else msgpack.packb(answer, default=self._encode)
                    self._socket.send_multipart([*envelope, packed])

    def _answer(self, request):
        endpoint, is_old = request["endpoint"], self.release == "n1.5"
        if endpoint == "get_modality_config":
            config = {"delta_indices": [0], "modality_keys": ["image"]}
            marker = "__ModalityConfig__" if self.release == "n1.7" else "__ModalityConfig_class__"
            return {"video": {marker: True, "as_json": json.dumps(config) if is_old else config}}
        if endpoint != "get_action":
            return {"error": "Unknown endpoint: reset"} if is_old and endpoint == "reset" else {"status": "ok"}
        if self.answers:
            return self.answers.pop(0)
        if is_old:
            return {f"action.{key}": part for key, part in self.chunk.items()}
        if self.nested and "video" not in request["data"]["observation"]:
            return {"error": "Observation must contain a 'video' key"}
        return [{key if self.nested else f"action.{key}": part[None] for key, part in self.chunk.items()}, {}]

    def _encode(self, array):
        if self.release == "n1.7":
            return msgpack_numpy.encode(array)
        np.save(file := io.BytesIO(), array)
        return {"__ndarray_class__": True, "as_npy": file.getvalue()}

    def _decode(self, value):
        if self.release == "n1.7":
            return msgpack_numpy.decode(value)
        return np.load(io.BytesIO(value["as_npy"])) if "__ndarray_class__" in value else value
