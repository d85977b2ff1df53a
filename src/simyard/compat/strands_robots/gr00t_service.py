"""The tool that starts, checks and stops GR00T inference servers."""

import ipaddress
import json
import os
import socket
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Literal

import msgpack
import zmq
from pydantic import Field
from strands import tool

from simyard.compat.strands_robots import gr00t_runtimes as runtimes
from simyard.compat.strands_robots.gr00t_launcher import TOKEN_VARIABLE
from simyard.compat.strands_robots.gr00t_releases import Release, ServerSettings, release_for, server_settings
from simyard.compat.strands_robots.gr00t_runtimes import LocalService
from simyard.config.settings import Settings, any_case, check
from simyard.errors import SimyardError

USUAL_PORTS = (5555, 5556, 5557, 5558, 8000, 8001, 8002, 8003)
# No shell is involved, but a value that starts with a dash would be read as another option.
Word = Annotated[str, Field(pattern=r"^\w[\w.:/-]*$", max_length=200)]


class _Request(Settings):
    action: Annotated[Literal["find_containers", "start", "restart", "status", "list", "stop"], any_case]
    checkpoint_path: str | None = Field(None, pattern=r"^[^-\x00-\x1f][^\x00-\x1f]*$", max_length=4096)
    policy_name: str | None = None
    port: int = Field(0, ge=1, le=65535)
    data_config: Word | None = None
    embodiment_tag: Word | None = None
    denoising_steps: int | None = Field(None, ge=1)
    host: Word
    container_name: str | None = Field(None, pattern=r"^[a-zA-Z0-9][\w.-]*$")
    timeout: float = Field(gt=0, le=86_400)
    release: Annotated[Release, any_case] | None = None


@tool
def gr00t_inference(
    action: str,
    checkpoint_path: str | None = None,
    policy_name: str | None = None,
    port: int | None = None,
    data_config: str | None = None,
    embodiment_tag: str | None = None,
    denoising_steps: int | None = None,
    host: str = "127.0.0.1",
    container_name: str | None = None,
    timeout: int = 60,
    release: str | None = None,
) -> dict[str, object]:
    """Manages GR00T inference servers, in an Isaac-GR00T Docker container or as a local process.

    Args:
        action: find_containers, start, restart, status, list or stop.
        checkpoint_path: The model to load; start and restart need it.
        policy_name: A label that is given back in the answer.
        port: The server's port; start, restart, status and stop need it.
        data_config: libero for a LIBERO checkpoint, or one of N1.5's own, such as so100_dualcam.
        embodiment_tag: The kind of robot that the checkpoint was trained for; by default, NVIDIA's choice.
        denoising_steps: For N1.5. More are slower and more exact; by default, NVIDIA's choice.
        host: The address that the server listens on. Beyond loopback, the user must have set a token.
        container_name: The container to use; by default, the first GR00T container that is running.
        timeout: How many seconds to wait for the server to start.
        release: n1.5, n1.6 or n1.7; by default, the one in the checkpoint's name, or else n1.5.
    """
    try:
        request = check(_Request, dict(locals()), "gr00t_inference")
        if request.action not in ("find_containers", "list") and not request.port:
            raise SimyardError(f"Port required for {request.action}")
        result: dict[str, object] = {"status": "success"} | _ACTIONS[request.action](request)
    except SimyardError as error:
        result = {"status": "error", "message": str(error)}
    # Strands takes a result without `content` for a success, whatever its status.
    return result | {"content": [{"text": json.dumps(result, ensure_ascii=False)}]}


def _find_containers(_: _Request) -> dict[str, object]:
    found = runtimes.containers()
    return {"containers": found, "message": f"Found {len(found)} GR00T containers"}


def _list(_: _Request) -> dict[str, object]:
    ports = sorted({*USUAL_PORTS, *(service.port for service in LocalService.running())})
    running = [port for port in ports if _speaks_zmq("127.0.0.1", port)]
    services = [{"port": port, "protocol": "ZMQ", "status": "running"} for port in running]
    return {"services": services, "message": f"Found {len(services)} running ZMQ services"}


def _status(request: _Request) -> dict[str, object]:
    if _speaks_zmq(request.host, request.port):
        return {"port": request.port, "service_status": "running", "protocol": "ZMQ"}
    message = f"No ZMQ service on port {request.port}"
    return {"status": "error", "port": request.port, "service_status": "not_running", "message": message}


def _start(request: _Request) -> dict[str, object]:
    if not request.checkpoint_path:
        raise SimyardError(f"Checkpoint path required for {request.action}")
    host = _listening_address(request.host)
    command = "" if request.container_name else runtimes.local_command()
    release = release_for(request.release, request.checkpoint_path, command)
    choices = (request.data_config, request.embodiment_tag, request.denoising_steps)
    settings = server_settings(release, request.checkpoint_path, *choices)
    if request.action == "restart":
        _stop(request)
    if _speaks_zmq(host, request.port) or LocalService(request.port).process():
        raise SimyardError(f"a service is already on port {request.port}; stop or restart it")
    container = None
    if command:
        _start_locally(request, settings, host)
    else:
        container = _start_in_docker(request, settings, host)
    if os.environ.get(TOKEN_VARIABLE) and not _refuses_strangers(host, request.port, request.timeout):
        _stop(request)
        raise SimyardError(f"the service did not ask for the token in {TOKEN_VARIABLE}, so it was stopped")
    return asdict(settings) | {
        "port": request.port,
        "policy_name": request.policy_name,
        "container_name": container,
        "protocol": "ZMQ",
        "message": f"GR00T ZMQ service started on port {request.port}",
    }


def _listening_address(host: str) -> str:
    try:
        address = ipaddress.IPv4Address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise SimyardError(f"host is the IPv4 address to listen on, such as 127.0.0.1, not {host!r}") from None
    if not address.is_loopback and not os.environ.get(TOKEN_VARIABLE):
        raise SimyardError(f"beyond loopback the service needs a token: set {TOKEN_VARIABLE}")
    return str(address)


def _start_locally(request: _Request, settings: ServerSettings, host: str) -> None:
    service = LocalService(request.port)
    service.start(settings.arguments(host, request.port))
    _wait(lambda: not service.process() or _speaks_zmq(host, request.port), request.timeout)
    if not _speaks_zmq(host, request.port):
        cause = f"did not start within {request.timeout:g} seconds" if service.stop() else "ended as it started"
        ending = service.log.read_text(errors="replace")[-400:].strip()
        raise SimyardError(f"the service {cause}; its log, {service.log}, ends: {ending}")
    if not os.environ.get(TOKEN_VARIABLE) and service.listens_beyond_loopback():
        service.stop()
        raise SimyardError(
            "the service listened beyond loopback with no token, so it was stopped; "
            f"write {runtimes.COMMAND_VARIABLE} as `python SCRIPT.py`, which lets the address be set"
        )


def _start_in_docker(request: _Request, settings: ServerSettings, host: str) -> str:
    container = request.container_name or next(iter(runtimes.running_containers()), None)
    if not container:
        raise SimyardError("No running GR00T containers found")
    runtimes.start_in_container(container, settings.script, settings.arguments(host, request.port))
    if not _wait(lambda: _speaks_zmq(host, request.port), request.timeout):
        raise SimyardError(
            f"the service in {container} did not start within {request.timeout:g} seconds. It may still be loading; "
            f"if not, check that the container has GR00T {settings.release} and shares the host's network"
        )
    return container


def _stop(request: _Request) -> dict[str, object]:
    port = request.port
    if LocalService(port).stop():
        return {"port": port, "message": f"Service on port {port} stopped"}
    if not _speaks_zmq(request.host, port):
        return {"port": port, "message": f"No service running on port {port}"}
    for container in [request.container_name] if request.container_name else runtimes.running_containers():
        for signal in ("TERM", "KILL"):
            runtimes.signal_in_container(container, port, signal)
            if _wait(lambda: not _speaks_zmq(request.host, port), runtimes.STOP_WAIT_S):
                message = f"GR00T service on port {port} stopped in container {container}"
                return {"port": port, "container": container, "message": message}
    raise SimyardError(f"the service on port {port} was not started by this tool, so it was left running")


def _speaks_zmq(host: str, port: int) -> bool:
    """True if a ZeroMQ socket listens there. One greets first, with this byte, even while its program is busy."""
    try:
        with socket.create_connection((_reached_at(host), port), 0.5) as connection:
            return connection.recv(1) == b"\xff"
    except OSError:
        return False


def _refuses_strangers(host: str, port: int, timeout_s: float) -> bool:
    client: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.REQ)
    with client:
        client.setsockopt(zmq.LINGER, 0)
        client.connect(f"tcp://{_reached_at(host)}:{port}")
        client.send(msgpack.packb({"endpoint": "ping"}))
        return bool(client.poll(int(timeout_s * 1000))) and b"Unauthorized" in client.recv()


def _reached_at(host: str) -> str:
    return "127.0.0.1" if host == "0.0.0.0" else host


def _wait(condition: Callable[[], bool], timeout_s: float) -> bool:
    deadline = time.monotonic() + timeout_s
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return holds


_ACTIONS = {
    "find_containers": _find_containers,
    "list": _list,
    "status": _status,
    "start": _start,
    "restart": _start,
    "stop": _stop,
}
