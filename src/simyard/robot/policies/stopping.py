"""Lets another thread stop a run promptly. Whatever steps or waits calls `raise_if_stopped` as it goes."""

import threading
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import TypeVar

POLL_S = 0.02  # the longest that a wait goes without checking

T = TypeVar("T")
_stop: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class Stopped(BaseException):
    """Someone asked the run to stop. Like Ctrl+C, it passes through a policy's `except Exception`."""


def raise_if_stopped() -> None:
    stop = _stop.get()
    if stop and stop.is_set():
        raise Stopped


def call_until(stop: threading.Event, work: Callable[[], T]) -> T:
    """Calls `work`, which raises Stopped soon after `stop` is set."""
    context = copy_context()
    context.run(_stop.set, stop)
    return context.run(work)
