"""ACT and SmolVLA. LeRobot needs other versions of torch and transformers than we do, so it runs in its own process."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from simyard.errors import SimyardError
from simyard.robot.policies.openpi import OpenpiPolicy

PYTHON_VARIABLE = "SIMYARD_LEROBOT_PYTHON"
SERVER = Path(__file__).with_name("lerobot_server.py")


class _LeRobotPolicy(OpenpiPolicy):
    kind: str
    horizon = None  # the checkpoint says how many actions of a chunk are used

    def __init__(self, checkpoint: str | None = None, python: str | None = None, timeout_s: float = 120.0) -> None:
        if not checkpoint:
            raise SimyardError(
                f"the {self.kind} policy needs a checkpoint (--checkpoint): a LeRobot folder or a hub id"
            )
        folder = Path(checkpoint).expanduser()
        if not (folder / "config.json").is_file() and (
            folder.exists() or str(checkpoint).count("/") != 1 or str(checkpoint)[0] in "./~-"
        ):
            raise SimyardError(f"{checkpoint} is not a LeRobot checkpoint: it has no config.json")
        self._checkpoint = str(folder.absolute()) if folder.exists() else str(checkpoint)
        command = [*lerobot_python(python), str(SERVER), self.kind, self._checkpoint]
        with tempfile.TemporaryFile() as log:
            try:
                self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
            except OSError as error:
                raise SimyardError(f"cannot start {command[0]}: {error.strerror}") from None
            assert self._server.stdout
            port, _, self._versions = self._server.stdout.readline().decode().strip().partition(" ")
            if not port.isdecimal():
                self._server.communicate()
                log.seek(0)
                last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise SimyardError(f"cannot load the {self.kind} checkpoint {checkpoint}: {last_line[:500]}")
        super().__init__("127.0.0.1", int(port), timeout_s, image_size=256)

    @property
    def provider_name(self) -> str:
        return self.kind

    @property
    def preprocessing(self) -> dict[str, Any]:
        return {"checkpoint": self._checkpoint, "normalisation": "the checkpoint's own", "server": self._versions}

    def close(self) -> None:
        super().close()
        self._server.communicate()  # the server ends when its standard input closes


class ActPolicy(_LeRobotPolicy):
    kind = "act"


class SmolVlaPolicy(_LeRobotPolicy):
    kind = "smolvla"


def lerobot_python(named: str | None = None) -> list[str]:
    """The start of a command that runs a script where LeRobot is installed."""
    if python := named or os.environ.get(PYTHON_VARIABLE):
        return [python, "-P"]  # -P keeps this folder's lerobot.py from shadowing the package
    if not (uv := os.environ.get("UV") or shutil.which("uv")):
        raise SimyardError(
            f"install uv, which sets LeRobot up by itself, or set {PYTHON_VARIABLE} to a Python that has LeRobot"
        )
    packages = [f"--with={package}" for package in ("lerobot[smolvla]==0.4.4", "msgpack", "websockets")]
    return [uv, "run", "--quiet", "--no-project", "--isolated", "--python=3.11", *packages, "python", "-P"]
