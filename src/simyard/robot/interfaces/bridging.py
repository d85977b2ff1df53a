"""Calls async code from synchronous code, and the other way round. Either way, a wait can be stopped."""

import asyncio
import contextvars
import functools
import threading
import weakref
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

from simyard.robot.policies.stopping import POLL_S, call_until, raise_if_stopped

CLEAN_UP_S = 0.5  # for a policy that is cancelled

T = TypeVar("T")


class _PerThread(threading.local):
    """A policy may hold a connection that belongs to one event loop, so each thread keeps to the same loop."""

    @functools.cached_property
    def loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        weakref.finalize(threading.current_thread(), loop.close)
        return loop

    @functools.cached_property
    def helper(self) -> Executor:
        return ThreadPoolExecutor(1, "async-policy")


_this_thread = _PerThread()


def wait_for(awaitable: Awaitable[T]) -> T:
    """Runs it in this thread. A thread whose loop is already running, as a notebook's is, hands it to a helper."""
    if asyncio._get_running_loop():
        waiting: Future[T] = _this_thread.helper.submit(contextvars.copy_context().run, lambda: wait_for(awaitable))
        return waiting.result()
    loop = _this_thread.loop
    task = asyncio.ensure_future(awaitable, loop=loop)
    try:
        while not task.done():
            loop.run_until_complete(asyncio.wait([task], timeout=POLL_S))
            raise_if_stopped()
    finally:
        task.cancel()
        if not task.done() or task.cancelled() or task.exception():  # which also marks the exception as seen
            loop.run_until_complete(asyncio.wait([task], timeout=CLEAN_UP_S))
    return task.result()


async def in_thread(work: Callable[[], T], thread: Executor | None = None) -> T:
    """Runs work on a thread. Cancelling this stops the work at its next step or poll, and waits for that."""
    stop = threading.Event()
    future = asyncio.get_running_loop().run_in_executor(thread, call_until, stop, work)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        stop.set()
        await asyncio.gather(future, return_exceptions=True)
        raise
