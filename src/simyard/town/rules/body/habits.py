"""Where a resident usually is at each time of day."""

from collections import Counter
from typing import NamedTuple

from simyard.town.state import clock
from simyard.town.state.clock import DAY, HOUR, MINUTE
from simyard.town.state.scenario import Persona

# A routine without times goes round and round, by day.
UNTIMED_S, UNTIMED_DAY = 30 * MINUTE, range(7 * HOUR, 22 * HOUR)
WORKING_DAY = range(9 * HOUR, 17 * HOUR)


class Intent(NamedTuple):
    """Where a resident wants to be now, and what for."""

    place: str
    doing: str
    asleep: bool = False
    need: str | None = None
    is_chosen: bool = False  # it is the resident's `pursuit`


def habit(persona: Persona, now: int) -> Intent:
    """What a resident usually does at this time, which is common knowledge."""
    if persona.routine[0].at is None:
        if now % DAY not in UNTIMED_DAY:
            return Intent(persona.home or persona.routine[-1].place, "Sleeping", True)
        entry = persona.routine[(now % DAY - 8 * HOUR) // UNTIMED_S % len(persona.routine)]
    else:
        time = clock.time_of_day(now)
        entry = max(persona.routine, key=lambda activity: ((activity.at or "") <= time, activity.at))
    return Intent(entry.place, entry.activity, entry.asleep)


def workplace(persona: Persona) -> str | None:
    """Where the routine spends most of the working day, which may be at home."""
    if not persona.routine:
        return None
    spent = Counter(habit(persona, time).place for time in WORKING_DAY[::UNTIMED_S])
    return spent.most_common(1)[0][0]
