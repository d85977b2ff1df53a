"""Finds a model's files: in a folder, in the hub's cache, or by downloading them once."""

import functools
import hashlib
import sys
from contextlib import suppress
from pathlib import Path

from huggingface_hub import snapshot_download

from simyard.models.errors import ModelError

TORCH_FILES = ["*.json", "*.safetensors", "*.txt", "*.jinja", "*.model"]
CHAT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja", "model*.safetensors"]
ONNX_FILES = ["tokenizer.json", "onnx/model.onnx"]


def weights_in(name: str, patterns: list[str]) -> str:
    """Gives a hub model's commit, or a digest of a folder's files."""
    folder = Path(name)
    if not folder.is_dir():
        return _commit(name, tuple(patterns))
    # The folders inside hold other checkpoints, which are not loaded.
    files = {file for pattern in ("[!.]*", *patterns) for file in folder.glob(pattern) if file.is_file()}
    listing = hashlib.sha256()
    try:
        for file in sorted(files):
            status = file.stat()
            digest = _digest(file.resolve(), (status.st_size, status.st_mtime_ns, status.st_ctime_ns))
            listing.update(f"{file.relative_to(folder).as_posix()} {digest}\n".encode())
    except OSError as error:
        raise ModelError(f"cannot read the model {name}: {error}") from None
    return f"sha256:{listing.hexdigest()}"


@functools.cache
def _commit(name: str, patterns: tuple[str, ...]) -> str:
    return model_folder(name, list(patterns)).name


@functools.lru_cache(maxsize=1024)
def _digest(file: Path, version: tuple[int, ...]) -> str:
    """Hashes a file. `version` is only a part of the cache's key."""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def model_folder(name: str, patterns: list[str]) -> Path:
    if Path(name).is_dir():
        return Path(name)
    with suppress(OSError, ValueError):
        # With no network call here, a model that was fetched once also starts offline.
        cached = Path(snapshot_download(name, allow_patterns=patterns, local_files_only=True))
        # Another program may have fetched only the config.
        if any(file.suffix in (".safetensors", ".onnx") for file in cached.rglob("*")):
            return cached
    print(f"Fetching {name} from the Hugging Face hub. This happens once.", file=sys.stderr)
    try:
        return Path(snapshot_download(name, allow_patterns=patterns))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        cause = " ".join(str(error).split())
        raise ModelError(
            f"cannot fetch the model {name}; check its name and the network, or name a folder: {cause}"
        ) from None
