"""Finds a model's files: in a folder, in the hub's cache, or by downloading them once."""

import sys
from contextlib import suppress
from pathlib import Path

from huggingface_hub import snapshot_download

from simyard.models.errors import ModelError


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
