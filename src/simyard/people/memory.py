"""A resident's memories, and what a world provides to keep them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Memory(NamedTuple):
    """One entry of a resident's memory stream."""

    id: int
    resident: str
    time: int  # simulated seconds
    kind: str  # seed, saw, heard, said, did or reflection
    text: str
    importance: int
    about: str | None = None  # another person
    sources: Sequence[int] = ()  # for a reflection, the memories that it rests on


class MemoryStore(Protocol):
    """Keeps memories and their embeddings."""

    def memories(self, resident: str, *, limit: int) -> list[Memory]:
        """Returns the resident's newest memories, oldest first."""

    def lasting_memories(self, resident: str, limit: int) -> list[Memory]:
        """Returns the newest whose importance is at least `importance.PERSONAL`, oldest first."""

    def vector(self, key: bytes) -> bytes | None:
        """Returns what was kept under the key, if anything."""

    def keep_vectors(self, vectors: dict[bytes, bytes]) -> None:
        """Keeps each vector under its key."""
