"""Runs the graph over one sequence of tokens, and keeps the prompts that it has read."""

import mmap
from collections import OrderedDict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime

from simyard.models.backends.local.embedded.checkpoint import Checkpoint

# A prompt is always read in the same blocks, so what happens to be cached changes no bit of the result.
BLOCK_TOKENS = 16
CACHE_BYTES = 500_000_000
FATAL_ONLY = 4  # ONNX Runtime's log level; its errors are raised as well

Prefix = tuple[int, ...]


class PrefixCache:
    """The keys and values of blocks of prompts, each under all the tokens up to its end."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._blocks = OrderedDict[Prefix, np.ndarray]()

    def get(self, prefix: Prefix) -> np.ndarray | None:
        return self._blocks.get(prefix)

    def keep(self, prefix: Prefix, block: np.ndarray) -> None:
        """Keeps the block, and drops those used longest ago. A prompt's end goes before its start."""
        self._blocks[prefix] = block
        for end in range(len(prefix), 0, -BLOCK_TOKENS):
            if prefix[:end] in self._blocks:
                self._blocks.move_to_end(prefix[:end])
        while len(self._blocks) * block.nbytes > self._max_bytes:
            self._blocks.popitem(last=False)


class Decoder:
    """A loaded model, and the keys and values of the `length` tokens that it is reading. For one thread at a time."""

    def __init__(self, checkpoint: Checkpoint, graph: Path, context_tokens: int, cache_bytes: int = CACHE_BYTES):
        design = checkpoint.architecture
        self.context_tokens = min(context_tokens, design.max_position_embeddings)
        self.length = 0
        self._checkpoint = checkpoint
        self._prefixes = PrefixCache(cache_bytes)
        self._session = _open_session(graph)
        shape = (2 * design.num_hidden_layers, 1, design.key_value_heads, self.context_tokens, design.head_size)
        # Pages of a mapping take memory only once they are written. numpy's huge pages would take it all at once.
        self._state = np.frombuffer(mmap.mmap(-1, 4 * int(np.prod(shape))), np.float32).reshape(shape)
        self._blocks_in_state: Prefix = ()
        angles = design.rotation_angles(self.context_tokens)
        self._rotations = {"cos": np.cos(angles).astype(np.float32), "sin": np.sin(angles).astype(np.float32)}
        self._binding = self._session.io_binding()
        for name, table in self._rotations.items():
            self._binding.bind_cpu_input(name, table)
        self._binding.bind_output("logits")
        for index, state in enumerate(self._state):
            place = ("cpu", 0, np.float32, state.shape, state.ctypes.data)
            self._binding.bind_input(f"past.{index}", *place)
            self._binding.bind_output(f"present.{index}", *place)

    def read_blocks(self, tokens: Prefix) -> Iterator[None]:
        """Starts a sequence with these whole blocks. It yields after each that it had to compute."""
        self.length = 0
        for end in range(BLOCK_TOKENS, len(tokens) + 1, BLOCK_TOKENS):
            prefix, state = tokens[:end], self._state[..., end - BLOCK_TOKENS : end, :]
            block = self._prefixes.get(prefix)
            is_in_state = self._blocks_in_state[:end] == prefix
            is_computed = block is None and not is_in_state
            if is_computed:
                self.read(list(prefix[-BLOCK_TOKENS:]), wanted=0)
            if block is None:
                block = state.astype(np.float16)
            if not is_in_state:
                # A new block is rounded here too, so that it equals what the cache will give back.
                state[...] = block
                self._blocks_in_state = prefix
            self._prefixes.keep(prefix, block)
            self.length = end
            if is_computed:
                yield

    def read(self, tokens: list[int], wanted: int = 1) -> np.ndarray:
        """Adds tokens to the sequence, and gives the logits that follow each of the last `wanted` of them."""
        self._overwrite_from(self.length)
        length = self.length + len(tokens)
        inputs = {
            "embeddings": self._checkpoint.embeddings_of(tokens)[None],
            "wanted": np.arange(len(tokens) - wanted, len(tokens), dtype=np.int64),
            "last_position": np.array([length - 1], np.int32),
            "length": np.array([length], np.int32),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._binding.bind_output("logits")
        self._session.run_with_iobinding(self._binding)
        self.length = length
        return np.array(self._binding.get_outputs()[0].numpy()[0])

    def copy_from(self, start: int) -> np.ndarray:
        """Copies the end of the sequence, for `append` to put back after another sequence has been read."""
        return self._state[..., start : self.length, :].copy()

    def append(self, copied: np.ndarray) -> None:
        self._overwrite_from(self.length)
        start, self.length = self.length, self.length + copied.shape[-2]
        self._state[..., start : self.length, :] = copied

    def _overwrite_from(self, position: int) -> None:
        self._blocks_in_state = self._blocks_in_state[: position - position % BLOCK_TOKENS]


def _open_session(graph: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = FATAL_ONLY
    # Threads that spin while they wait would take the cores that the rest of the program needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
