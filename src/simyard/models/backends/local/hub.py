"""Finds a model's files: in a folder, in the hub's cache, or by downloading them once."""

import functools
import hashlib
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from simyard.file_digests import sha256_of
from simyard.models.errors import FetchFailed, ModelError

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
            listing.update(f"{file.relative_to(folder).as_posix()} {sha256_of(file)}\n".encode())
    except OSError as error:
        raise ModelError(f"cannot read the model {name}: {error}") from None
    return f"sha256:{listing.hexdigest()}"


@functools.cache
def _commit(name: str, patterns: tuple[str, ...]) -> str:
    return model_folder(name, list(patterns)).name


def local_folder(name: str, patterns: list[str]) -> Path | None:
    """Finds the model with no network call, so that one that was fetched once also starts offline."""
    if Path(name).is_dir():
        return Path(name)
    with suppress(OSError, ValueError):
        cached = _snapshot(name, allow_patterns=patterns, local_files_only=True)
        # Another program may have fetched only the config.
        if any(file.suffix in (".safetensors", ".onnx") for file in cached.rglob("*")):
            return cached
    return None


def model_folder(name: str, patterns: list[str], progress_bar: type | None = None) -> Path:
    """Finds the model, or else downloads it. `progress_bar` is a kind of tqdm."""
    if folder := local_folder(name, patterns):
        return folder
    print(f"Fetching {name} from the Hugging Face hub. This happens once.", file=sys.stderr)
    try:
        return _snapshot(name, allow_patterns=patterns, tqdm_class=progress_bar)
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        cause = " ".join(str(error.__cause__ or error).split())
        raise FetchFailed(
            f"cannot fetch the model {name}; check its name and the network, or name a folder: {cause}"
        ) from None


def _snapshot(name: str, **options: Any) -> Path:
    # Imported here, so that a back end can first say which extra is missing.
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(name, **options))
