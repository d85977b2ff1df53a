"""Runs the graph over one sequence of tokens, and keeps the prompts that it has read."""

import mmap
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime

from simyard.models.backends.local.embedded.checkpoint import Checkpoint
from simyard.models.backends.local.embedded.graph import WEIGHTS_FILE
from simyard.models.backends.local.embedded.mapped_pages import release_pages_of
from simyard.models.backends.local.embedded.prefix_cache import BLOCK_TOKENS, Prefix, PrefixCache

FATAL_ONLY = 4  # ONNX Runtime's log level; its errors are raised as well


class Decoder:
    """A loaded model, and the keys and values of the `length` tokens that it is reading. For one thread at a time."""

    def __init__(self, checkpoint: Checkpoint, graph: Path, context_tokens: int) -> None:
        design = checkpoint.architecture
        self.context_tokens = min(context_tokens, design.max_position_embeddings)
        self.length = 0
        self._checkpoint = checkpoint
        self._prefixes = PrefixCache((graph.parent.name, self.context_tokens, onnxruntime.__version__))
        self._session = _open_session(graph)
        # ONNX Runtime has repacked the weights, and would keep 0.3 GB of the default model's originals as well.
        release_pages_of(graph.with_name(WEIGHTS_FILE))
        shape = (2 * design.num_hidden_layers, 1, design.key_value_heads, self.context_tokens, design.head_size)
        # Pages of a mapping take memory only once they are written. numpy's huge pages would take it all at once.
        self._state = np.frombuffer(
            mmap.mmap(-1, 4 * int(np.prod(shape)), access=mmap.ACCESS_COPY), np.float32
        ).reshape(shape)
        self._blocks_in_state: Prefix = ()
        angles = design.rotation_angles(self.context_tokens)
        self._rotations = {"cos": np.cos(angles).astype(np.float32), "sin": np.sin(angles).astype(np.float32)}
        self._binding = self._session.io_binding()
        for name, table in self._rotations.items():
            self._binding.bind_cpu_input(name, table)
        # The order of binding is the order of the outputs.
        self._binding.bind_output("logits")
        for index, state in enumerate(self._state):
            place = ("cpu", 0, np.float32, state.shape, state.ctypes.data)
            self._binding.bind_input(f"past.{index}", *place)
            self._binding.bind_output(f"present.{index}", *place)

    def read_blocks(self, tokens: Prefix, lasting: int, background: bool) -> Iterator[None]:
        """Starts a sequence with these whole blocks, and yields after each that it had to compute.

        Those within the first `lasting` tokens are worth keeping on disk.
        """
        self.length = 0
        for end in range(BLOCK_TOKENS, len(tokens) + 1, BLOCK_TOKENS):
            prefix = tokens[:end]
            if self._blocks_in_state[:end] == prefix:
                self.length = end
            elif (cached := self._prefixes.get(prefix)) is not None:
                self._add_block(prefix, cached)
            else:
                self.read(list(prefix[-BLOCK_TOKENS:]), wanted=0)
                # The state gets the rounded block too, so that it equals what the cache will give back.
                block = self._state[..., end - BLOCK_TOKENS : end, :].astype(np.float16)
                self._add_block(prefix, block)
                self._prefixes.keep(prefix, block, background=background, lasting=end <= lasting)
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

    def _add_block(self, prefix: Prefix, block: np.ndarray) -> None:
        self.length = len(prefix)
        self._state[..., self.length - BLOCK_TOKENS : self.length, :] = block
        self._blocks_in_state = prefix

    def _overwrite_from(self, position: int) -> None:
        self._blocks_in_state = self._blocks_in_state[: position - position % BLOCK_TOKENS]


def _open_session(graph: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = FATAL_ONLY
    # Threads that spin while they wait would take the cores that the rest of the program needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
