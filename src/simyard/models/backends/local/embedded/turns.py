"""Shares one decoder between threads. A request in the background gives way to any other."""

import threading
import time
from typing import Self

import numpy as np

from simyard.models.backends.local.embedded.decoder import Decoder
from simyard.models.backends.local.embedded.prefix_cache import BLOCK_TOKENS
from simyard.models.config import ModelConfig
from simyard.models.errors import timed_out, too_long


class Queue:
    """Who has the decoder, and who waits. The first to come goes first, but the background goes last."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._turns: list[Turn] = []
        self._holder: Turn | None = None
        self._is_closed = False

    def wait_for(self, turn: "Turn") -> None:
        """Waits until the turn has the decoder. A turn that has it hands it to any that ranks higher."""
        with self._changed:
            if turn not in self._turns:
                self._turns.append(turn)
            if self._holder is turn:
                self._holder = None
                self._changed.notify_all()
            self._changed.wait_for(lambda: self._holder is None and self.is_first(turn))
            self._holder = turn

    def leave(self, turn: "Turn") -> None:
        with self._changed:
            self._turns.remove(turn)
            if self._holder is turn:
                self._holder = None
            self._changed.notify_all()

    def is_first(self, turn: "Turn") -> bool:
        with self._changed:
            return not self._is_closed and turn is min(self._turns, key=lambda other: other.background)

    def close(self) -> None:
        """Waits for the step under way, and lets no other begin. Python aborts if it exits in the middle of one."""
        with self._changed:
            self._is_closed = True
            self._changed.wait_for(lambda: self._holder is None)


class Turn:
    """One request's use of the decoder. Giving way changes nothing that it computes.

    Its time counts only while it has the decoder. `lasting` is how many of its prompt's tokens are kept on disk.
    """

    def __init__(self, decoder: Decoder, queue: Queue, config: ModelConfig, background: bool, lasting: int) -> None:
        self.background = background
        self._decoder = decoder
        self._queue = queue
        self._config = config
        self._lasting = lasting
        self._blocks: tuple[int, ...] = ()
        self._started = time.monotonic()

    def __enter__(self) -> Self:
        try:
            self._wait()
        except BaseException:
            self._queue.leave(self)
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        self._queue.leave(self)

    def read_prompt(self, tokens: list[int]) -> np.ndarray:
        """Starts the sequence, and gives the logits of the token that follows."""
        self._require_room(len(tokens))
        in_blocks = (len(tokens) - 1) // BLOCK_TOKENS * BLOCK_TOKENS
        self._blocks = tuple(tokens[:in_blocks])
        self._read_blocks()
        return np.asarray(self.read(tokens[in_blocks:])[0])

    def read(self, tokens: list[int], wanted: int = 1) -> np.ndarray:
        """Adds tokens to the sequence, and gives the logits that follow each of the last `wanted` of them."""
        self._require_room(self._decoder.length + len(tokens))
        if self._must_give_way():
            rest = self._decoder.copy_from(len(self._blocks))
            self._wait()
            self._read_blocks()
            self._decoder.append(rest)
        return self._decoder.read(tokens, wanted)

    def take_back(self, count: int) -> None:
        """Removes the last tokens that were added after the prompt."""
        self._decoder.length -= count

    def _read_blocks(self) -> None:
        while any(
            self._must_give_way() for _ in self._decoder.read_blocks(self._blocks, self._lasting, self.background)
        ):
            self._wait()

    def _require_room(self, length: int) -> None:
        if length > self._decoder.context_tokens:
            raise too_long(self._config.label, self._decoder.context_tokens, is_a_setting=True)

    def _must_give_way(self) -> bool:
        if time.monotonic() - self._started > self._config.timeout_s:
            raise timed_out(self._config.label, self._config.timeout_s)
        return not self._queue.is_first(self)

    def _wait(self) -> None:
        before = time.monotonic()
        self._queue.wait_for(self)
        self._started += time.monotonic() - before
