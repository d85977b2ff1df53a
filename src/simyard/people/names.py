"""Compares names as a reader would: an accented letter is one character in NFC, and two in NFD."""

import unicodedata
from collections.abc import Iterable


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def namesake(name: str, known: Iterable[str]) -> str | None:
    """The known name that reads the same. A town may hold both forms of one, so the very same form goes first."""
    alike = [other for other in known if folded(other) == folded(name)]
    return min(alike, key=lambda other: other.casefold() != name.casefold(), default=None)
