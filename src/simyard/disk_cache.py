"""Keeps the slow parts of setting a scene up in the user's cache folder, under a digest of all that they depend on.

A file is whole or absent, and any process may write or remove one at any time: a missing or damaged one is made again.
"""

import functools
import hashlib
import json
import os
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from simyard.atomic import in_place_when_whole, scratch_folder
from simyard.errors import SimyardError

FORMAT_VERSION = 1
MAX_BYTES = 1_000_000_000  # a building of 18,000 square metres takes about 55 MB, and each goal in it 12 MB
CHECKSUMS = "checksums.json"

Arrays = Sequence[np.ndarray]


def digest_of(parts: Iterable[object]) -> str:
    """Arrays count by their contents, and anything else by its `repr`."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            digest.update(f"{part.dtype}{part.shape}".encode())
            digest.update(np.ascontiguousarray(part).data)
        else:
            digest.update(f"{part!r}\n".encode())
    return digest.hexdigest()


def cache_folder() -> Path:
    return platformdirs.user_cache_path("simyard") / "scenes"


def cached(key: Iterable[object], make: Callable[[], Arrays], keep: Callable[[Arrays], bool] = bool) -> Arrays:
    """What `make` gives, from the disk if it is there. A cache that cannot be written only costs time.

    `keep` says whether what was made is worth a file.
    """
    path = cache_folder() / f"v{FORMAT_VERSION}-{digest_of([_code_digest(), *key])[:40]}.npz"
    if (arrays := _read(path)) is None:
        arrays = make()
        if keep(arrays) and sum(array.nbytes for array in arrays) < MAX_BYTES / 2:
            with suppress(SimyardError), in_place_when_whole(path) as partial:
                np.savez(partial, *arrays)
            _trim(path.parent)
    return arrays


def keep_folder(folder: Path, write: Callable[[Path], object]) -> None:
    """Makes a folder of the cache again unless each of its files is whole. `write` makes one where it is told to."""
    with suppress(OSError, ValueError):
        listed = dict(json.loads((folder / CHECKSUMS).read_bytes()))
        if listed and listed == _checksums(folder, listed):
            return
    try:
        with scratch_folder(folder.parent) as scratch:
            write(made := scratch / folder.name)
            names = [file.relative_to(made).as_posix() for file in made.rglob("*") if file.is_file()]
            (made / CHECKSUMS).write_text(json.dumps(_checksums(made, names)))
            # A file at a time, so that runs which start together never take the folder from under each other.
            for name in (*names, CHECKSUMS):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (made / name).replace(folder / name)
    except OSError as error:
        raise SimyardError(f"cannot write {folder}: {error.strerror}") from None


def _checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}


@functools.cache
def _code_digest() -> str:
    """Another release may work things out differently."""
    package = Path(__file__).parent
    families = sorted([*package.glob("spatial/**/*.py"), *package.glob("render/*.py")])
    others = ("twin/tasks/targets.py", "twin/tasks/view_estimates.py", "scenes/building/regions.py")
    files = [*families, *(package / name for name in others)]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _read(path: Path) -> Arrays | None:
    try:
        with zipfile.ZipFile(path) as stored:
            arrays = [np.lib.format.read_array(stored.open(name)) for name in stored.namelist()]
    except Exception:  # the readers of zip files and arrays each have many ways to say that a file is damaged
        return None
    with suppress(OSError):
        os.utime(path)
    return arrays or None


def _trim(folder: Path) -> None:
    """Removes what was used longest ago, until the rest fits."""
    files = []
    for path in folder.glob("*.npz"):
        with suppress(OSError):
            status = path.stat()
            files.append((status.st_mtime, status.st_size, path))
    total = 0
    for _, size, path in sorted(files, reverse=True):
        total += size
        if total > MAX_BYTES:
            with suppress(OSError):
                path.unlink()
