"""Which release of LeRobot reads a checkpoint, and the command that runs Python there."""

import os
import re
import shutil
from collections.abc import Iterable

from simyard.errors import SimyardError
from simyard.robot.policies.lerobot.checkpoint import LeRobotCheckpoint

PYTHON_VARIABLE = "SIMYARD_LEROBOT_PYTHON"
OLD = "0.4.4"
CURRENT = "0.7.1"
# 0.4.4's other types need packages that PyPI lacks, such as a patched transformers for the pi family.
_KINDS_IN_OLD = ("act", "diffusion", "smolvla", "tdmpc", "vqbet", "xvla")
# Any other type's extra has the type's name. uv passes over an extra that does not exist.
_EXTRAS = {
    **dict.fromkeys(("pi0", "pi05", "pi0_fast"), "pi"),
    **dict.fromkeys(("cosmos3_edge", "cosmos3_nano"), "cosmos3"),
    "wall_x": "wallx",
}


def releases_for(checkpoint: LeRobotCheckpoint) -> tuple[str, ...]:
    """Lists LeRobot's releases to try. A checkpoint names none, and one from 0.5 can look like one from 0.4."""
    if checkpoint.is_from_0_6_or_later or checkpoint.kind not in _KINDS_IN_OLD:
        return (CURRENT,)
    return (OLD, CURRENT)


def extras_for(checkpoint: LeRobotCheckpoint) -> list[str]:
    extra = _EXTRAS.get(checkpoint.kind, checkpoint.kind)
    return [extra, "peft"] if checkpoint.uses_peft else [extra]


def users_python(named: str | None = None) -> str | None:
    return named or os.environ.get(PYTHON_VARIABLE) or None


def lerobot_python(named: str | None = None, release: str = OLD, extras: Iterable[str] = ("smolvla",)) -> list[str]:
    """Gives the start of a command that runs a script where LeRobot is installed."""
    if python := users_python(named):
        return [python, "-P"]  # -P keeps this folder's lerobot.py from shadowing the package
    numbers = re.fullmatch(r"(\d+)\.(\d+)\.\d+", release)
    if not numbers:
        raise SimyardError(f"a release of LeRobot is written like {CURRENT}, not {release[:50]!r}")
    uv = os.environ.get("UV") or shutil.which("uv")
    if not uv:
        raise SimyardError(
            f"install uv, which sets LeRobot up by itself, or set {PYTHON_VARIABLE} to a Python that has LeRobot"
        )
    python = "3.12" if (int(numbers[1]), int(numbers[2])) >= (0, 5) else "3.11"
    packages = [f"--with={package}" for package in (f"lerobot[{','.join(extras)}]=={release}", "msgpack", "websockets")]
    return [uv, "run", "--quiet", "--no-project", "--isolated", f"--python={python}", *packages, "python", "-P"]
