"""Keeps what is slow to make in the user's cache folder, under a digest of all that it depends on.

Each entry is one zip file, whose checksums show any damage. A file is whole or absent, and any process may write or
remove one at any time: a missing or damaged one is made again. Those used longest ago go first.
"""

import functools
import hashlib
import os
import time
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError

MAX_BYTES = 1_000_000_000  # a building of 18,000 square metres takes about 55 MB, and each goal in it 12 MB
MAX_PACKAGE_BYTES = 500_000_000  # about 250 generated buildings

Arrays = Sequence[np.ndarray]


def digest_of(parts: Iterable[object]) -> str:
    """The SHA-256 of the parts. Arrays and bytes count by their contents, and anything else by its `repr`."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, bytes):
            part = np.frombuffer(part, np.uint8)
        if isinstance(part, np.ndarray):
            digest.update(f"{part.dtype}{part.shape}".encode())
            digest.update(np.ascontiguousarray(part).data)
        else:
            digest.update(f"{part!r}\n".encode())
    return digest.hexdigest()


def source_digest(files: Iterable[Path]) -> str:
    """A digest of source files, for a key. Another release may make another thing of the same inputs."""
    return digest_of(file.read_bytes() for file in sorted(files))


def cache_folder(kind: str = "scenes") -> Path:
    """The folder of one kind of entry, which has a size limit of its own."""
    return platformdirs.user_cache_path("simyard") / kind


def cached(key: Iterable[object], make: Callable[[], Arrays], keep: Callable[[Arrays], bool] = bool) -> Arrays:
    """Returns the arrays that `make` gives, from the disk if they are there. `keep` says if they are worth a file."""
    path = cache_folder() / f"{digest_of([_code_digest(), *key])[:40]}.npz"
    arrays = load_arrays(path)
    if not arrays:
        arrays = make()
        if keep(arrays):
            save_arrays(path, arrays)
    return arrays


def load_arrays(path: Path) -> Arrays:
    """Reads an entry's arrays, or none if it is missing or damaged."""
    try:
        with zipfile.ZipFile(path) as stored:
            arrays = [np.lib.format.read_array(stored.open(name)) for name in stored.namelist()]
    except Exception:  # the readers of zip files and arrays each have many ways to say that a file is damaged
        return []
    _mark_used(path)
    return arrays


def save_arrays(path: Path, arrays: Arrays) -> None:
    """Writes an entry if it can. A cache that cannot be written only costs time."""
    if sum(array.nbytes for array in arrays) < MAX_BYTES / 2:
        with suppress(SimyardError):
            _store(path, lambda partial: np.savez(partial, *arrays), MAX_BYTES)


def cached_package(name: str, key: Iterable[object], write: Callable[[Path], None]) -> Path:
    """Returns the path of the .usdz file that `write` makes. Raises SimyardError if it cannot be written."""
    path = cache_folder("buildings") / f"{name}-{digest_of(key)[:16]}.usdz"
    if not whole_members(path):
        _store(path, write, MAX_PACKAGE_BYTES)
    _mark_used(path)
    return path


def whole_members(path: Path) -> list[str]:
    """The names in a zip file, or none if it is missing or damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            return [] if archive.testzip() else archive.namelist()
    except Exception:  # the reader of zip files has many ways to say that one is damaged
        return []


@functools.cache
def _code_digest() -> str:
    package = Path(__file__).parent
    others = (
        "twin/tasks/targets.py",
        "twin/tasks/view_estimates.py",
        "scenes/building/regions.py",
        "scenes/geometry/sampling.py",
    )
    return source_digest(
        [*package.glob("spatial/**/*.py"), *package.glob("render/*.py"), *map(package.joinpath, others)]
    )


def _store(path: Path, write: Callable[[Path], None], max_bytes: int) -> None:
    # Processes that race make the same content, and each puts a whole file in place.
    with in_place_when_whole(path) as partial:
        write(partial)
    _mark_used(path)
    _trim(path, max_bytes)


def _mark_used(path: Path) -> None:
    with suppress(OSError):  # the file may be absent, or the cache read-only
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))


def _trim(newest: Path, max_bytes: int) -> None:
    """Removes the files beside `newest` that were used longest ago, until the rest fit."""
    files = []
    for path in newest.parent.glob(f"*{newest.suffix}"):
        with suppress(OSError):  # another process may be trimming too
            status = path.stat()
            files.append((status.st_atime_ns, status.st_size, path))
    total = sum(size for _, size, _ in files)
    for _, size, path in sorted(files):
        if total > max_bytes and path != newest:
            total -= size
            with suppress(OSError):
                path.unlink()
