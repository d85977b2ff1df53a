"""Town time: whole seconds since the midnight before the first day."""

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
