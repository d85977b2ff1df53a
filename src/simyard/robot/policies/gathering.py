"""Joins requests that come from several threads into batches."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

# A batch waits for latecomers for this share of the time that the last one took, and never longer than the limit.
LINGER_SHARE = 0.5
MAX_LINGER_S = 0.2

RequestT = TypeVar("RequestT")
ReplyT = TypeVar("ReplyT")


class Gatherer(Generic[RequestT, ReplyT]):
    """Sends one batch at a time. Whichever thread has the turn sends all that is waiting, its own request or not."""

    def __init__(self, batch_size: int) -> None:
        self.members = 0  # those who may ask; a batch that has them all waits for nobody
        self._batch_size = batch_size
        self._waiting: list[tuple[RequestT, Future[ReplyT]]] = []
        self._changed = threading.Condition()
        self._is_sending = False
        self._linger_s = 0.0

    def join(self) -> None:
        with self._changed:
            self.members += 1

    def leave(self) -> None:
        with self._changed:
            self.members -= 1
            self._changed.notify_all()

    def ask(self, request: RequestT, send: Callable[[list[RequestT]], Sequence[ReplyT]]) -> ReplyT:
        """Waits for the reply. What `send` raises is raised for every request of its batch."""
        reply = Future[ReplyT]()
        with self._changed:
            self._waiting.append((request, reply))
            self._changed.notify_all()
        while batch := self._next_batch(reply):
            self._send(batch, send)
        return reply.result()

    def _next_batch(self, reply: Future[ReplyT]) -> list[tuple[RequestT, Future[ReplyT]]]:
        """Waits for the turn and takes a batch, or gives nothing once the reply has come."""
        with self._changed:
            self._changed.wait_for(lambda: reply.done() or not self._is_sending)
            if reply.done():
                return []
            self._is_sending = True
            self._changed.wait_for(lambda: len(self._waiting) >= min(self.members, self._batch_size), self._linger_s)
            batch = self._waiting[: self._batch_size]
            del self._waiting[: self._batch_size]
            return batch

    def _send(
        self, batch: list[tuple[RequestT, Future[ReplyT]]], send: Callable[[list[RequestT]], Sequence[ReplyT]]
    ) -> None:
        began = time.monotonic()
        try:
            answers = send([request for request, _ in batch])
        except BaseException as error:  # raised again in each thread that waits
            for _, reply in batch:
                reply.set_exception(error)
        else:
            for (_, reply), answer in zip(batch, answers, strict=True):
                reply.set_result(answer)
        with self._changed:
            self._linger_s = min(LINGER_SHARE * (time.monotonic() - began), MAX_LINGER_S)
            self._is_sending = False
            self._changed.notify_all()
