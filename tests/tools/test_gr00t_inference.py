import json
import re
import shlex
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from strands import Agent
from support.fake_model_server import free_port
from support.robot import FakeGr00t

from simyard.tools import SimEnv, gr00t_inference, gr00t_service

SERVICE = [sys.executable, str(Path(__file__).parents[1] / "support" / "inference_service.py")]
CONTAINERS = [
    {"Names": ["/old"], "Image": "isaac-gr00t:1", "Status": "Exited (0) 2 days ago"},
    {"Names": ["/db"], "Image": "postgres", "Status": "Up 1 hour"},
    {"Names": ["/groot"], "Image": "Isaac-GR00T:latest", "Status": "Up 2 hours"},
]


class FakeDocker(BaseHTTPRequestHandler):
    """The few routes of the Docker Engine API that are used. What is executed runs as a local process."""

    def do_GET(self):
        self._send({"ApiVersion": "1.44"} if self.path.endswith("/version") else CONTAINERS)

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        if container := re.search(r"/containers/(.+)/exec", self.path):
            server.executed.append((container[1], body["Cmd"]))
        elif (command := server.executed[-1][1])[0] == "python":
            server.process = subprocess.Popen([*SERVICE, *command[2:]])
        elif server.process and re.search(command[-1], " ".join(server.process.args)):
            server.process.terminate()
        self._send({"Id": "1"})

    def _send(self, document):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())


@pytest.fixture(autouse=True)
def docker(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(gr00t_service, "USUAL_PORTS", ())
    monkeypatch.setattr(gr00t_service.runtimes, "STOP_WAIT_S", 1)
    with HTTPServer(("127.0.0.1", 0), FakeDocker) as server:
        server.executed, server.process = [], None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


@pytest.fixture
def local(monkeypatch):
    monkeypatch.setenv("SIMYARD_GR00T_COMMAND", shlex.join(SERVICE))


def test_a_local_service_is_started_used_listed_and_stopped(local):
    port = free_port()
    agent = Agent(tools=[SimEnv("sim", "mock_libero", data_config="libero"), gr00t_inference])
    try:
        started = agent.tool.gr00t_inference(
            action="start", checkpoint_path="/data/my model; v2", port=port, data_config="libero"
        )
        assert "service started" in str(started)
        assert "already on port" in gr00t_inference("start", "/data/other", port=port)["message"]
        assert gr00t_inference("list")["services"] == [{"port": port, "protocol": "ZMQ", "status": "running"}]
        assert gr00t_inference("restart", "/data/other", port=port)["checkpoint_path"] == "/data/other"
        result = agent.tool.sim(instruction="go", policy_port=port, max_steps_per_episode=9, record_video=False)
        assert result["status"] == "success" and "mock over groot (stand-in)" in str(result)
    finally:
        assert "stopped" in gr00t_inference("stop", port=port)["message"]
    assert gr00t_inference("status", port=port)["service_status"] == "not_running"


def test_a_service_that_dies_gives_its_last_words(local):
    result = gr00t_inference("start", "/missing", port=free_port())
    assert result["status"] == "error" and "no checkpoint at /missing" in result["message"]


def test_a_container_is_found_started_and_stopped(docker):
    port = free_port()
    assert [each["name"] for each in gr00t_inference("find_containers")["containers"]] == ["old", "groot"]
    assert gr00t_inference("start", "/data/model", port=port, denoising_steps=4)["container_name"] == "groot"
    assert gr00t_inference("status", port=port)["service_status"] == "running"
    assert gr00t_inference("stop", port=port)["container"] == "groot"
    command = docker.executed[0][1]
    assert command[:3] == ["python", "/opt/Isaac-GR00T/scripts/inference_service.py", "--server"] and command[-1] == "4"


def test_a_server_that_someone_else_started_is_left_running():
    with FakeGr00t() as server:
        assert "left running" in gr00t_inference("stop", port=server.port)["message"]


def test_an_open_port_is_not_taken_for_a_service(docker):
    assert gr00t_inference("status", port=docker.server_port)["service_status"] == "not_running"


def test_without_docker_the_message_offers_a_local_process(monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{free_port()}")
    assert "SIMYARD_GR00T_COMMAND" in gr00t_inference("find_containers")["message"]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"action": "status"}, "Port required"),
        ({"action": "start", "port": 70000}, "port"),
        ({"action": "start", "port": 1}, "Checkpoint path required"),
        ({"action": "start", "port": 1, "checkpoint_path": "--help"}, "checkpoint_path"),
        ({"action": "start", "port": 1, "checkpoint_path": "/m", "data_config": "a b"}, "data_config"),
        ({"action": "launch"}, "find_containers"),
    ],
)
def test_bad_input_starts_nothing(docker, request_, message):
    result = gr00t_inference(**request_)
    assert result["status"] == "error" and message in result["message"] and not docker.executed
