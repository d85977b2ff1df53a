"""Converts a model once, and keeps the result in the user's cache folder."""

import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from simyard.atomic import in_place_when_whole
from simyard.disk_cache import cache_folder, digest_of
from simyard.models.backends.local.embedded.checkpoint import Checkpoint
from simyard.models.backends.local.embedded.graph import GRAPH_FILE, write_graph

# Raise it with any change to the graph or to the rounding.
GRAPH_VERSION = 1


def converted(checkpoint: Checkpoint, weights: str, rounded: bool, on_share: Callable[[float], None]) -> Path:
    """Gives the path of the graph. Its folder is whole or absent, and a second process waits for the first."""
    folder = cache_folder("models") / f"v{GRAPH_VERSION}-{digest_of([weights, rounded])[:16]}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                print("Converting the model for this computer. This happens once.", file=sys.stderr)
                with in_place_when_whole(folder) as partial:
                    partial.mkdir()
                    write_graph(checkpoint, partial, rounded, on_share)
    return folder / GRAPH_FILE
