"""The two places where a GR00T server can run: a Docker container, or a process on this machine."""

import contextlib
import ipaddress
import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

import docker
import platformdirs
import psutil

from simyard.compat.strands_robots.gr00t_launcher import TOKEN_VARIABLE
from simyard.errors import SimyardError

COMMAND_VARIABLE = "SIMYARD_GR00T_COMMAND"
LAUNCHER = Path(__file__).with_name("gr00t_launcher.py")
STOP_WAIT_S = 3


class Container(TypedDict):
    """A Docker container, as the tool's answer lists it."""

    name: str
    image: str
    status: str
    ports: list[object]


@contextlib.contextmanager
def _docker() -> Iterator[Any]:
    try:
        with contextlib.closing(docker.from_env(timeout=20)) as client:
            yield client.api
    except (docker.errors.DockerException, OSError) as error:
        raise SimyardError(
            f"Docker failed: {str(error)[:300]}. To run GR00T without Docker, set {COMMAND_VARIABLE}."
        ) from None


def containers() -> list[Container]:
    """Lists the containers that hold GR00T."""
    with _docker() as api:
        listed = api.containers(all=True)
    found = []
    for container in listed:
        name = container["Names"][0].lstrip("/")
        image = container["Image"]
        if "gr00t" in image.lower() or ("isaac" in image.lower() and "jetson" in name.lower()):
            ports = container.get("Ports") or []
            found.append(Container(name=name, image=image, status=container["Status"], ports=ports))
    return found


def running_containers() -> list[str]:
    return [container["name"] for container in containers() if container["status"].startswith("Up")]


def start_in_container(name: str, script: str, arguments: list[str]) -> None:
    environment = {TOKEN_VARIABLE: os.environ.get(TOKEN_VARIABLE, "")}
    _execute(name, ["python", "-c", LAUNCHER.read_text(), script, *arguments], environment)


def signal_in_container(name: str, port: int, signal: str) -> None:
    _execute(name, ["pkill", f"-{signal}", "-f", rf"(inference_service|run_gr00t_server)\.py.*--port {port}( |$)"])


def _execute(container: str, command: list[str], environment: dict[str, str] | None = None) -> None:
    with _docker() as api:
        api.exec_start(api.exec_create(container, command, environment=environment), detach=True)


def local_command() -> str:
    return os.environ.get(COMMAND_VARIABLE, "").strip()


def _with_launcher(command: list[str]) -> list[str]:
    """Puts the launcher into a command. Only one of the form `... python ... script.py` has a place for it."""
    for at, word in enumerate(command):
        if word.endswith(".py") and any(
            re.match(r"python[\d.]*(exe)?$", Path(earlier).name) for earlier in command[:at]
        ):
            return [*command[:at], "-c", LAUNCHER.read_text(), *command[at:]]
    return command


class LocalService:
    """A server that we started. It is noted on disk, so that another program can stop it and nothing else is killed."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._note, self.log = (self._folder() / f"{port}{suffix}" for suffix in (".json", ".log"))

    @classmethod
    def running(cls) -> list["LocalService"]:
        services = (cls(int(note.stem)) for note in sorted(cls._folder().glob("[0-9]*.json")))
        return [service for service in services if service.process()]

    def start(self, arguments: list[str]) -> None:
        command = [*_with_launcher(shlex.split(local_command(), posix=os.name == "posix")), *arguments]
        try:
            with self.log.open("wb") as log:
                process = psutil.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
                )
            self._note.write_text(json.dumps({"pid": process.pid, "created": process.create_time()}))
        except OSError as error:
            raise SimyardError(f"cannot run {COMMAND_VARIABLE} ({command[0]}): {error.strerror}") from None

    def process(self) -> psutil.Process | None:
        with contextlib.suppress(OSError, ValueError, psutil.Error):
            note = json.loads(self._note.read_text())
            process = psutil.Process(note["pid"])
            if process.create_time() == note["created"] and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def listens_beyond_loopback(self) -> bool:
        addresses = []
        for process in self._processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                addresses += [one.laddr.ip for one in process.net_connections("tcp") if one.laddr.port == self.port]
        return any(not ipaddress.ip_address(address).is_loopback for address in addresses)

    def stop(self) -> bool:
        alive = self._processes()
        was_running = bool(alive)
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for process in alive:
                with contextlib.suppress(psutil.NoSuchProcess):
                    end(process)
            _, alive = psutil.wait_procs(alive, STOP_WAIT_S)
        self._note.unlink(missing_ok=True)
        return was_running

    def _processes(self) -> list[psutil.Process]:
        process = self.process()
        return [process, *process.children(recursive=True)] if process else []

    @staticmethod
    def _folder() -> Path:
        return platformdirs.user_cache_path("simyard/gr00t", ensure_exists=True)
