"""Keeps the views that showed something new, so that a later goal can be looked for in them first."""

from abc import ABC, abstractmethod
from collections import deque

from simyard.embodied.navigation.novelty import Novelty
from simyard.embodied.navigation.perception import Ask
from simyard.embodied.navigation.view import DepthView

MAX_BYTES = 300_000_000  # about 200 views of the usual camera; the oldest go first


class ViewReader(ABC):
    """Asks the models one question about each view. `unread` holds those that it has yet to ask about."""

    def __init__(self) -> None:
        self.unread: deque[DepthView] = deque()

    def wants(self, view: DepthView) -> bool:
        """True if it must read this view, even if nothing in it is new."""
        return False

    @abstractmethod
    def read(self, view: DepthView, ask: Ask) -> None:
        """Asks about one view."""


class ViewMemory:
    """Holds the views of the whole run, and hands each to the readers of the present goal."""

    def __init__(self) -> None:
        self._novelty = Novelty()
        self._views: deque[DepthView] = deque()
        self.readers: list[ViewReader] = []

    def begin(self, readers: list[ViewReader]) -> None:
        """Takes the readers of a new goal, which start with all that has been seen, the latest first."""
        self.readers = readers
        for reader in readers:
            reader.unread = deque(reversed(self._views))

    def add(self, view: DepthView) -> None:
        if not (any(reader.wants(view) for reader in self.readers) or self._novelty.is_new(view)):
            return
        self._novelty.add(view)
        self._views.append(view)
        if len(self._views) * (view.rgb.nbytes + view.depth.nbytes) > MAX_BYTES:
            self._views.popleft()
        for reader in self.readers:
            reader.unread.appendleft(view)
