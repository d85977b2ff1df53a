"""Shares one decoder between threads. A request in the background gives way to any other."""

import threading
import time
from collections.abc import Callable
from typing import Self

import numpy as np

from simyard.models.backends.local.embedded.decoder import BLOCK_TOKENS, Decoder


class Queue:
    """Who has the decoder, and who waits. The first to come goes first, but the background goes last."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._turns: list[Turn] = []
        self._holder: Turn | None = None

    def wait_for(self, turn: "Turn") -> None:
        """Waits until the turn has the decoder. A turn that has it hands it to any that ranks higher."""
        with self._changed:
            if turn not in self._turns:
                self._turns.append(turn)
            if self._holder is turn:
                self._holder = None
                self._changed.notify_all()
            self._changed.wait_for(lambda: self._holder is None and self._first() is turn)
            self._holder = turn

    def leave(self, turn: "Turn") -> None:
        with self._changed:
            self._turns.remove(turn)
            if self._holder is turn:
                self._holder = None
            self._changed.notify_all()

    def is_first(self, turn: "Turn") -> bool:
        with self._changed:
            return self._first() is turn

    def _first(self) -> "Turn":
        return min(self._turns, key=lambda turn: turn.background)


class Turn:
    """One request's use of the decoder. Giving way changes nothing that it computes.

    `check_time` is called between steps with the seconds that it has worked, and may raise.
    """

    def __init__(self, decoder: Decoder, queue: Queue, background: bool, check_time: Callable[[float], None]) -> None:
        self.background = background
        self._decoder = decoder
        self._queue = queue
        self._check_time = check_time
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
        in_blocks = (len(tokens) - 1) // BLOCK_TOKENS * BLOCK_TOKENS
        self._blocks = tuple(tokens[:in_blocks])
        self._read_blocks()
        return np.asarray(self.read(tokens[in_blocks:])[0])

    def read(self, tokens: list[int], wanted: int = 1) -> np.ndarray:
        """Adds tokens to the sequence, and gives the logits that follow each of the last `wanted` of them."""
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
        while any(self._must_give_way() for _ in self._decoder.read_blocks(self._blocks)):
            self._wait()

    def _must_give_way(self) -> bool:
        self._check_time(time.monotonic() - self._started)
        return not self._queue.is_first(self)

    def _wait(self) -> None:
        before = time.monotonic()
        self._queue.wait_for(self)
        self._started += time.monotonic() - before
