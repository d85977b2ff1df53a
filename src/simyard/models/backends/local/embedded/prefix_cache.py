"""Keeps the keys and values of prompts that have been read, a block of tokens at a time."""

from collections import OrderedDict
from pathlib import Path

import numpy as np

from simyard.disk_cache import cache_folder, digest_of, load_arrays, save_arrays

# A prompt is always read in the same blocks, so what happens to be cached changes no bit of the result.
BLOCK_TOKENS = 16
MEMORY_BYTES = 130_000_000  # 1,600 tokens of the default model

Prefix = tuple[int, ...]


class PrefixCache:
    """Holds each block under all the tokens up to its end, on disk or in memory."""

    def __init__(self, model_key: object) -> None:
        self._model_key = model_key
        # Apart, so that thinking in the background cannot push out all of a player's conversation.
        self._in_memory = {background: OrderedDict[Prefix, np.ndarray]() for background in (True, False)}

    def get(self, prefix: Prefix) -> np.ndarray | None:
        for blocks in self._in_memory.values():
            if prefix in blocks:
                _mark_used(blocks, prefix)
                return blocks[prefix]
        return next(iter(load_arrays(self._file(prefix))), None)

    def keep(self, prefix: Prefix, block: np.ndarray, *, background: bool, lasting: bool) -> None:
        """Keeps a `lasting` block on disk, where later processes find it too, and any other in memory."""
        if lasting:
            file = self._file(prefix)
            save_arrays(file, [block])
            if file.exists():
                return
        self._in_memory[background][prefix] = block
        _mark_used(self._in_memory[background], prefix)
        while sum(map(len, self._in_memory.values())) * block.nbytes > MEMORY_BYTES:
            max(self._in_memory.values(), key=len).popitem(last=False)

    def _file(self, prefix: Prefix) -> Path:
        return cache_folder("prompts") / f"{digest_of([self._model_key, prefix])[:40]}.npz"


def _mark_used(blocks: OrderedDict[Prefix, np.ndarray], prefix: Prefix) -> None:
    """Marks the block and then those before it, so that a prompt's end is dropped before its start."""
    for end in range(len(prefix), 0, -BLOCK_TOKENS):
        if prefix[:end] in blocks:
            blocks.move_to_end(prefix[:end])
