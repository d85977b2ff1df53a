"""The threads that draw."""

import functools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from simyard.cores import usable_cores

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

THREADS = min(usable_cores(), 8)


def in_parallel(work: Callable[[ItemT], ResultT], items: Sequence[ItemT]) -> list[ResultT]:
    """Maps `work` over the items on several threads. The calling thread does the last one, which spares it a wait."""
    if THREADS == 1:
        return [work(item) for item in items]
    others = [_pool(os.getpid()).submit(work, item) for item in items[:-1]]
    try:
        last = work(items[-1])
    finally:
        wait(others)
    return [*(future.result() for future in others), last]


@functools.cache
def _pool(process_id: int) -> ThreadPoolExecutor:
    """The thread pool of a process. Each has its own, because threads do not survive a fork."""
    return ThreadPoolExecutor(THREADS, "simyard-render")
