"""Writes a file or a folder so that it is whole or absent, however the program ends."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from simyard.errors import SimyardError

_SCRATCH_NAMES = f".{'[a-z0-9_]' * 8}.part"  # as `tempfile` makes them
_LOCK, _WORK = "lock", "work"
UNCLAIMED_FOR_S = 86_400  # after which a scratch folder with no lock counts as abandoned


@contextmanager
def in_place_when_whole(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Gives a hidden path to write to. A failure leaves nothing behind, and whatever was there before."""

    def refuse_to_overwrite() -> None:
        if not overwrite and path.exists():
            raise SimyardError(f"{path} already exists; name a new file")

    try:
        refuse_to_overwrite()
        # A whole folder, so that side files, such as a database's journal, go with it.
        with scratch_folder(path.parent) as scratch:
            yield (partial := scratch / path.name)
            refuse_to_overwrite()
            partial.replace(path)
    except OSError as error:
        raise SimyardError(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Gives an empty hidden folder in `parent`. If the process is killed, the next one made there removes it."""
    parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(".part", ".", parent, ignore_cleanup_errors=True) as scratch,
        FileLock(Path(scratch, _LOCK)),  # the system frees it when this process dies
    ):
        work = Path(scratch, _WORK)
        work.mkdir()
        yield work


def _remove_abandoned(parent: Path) -> None:
    for scratch in parent.glob(_SCRATCH_NAMES):
        with suppress(OSError):  # it is in use, or another process is removing it
            if (scratch / _LOCK).exists() and (scratch / _WORK).is_dir():  # its maker has held the lock
                with FileLock(scratch / _LOCK, timeout=0):
                    shutil.rmtree(scratch)
            elif time.time() - scratch.stat().st_mtime > UNCLAIMED_FOR_S:
                shutil.rmtree(scratch)
