"""Values that remember how they were typed, since only the setting that takes one knows whether it is text."""

from collections.abc import Iterator
from typing import TypeVar

SWITCH_WORDS = {"yes": True, "no": False, "on": True, "off": False}


class SwitchWord(str):
    """A yes, no, on or off with no quotes. It is text, which a setting that wants a boolean reads as one."""

    @property
    def is_on(self) -> bool:
        return SWITCH_WORDS[self.lower()]


class SpelledNumber:
    """A number such as 010 or 1.10. Pydantic calls `str` on a number where text is wanted, and gets the spelling."""

    spelling: str
    number: float

    def __str__(self) -> str:
        return self.spelling


class _SpelledInt(SpelledNumber, int):
    pass


class _SpelledFloat(SpelledNumber, float):
    pass


NumberT = TypeVar("NumberT", int, float)


def spelled(number: NumberT, spelling: str) -> NumberT | SpelledNumber:
    """Gives the number, which keeps its spelling if Python would write it otherwise."""
    if str(number) == spelling:
        return number
    kept = _SpelledInt(number) if isinstance(number, int) else _SpelledFloat(number)
    kept.spelling = spelling
    kept.number = number
    return kept


def spelled_float(spelling: str) -> object:
    """Reads a float that keeps its spelling, for the `parse_float` of `json.loads`."""
    return spelled(float(spelling), spelling)


def scalars_in(data: object, *place: str) -> Iterator[tuple[str, object]]:
    """Gives each value inside nested lists and mappings, with its dotted key."""
    if not isinstance(data, dict | list):
        yield ".".join(place), data
        return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield from scalars_in(value, *place, str(key))


def spellings_in(data: object) -> dict[str, str]:
    """Gives what JSON would lose of `data`: the spelling of each number that has one of its own, by dotted key."""
    return {key: value.spelling for key, value in scalars_in(data) if isinstance(value, SpelledNumber)}
