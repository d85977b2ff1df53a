"""Town time: whole seconds since the midnight before the first day."""

import re

TICK_S = 3
MINUTE, HOUR, DAY = 60, 3600, 86_400
# At 1x speed, this many simulated seconds pass in a real one.
PACE = 6


def seconds_of(time_of_day: str) -> int:
    hours, minutes = time_of_day.split(":")
    return int(hours) * HOUR + int(minutes) * MINUTE


def time_of_day(seconds: int) -> str:
    return f"{seconds % DAY // HOUR:02d}:{seconds % HOUR // MINUTE:02d}"


def in_words(seconds: int) -> str:
    return f"day {seconds // DAY + 1}, {time_of_day(seconds)}"


def seconds_at(moment: str) -> int:
    """Reads "09:30" or "day 2 09:30", and so what `in_words` writes. Raises ValueError for anything else."""
    words = " ".join(moment.lower().split())
    if not (match := re.fullmatch(r"(?:day 0*([1-9]\d{0,5}),? )?((?:[01]?\d|2[0-3]):[0-5]\d)", words)):
        raise ValueError('write a time as "09:30", or as "day 2 09:30"')
    return (int(match[1] or 1) - 1) * DAY + seconds_of(match[2])
