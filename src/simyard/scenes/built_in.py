"""Keeps generated buildings in the user's cache."""

import functools
import hashlib
import os
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import platformdirs

# About 250 buildings. Those used longest ago go first, so one that another process has just asked for stays.
MAX_CACHE_BYTES = 500_000_000


def cached_building(seed: int) -> Path:
    """The building of this seed as a .usdz file. It is written on first use, and again if it is stale or damaged."""
    name = hashlib.sha256(f"{_generator_hash()} {seed}".encode()).hexdigest()[:16]
    path = platformdirs.user_cache_path("simyard") / "buildings" / f"building-{name}.usdz"
    if not _is_whole(path):
        from simyard.scenes.generate.files import write_building
        from simyard.scenes.generate.generate import generate_building

        # Processes that race write the same building, and each puts a whole file in place.
        write_building(generate_building(seed), path)
        _trim(path)
    with suppress(OSError):  # a cache may be read-only
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
    return path


def _is_whole(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as package:
            return bool(package.namelist()) and package.testzip() is None
    except Exception:  # the reader of zip files has many ways to say that one is damaged
        return False


@functools.cache
def _generator_hash() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()


def _trim(newest: Path) -> None:
    stats = {}
    for file in newest.parent.glob("building-*.usdz"):
        with suppress(OSError):  # another process may be trimming too
            stats[file] = file.stat()
    total = sum(stat.st_size for stat in stats.values())
    for file in sorted(stats.keys() - {newest}, key=lambda each: stats[each].st_atime_ns):
        if total <= MAX_CACHE_BYTES:
            break
        total -= stats[file].st_size
        with suppress(OSError):
            file.unlink()
