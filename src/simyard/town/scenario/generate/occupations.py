"""Where someone with a given job and age spends the day."""

import random
import re
from collections.abc import Mapping
from typing import NamedTuple

from simyard.town.state.clock import MINUTE, seconds_of, time_of_day
from simyard.town.state.values import Value

JOB_COLUMNS = ("role", "job", "occupation", "profession")
SCHOOL_AGES, RETIRES_AT = range(5, 18), 67
MAX_SHIFT_MIN = 30  # so that people do not all set off together


class Workplace(NamedTuple):
    name: str
    work: str
    jobs: str  # a pattern
    style: str = "house"
    furniture: str = "table"


WORKPLACES = {
    "school": Workplace("School", "Teaching", r"teach|tutor|lectur|profess?or|headm", furniture="bookshelf"),
    "clinic": Workplace(
        "Clinic", "Seeing patients", r"nurs|doctor|physi[co]i?[at]|medic|dent[ia]|pharma|therap|vet|carer|midwi|surgeon"
    ),
    "cafe": Workplace(
        "Cafe", "Serving customers", r"caf[eé]|barista|cook|chef|bak[ei]r|wait[er]|bar(?:tender|man|maid)", "cafe"
    ),
    "shop": Workplace("Shop", "Minding the counter", r"shop|cashier|sales|grocer|retail|butcher|florist", "shop"),
    "garden": Workplace("Allotments", "Tending the beds", r"farm|garden|grower|beekeep|forest|fisher"),
    "studio": Workplace(
        "Studio", "Making something new", r"artist|paint|design|music|photo|potter|sculpt|actor|danc", "studio", "easel"
    ),
    "library": Workplace(
        "Library", "Working among the books", r"librar|archiv|writer|author|histor|journal", furniture="bookshelf"
    ),
    "workshop": Workplace(
        "Workshop",
        "Building and mending",
        r"carpent|joiner|mechanic|build|plumb|electric|weld|smith|tailor|factory|driver",
        furniture="workbench",
    ),
    "office": Workplace("Office", "Working at a desk", r""),
}
_PUPIL, _NO_WORK = r"student|pupil|schoolchild", r"retire|pension|unemploy|jobless|homemaker|stay.at.home|child|none"
_ORDINARY_JOBS = (
    "Cafe worker",
    "Shop assistant",
    "Office worker",
    "Gardener",
    "Teacher",
    "Joiner",
    "Office worker",
    "Nurse",
)


class Occupation(NamedTuple):
    role: str
    kind: str | None  # of workplace
    work: str


def occupation_of(person: Mapping[str, Value], number: int, *, has_jobs: bool) -> Occupation:
    """Works out a person's occupation. If the file gives nobody a job, those of working age are dealt ordinary ones."""
    job = next((str(person[column]) for column in JOB_COLUMNS if column in person), "")
    age = person.get("age")
    if not job and isinstance(age, int | float) and not SCHOOL_AGES.stop <= age < RETIRES_AT:
        job = "Pensioner" if age >= RETIRES_AT else "Pupil" if age >= SCHOOL_AGES.start else "Child"
    job = job or ("" if has_jobs or "workplace" in person else _ORDINARY_JOBS[number % len(_ORDINARY_JOBS)])
    role = job[:1].upper() + job[1:] or "Resident"
    if re.search(rf"\b(?:{_PUPIL})", job, re.I):
        return Occupation(role, "school", "Having lessons")
    if "workplace" not in person and (not job or re.match(rf"(?:{_NO_WORK})\w*\b(?! ?care)", job, re.I)):
        return Occupation(role, None, "")
    words = f"{job} {person.get('workplace', '')}"
    kind = next(key for key, place in WORKPLACES.items() if re.search(rf"\b(?:{place.jobs}|{key})", words, re.I))
    return Occupation(role, kind, WORKPLACES[kind].work)


def routine_of(
    occupation: Occupation, home: str, workplace: str | None, shared: dict[str, str], rng: random.Random
) -> list[dict[str, object]]:
    """Makes a day's routine. `shared` has the neighbourhood's own id for its green, cafe, shop, market and garden."""
    breaks = (("cafe", "Having lunch"), ("green", "Eating a sandwich"), ("market", "Finding lunch"))
    outings = (("green", "Taking a stroll"), ("market", "Browsing the stalls"), ("cafe", "Catching up with neighbours"))
    lunch, evening, errand = (
        (shared[place], doing) for place, doing in map(rng.choice, (breaks, outings, (("shop", "Shopping"), *outings)))
    )
    morning = (workplace, occupation.work) if workplace else errand
    afternoon = (workplace, occupation.work) if workplace else (home, "Pottering about")
    day = {"07:00": (home, "Having breakfast"), "08:30": morning, "12:30": lunch, "13:30": afternoon, "17:00": evening}
    day |= {"19:30": (home, "Having supper"), "22:30": (home, "Sleeping")}
    shift = rng.randint(-MAX_SHIFT_MIN, MAX_SHIFT_MIN) * MINUTE
    return [
        {"at": time_of_day(seconds_of(at) + shift), "place": place, "activity": doing, "asleep": doing == "Sleeping"}
        for at, (place, doing) in day.items()
    ]
