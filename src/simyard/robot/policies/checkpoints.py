"""Tells one checkpoint from another, so that a score names the weights that earned it."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from simyard.errors import SimyardError
from simyard.file_digests import sha256_of

HASH_DIGITS = 16
# Their libraries open these without Python's noticing, so no fingerprint of the code holds them.
_WEIGHT_SUFFIXES = (".safetensors", ".onnx", ".gguf", ".pt", ".pth", ".engine")


def files_hash(options: Mapping[str, object]) -> str | None:
    """Hashes the file or folder that the option `checkpoint` names. Its place and its hidden files do not count."""
    named = options.get("checkpoint")
    if not (named and isinstance(named, str)):
        return None
    root = Path(named).expanduser()
    digest = hashlib.sha256()
    try:
        if not root.exists():
            return None
        for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
            name = file.relative_to(root)
            if file.is_file() and not any(part.startswith(".") for part in name.parts):
                digest.update(f"{name.as_posix()}\0{sha256_of(file)}".encode(errors="surrogateescape"))
    except OSError as error:
        raise SimyardError(f"cannot read the checkpoint {error.filename}: {error.strerror}") from None
    return f"sha256:{digest.hexdigest()[:HASH_DIGITS]}"


def options_hash(options: Mapping[str, object]) -> str:
    """Hashes a policy's options, and the files and the folders' weights that they name."""
    values = dict(options)
    if files_hash(options):
        del values["checkpoint"]  # its content tells it from others, wherever it is
    files = [files_hash({"checkpoint": str(file)}) for value in values.values() for file in _files_named_by(value)]
    return hashlib.sha256(json.dumps([values, files], sort_keys=True, default=str).encode()).hexdigest()[:HASH_DIGITS]


def _files_named_by(value: object) -> list[Path]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [file for part in value for file in _files_named_by(part)]
    # Unlike Path's methods, these raise nothing for a text that could be no path.
    if not (isinstance(value, str) and os.path.exists(named := os.path.expanduser(value))):  # noqa: PTH110, PTH111
        return []
    path = Path(named).resolve()
    if not path.is_dir():
        return [path]
    if Path.cwd().is_relative_to(path):  # "." and "/" are seldom meant as folders of weights
        return []
    return sorted(file for file in path.rglob("*") if file.suffix in _WEIGHT_SUFFIXES)
