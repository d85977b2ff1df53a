"""Reads times of day and spans of time."""

import re

from typing_extensions import TypedDict

from simyard.town.state.clock import DAY, HOUR, MINUTE, seconds_of
from simyard.town.state.errand_values import StepData

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_NUMBERS |= {"ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "sixty": 60}
_SPOKEN = _NUMBERS | {"eleven": 11, "twelve": 12, "fifty": 50, "quarter": 15, "half": 30, "couple": 2, "few": 5}
_COUNT = rf"(?:\d{{1,4}}|(?:(?:twenty|thirty|forty|fifty)[ -])?(?:{'|'.join(_SPOKEN)}))"
_SPAN = re.compile(
    rf"(?<![\w.:-])(?:(?P<count>{_COUNT})(?: of)?(?: an)? ?|an? )"
    r"(?P<unit>minute|min|hour|hr)s?(?P<and_half> and a half)?\b"
)
_CLOCK = re.compile(
    rf"(?:\b(?P<lead>at|by|around|about|for|say) |@ ?|(?<![\w.:-]))"
    rf"(?P<said>(?:(?P<offset>{_COUNT}) (?P<side>past|after|to) |(?P<half>half) )?"
    rf"(?P<hour>noon|midday|midnight|{_COUNT})(?:[:.](?P<digits>\d\d)| (?P<words>fifteen|thirty|forty[ -]five))?"
    r"(?: ?(?P<mark>[ap]\.?m|o'?clock|ish))?)\b"
)
_HALF_DAYS = {"am": r"\bmorning\b", "pm": r"\b(?:afternoon|evening|tonight|night)\b"}
WAKING_HOUR = 7  # a bare hour before this is taken for the afternoon


class When(TypedDict, total=False):
    """The fields of a step that give its time."""

    at: str
    minutes: int
    tomorrow: bool


def time_of(now: int, step: StepData) -> int:
    """The moment that a step's time stands for, as seen from `now`."""
    if "at" not in step:
        return now + step["minutes"] * MINUTE
    at = now // DAY * DAY + seconds_of(step["at"])
    return at + DAY if step.get("tomorrow") or at <= now else at


def minutes_in(span: str) -> int:
    """Reads "ten minutes", "2 hours" or "hour", but not a bare "minutes"."""
    if span == "half hour":
        return 30
    match = re.fullmatch(r"(?:([a-z]+) |(\d{1,4}) ?)?(minute|min|hour)(s?)", span)
    if not match or (match[4] and not (match[1] or match[2])):
        raise ValueError(span)
    return (_NUMBERS[match[1]] if match[1] else int(match[2] or 1)) * (60 if match[3] == "hour" else 1)


def exact_time(words: str) -> When:
    """Reads a time that leaves no doubt, or raises ValueError. "At 4" could be in either half of the day."""
    if words.startswith("in "):
        return {"minutes": minutes_in(words[3:])}
    pattern = r"(?:today |tomorrow )?(?:at )?(\d{1,2})(?::(\d\d))? ?([ap]m)?(?: today| tomorrow)?"
    match = re.fullmatch(pattern, words.replace("noon", "12pm"))
    if not match or not (1 <= int(match[1]) <= 12 if match[3] else match[2] and len(match[1]) == 2):
        raise ValueError(words)
    hour = int(match[1])
    if match[3]:
        hour = hour % 12 + (12 if match[3] == "pm" else 0)
    return {"at": f"{hour:02d}:{match[2] or '00'}", "tomorrow": "tomorrow" in words}


def spans_in(text: str) -> dict[str, int]:
    """Finds the spans of time in everyday speech, and returns the minutes of each by its words."""
    spans = {}
    for match in _SPAN.finditer(text.casefold()):
        minutes = _count(match["count"] or "1")
        if match["unit"].startswith("h"):
            is_part = match["count"] in ("half", "quarter")
            minutes = minutes if is_part else minutes * 60 + (30 if match["and_half"] else 0)
        if 1 <= minutes <= DAY // MINUTE:
            spans[match[0]] = minutes
    return spans


def times_in(text: str, now: int) -> dict[str, When]:
    """Finds the times in everyday speech, by their words.

    A bare hour is the next such hour of the waking day. That is a guess, so the player must be shown it.
    """
    text = text.casefold().replace("’", "'")
    times: dict[str, When] = {}
    for match in _CLOCK.finditer(_SPAN.sub("-", text)):
        if at := _clock_time(match, text, now):
            times[match["said"]] = {"at": at, "tomorrow": True} if "tomorrow" in text else {"at": at}
    for words, minutes in spans_in(text).items():
        times[words] = {"minutes": minutes}
    return times


def _count(words: str) -> int:
    return int(words) if words.isdigit() else sum(_SPOKEN[word] for word in re.split("[ -]", words))


def _clock_time(match: re.Match[str], text: str, now: int) -> str | None:
    named_hour = {"noon": 12, "midday": 12, "midnight": 0}.get(match["hour"])
    hour = _count(match["hour"]) if named_hour is None else named_hour
    minute = _count(match["digits"] or match["words"] or "0")
    is_marked = any(match[part] for part in ("lead", "side", "half", "digits", "words", "mark"))
    half_day = next((mark for mark, words in _HALF_DAYS.items() if re.search(words, text)), "")
    if hour > 23 or minute > 59 or not (is_marked or half_day or named_hour is not None):
        return None
    offset = _count(match["offset"] or match["half"] or "0")
    minute += -offset if match["side"] == "to" else offset
    mark = (match["mark"] or "").replace(".", "")
    half_day = mark if mark in _HALF_DAYS else half_day
    if named_hour is None and 1 <= hour <= 12 and not match["hour"].startswith("0"):
        has_passed = "tomorrow" not in text and hour * HOUR + minute * MINUTE <= now % DAY
        is_later = half_day == "pm" if half_day else hour == 12 or hour < WAKING_HOUR or has_passed
        hour = hour % 12 + (12 if is_later else 0)
    hour, minute = divmod((hour * 60 + minute) % (DAY // MINUTE), 60)
    return f"{hour:02d}:{minute:02d}"
