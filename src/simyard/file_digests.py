"""Hashes files by content, and reads each again only after it has changed."""

import functools
import hashlib
from pathlib import Path

ABSENT = "absent"
DIGITS = 16


def sha256_of(file: Path) -> str:
    """Gives the file's SHA-256, or raises OSError."""
    status = file.stat()
    return _hashed(file.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def file_digest(file: Path) -> str:
    """Gives the start of the file's SHA-256, or raises OSError."""
    return sha256_of(file)[:DIGITS]


def digest_of(path: Path) -> str:
    """Hashes a file's content, or a folder's names and where it leads if it is a link. Anything else is ABSENT."""
    try:
        if path.is_dir():
            names = sorted(bytes(entry.relative_to(path)) for entry in path.iterdir() if entry.name != "__pycache__")
            target = bytes(path.readlink()) if path.is_symlink() else b""
            return hashlib.sha256(b"\0".join([target, *names])).hexdigest()[:DIGITS]
        return file_digest(path) if path.is_file() else ABSENT
    except OSError:
        return ABSENT


@functools.cache
def _hashed(file: Path, *version: int) -> str:
    """Hashes a file. `version` is only a part of the cache's key."""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
