"""The two places where a GR00T server can run: a Docker container, or a process on this machine."""

import contextlib
import json
import os
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docker
import platformdirs
import psutil

from simyard.errors import SimyardError

COMMAND_VARIABLE = "SIMYARD_GR00T_COMMAND"
SCRIPT_IN_CONTAINER = "/opt/Isaac-GR00T/scripts/inference_service.py"
STOP_WAIT_S = 3


@contextlib.contextmanager
def _docker() -> Iterator[Any]:
    try:
        with contextlib.closing(docker.from_env(timeout=20)) as client:
            yield client.api
    except (docker.errors.DockerException, OSError) as error:
        raise SimyardError(
            f"Docker failed: {str(error)[:300]}. To run GR00T without Docker, set {COMMAND_VARIABLE}."
        ) from None


def containers() -> list[dict[str, Any]]:
    with _docker() as api:
        found = [
            {
                "name": each["Names"][0].lstrip("/"),
                "image": each["Image"],
                "status": each["Status"],
                "ports": each.get("Ports") or [],
            }
            for each in api.containers(all=True)
        ]
    return [
        each
        for each in found
        if "isaac" in each["image"].lower() and ("gr00t" in each["image"].lower() or "jetson" in each["name"].lower())
    ]


def running_containers() -> list[str]:
    return [each["name"] for each in containers() if each["status"].startswith("Up")]


def start_in_container(name: str, arguments: list[str]) -> None:
    _execute(name, ["python", SCRIPT_IN_CONTAINER, *arguments])


def signal_in_container(name: str, port: int, signal: str) -> None:
    _execute(name, ["pkill", f"-{signal}", "-f", rf"inference_service\.py.*--port {port}( |$)"])


def _execute(container: str, command: list[str]) -> None:
    with _docker() as api:
        api.exec_start(api.exec_create(container, command), detach=True)


class LocalService:
    """Is noted on disk, so that another program can stop it, and nothing that we did not start is ever killed."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._note, self.log = (self._folder() / f"{port}{suffix}" for suffix in (".json", ".log"))

    @classmethod
    def running(cls) -> list["LocalService"]:
        services = (cls(int(note.stem)) for note in sorted(cls._folder().glob("[0-9]*.json")))
        return [service for service in services if service.process()]

    def start(self, arguments: list[str]) -> None:
        command = [*shlex.split(os.environ[COMMAND_VARIABLE], posix=os.name == "posix"), *arguments]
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

    def stop(self) -> bool:
        process = self.process()
        alive = [process, *process.children(recursive=True)] if process else []
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for each in alive:
                with contextlib.suppress(psutil.NoSuchProcess):
                    end(each)
            _, alive = psutil.wait_procs(alive, STOP_WAIT_S)
        self._note.unlink(missing_ok=True)
        return process is not None

    @staticmethod
    def _folder() -> Path:
        return platformdirs.user_cache_path("simyard/gr00t", ensure_exists=True)
