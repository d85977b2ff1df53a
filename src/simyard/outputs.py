"""Tells a file that a command wrote, and may write again, from one that holds someone's work."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from simyard.errors import SimyardError


def note_written(path: Path) -> None:
    """Remembers the file's content in the user's cache. If that fails, replacing the file takes --force."""
    with suppress(OSError):
        note = _note_on(path)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(_digest(path))


def refuse_to_lose(path: Path) -> None:
    """Raises SimyardError unless the file is absent, or is just as a command left it."""
    if not path.exists():
        return
    with suppress(OSError):
        if _note_on(path).read_bytes() == _digest(path):
            return
    raise SimyardError(f"{path} already exists, and may hold your work; name a new file, or add --force")


def _note_on(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    return platformdirs.user_cache_path("simyard") / "outputs" / name


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
