"""Words that depend on a number."""

from collections.abc import Iterable


def counted(count: float, noun: str, plural: str = "") -> str:
    """Words a count, as in "1 trial" and "1,200 trials"."""
    number = f"{count:,}" if isinstance(count, int) else f"{count:g}"
    return f"{number} {noun if number == '1' else plural or noun + 's'}"


def joined(parts: Iterable[str]) -> str:
    """Joins one or more parts, as in "Maya, Noah and Elena"."""
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last
