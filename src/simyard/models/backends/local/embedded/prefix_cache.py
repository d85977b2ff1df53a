"""Keeps the keys and values of prompts that have been read, a block of tokens at a time."""

from collections import OrderedDict
from pathlib import Path

import numpy as np

from simyard.disk_cache import cache_folder, digest_of, load_arrays, save_arrays

# A prompt is always read in the same blocks, so what happens to be cached changes no bit of the result.
BLOCK_TOKENS = 16
MEMORY_BYTES = 300_000_000  # 1,500 tokens of the default model

Prefix = tuple[int, ...]


class PrefixCache:
    """Holds each block under all the tokens up to its end: the latest in memory, and the lasting ones on disk too."""

    def __init__(self, model_key: object) -> None:
        self._model_key = model_key
        self._blocks = OrderedDict[Prefix, np.ndarray]()

    def get(self, prefix: Prefix) -> np.ndarray | None:
        if prefix in self._blocks:
            return self._blocks[prefix]
        return next(iter(load_arrays(self._file(prefix))), None)

    def keep(self, prefix: Prefix, block: np.ndarray) -> None:
        """Keeps the block in memory, and drops those used longest ago. A prompt's end goes before its start."""
        self._blocks[prefix] = block
        for end in range(len(prefix), 0, -BLOCK_TOKENS):
            if prefix[:end] in self._blocks:
                self._blocks.move_to_end(prefix[:end])
        while len(self._blocks) * block.nbytes > MEMORY_BYTES:
            self._blocks.popitem(last=False)

    def save(self, prefix: Prefix, block: np.ndarray) -> None:
        """Keeps the block on disk, where later processes find it too."""
        save_arrays(self._file(prefix), [block])

    def _file(self, prefix: Prefix) -> Path:
        return cache_folder("prompts") / f"{digest_of([self._model_key, prefix])[:40]}.npz"
