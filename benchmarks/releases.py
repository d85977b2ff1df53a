"""An earlier commit of Simyard, as a peer."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]


@contextmanager
def release(commit: str) -> Iterator[dict[str, str]]:
    """The environment in which `python -m simyard` is that commit's, on today's libraries."""
    archive = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield os.environ | {"PYTHONPATH": str(Path(folder, "src"))}


def cpu_seconds(arguments: Iterable[object], folder: str, environment: Mapping[str, str]) -> float:
    """Of one `simyard` command, with any processes that it starts."""
    before, command = os.times(), [sys.executable, "-m", "simyard", *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system
