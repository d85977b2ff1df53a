"""What residents know of themselves: who they are, their work, their day and how they feel."""

import re
from collections.abc import Iterator

from simyard.people.notes import Note
from simyard.people.reading import Subject, subjects_in
from simyard.town.minds.knowledge import goods
from simyard.town.minds.knowledge.viewpoint import Viewpoint, continued, listed
from simyard.town.rules.body.habits import habit
from simyard.town.rules.social import meetings
from simyard.town.state import clock
from simyard.wording import counted

LOW, HIGH = 35, 65  # of a need, from 0 to 100
PLANS_TOLD, ROUTINE_TOLD = 3, 10
_PARTS_OF_THE_DAY = {
    "morning": ("05:00", "12:00"),
    "afternoon": ("12:00", "18:00"),
    "evening tonight": ("18:00", "24:00"),
}
_PLANNING = "will doing going plan planned plans up where"


def notes(view: Viewpoint) -> Iterator[Note]:
    me = view.me
    persona = view.persona
    introduction = f"I am {view.resident.name}, {view.role_of(me.key)} here in {view.town}."
    yield Note(f"{introduction} {persona.bio}".strip(), me, "yourself story background")
    yield Note(introduction, me, "who name called")
    yield Note(doing(view), me, "doing up busy", "today moment")
    yield Note(home(view), me, "live home house address", "where who")
    yield Note(work(view), me, "job work living occupation profession", "where kind")
    yield Note(feeling(view), me, "how feeling hungry tired lonely", "day doing going today morning")
    yield Note(feeling(view), None, "how", "going things")
    yield Note(_pockets(view), me, "money credits carrying pockets", "how much many got")
    yield from _plans(view)
    if haunts := dict.fromkeys(
        view.place_name(entry.place) for entry in persona.routine if entry.place != persona.home
    ):
        yield Note(f"I spend my time at {listed(haunts)}.", me, "favourite favorite", "place spot town")
    if persona.bio:
        yield Note(persona.bio, me, "before brought end come become", f"how why did up place town {view.town.lower()}")
    if persona.goal:
        goal = f"My goal is to {continued(persona.goal)}"
        yield Note(goal, me, "goal goals dream dreams ambition", "life")
        yield Note(goal, mentions=(me, *subjects_in(goal, view.vocabulary)))
    for name, value in persona.attributes.items():
        cues = "age old" if name == "age" else name.replace("_", " ")
        yield Note(f"My {name.replace('_', ' ')} is {value}.", me, cues, "how")
    for sentence in re.findall(r"[^.!?]+[.!?]*", persona.bio):
        yield Note(sentence.strip(), also="did all", mentions=(me,))


def in_brief(view: Viewpoint) -> list[str]:
    """What a model is always told in talk with a player. It does not change from line to line."""
    day = "; ".join(_habits(view))
    return [goods.on_sale(view), *([f"My usual day: {day}."] if day else [])]


def habit_notes(view: Viewpoint) -> list[Note]:
    return [Note(f"I am usually {habit}.") for habit in _habits(view)]


def _habits(view: Viewpoint) -> list[str]:
    return [
        f"{_own(entry.activity)} at {view.place_name(entry.place)}{f' from {entry.at}' if entry.at else ''}"
        for entry in view.persona.routine[:ROUTINE_TOLD]
    ]


def home(view: Viewpoint) -> str:
    if not (place := view.persona.home):
        return f"I live here in {view.town}."
    others = view.housemates_of(view.resident.id)
    return f"I live at {view.place_name(place)}{f', with {others}' if others else ', by myself'}."


def work(view: Viewpoint) -> str:
    place = view.workplace_of(view.resident.id)
    return f"I am {view.role_of(view.resident.id)}{f', and I work at {view.place_name(place)}' if place else ''}."


def doing(view: Viewpoint) -> str:
    resident = view.resident
    if errand := view.world.errands.get(resident.errand or ""):
        return f'I am on an errand: "{errand.text}"'
    return f"Just now I am {_own(resident.doing or habit(view.persona, view.world.now).doing)}."


def feeling(view: Viewpoint) -> str:
    needs = view.resident.needs
    states = {"hungry": needs["hunger"] > HIGH, "tired": needs["energy"] < LOW, "lonely": needs["social"] < LOW}
    felt = [word for word, is_felt in states.items() if is_felt]
    return f"I am a little {listed(felt)}, but well enough." if felt else "I am well, and not hungry or tired."


def _pockets(view: Viewpoint) -> str:
    items = view.world.setting.items
    carried = [counted(view.resident.credits, "credit"), *(items[key].name for key in view.resident.inventory)]
    return f"I have {listed(carried)} on me."


def _plans(view: Viewpoint) -> Iterator[Note]:
    world = view.world
    resident = view.resident
    entries = [(entry.at or "", entry.activity, entry.place) for entry in view.persona.routine]
    if resident.plan and resident.planned_on == world.now // clock.DAY:
        entries = [(entry["at"], entry["activity"], entry["place"]) for entry in resident.plan]
    promised = [world.facts[meeting.fact].text for meeting in meetings.promised(world, resident)]
    spans = {"plans plan planned later next schedule": (clock.time_of_day(world.now), "24:00"), **_PARTS_OF_THE_DAY}
    for cues, (first, last) in spans.items():
        coming = [entry for entry in entries if not entry[0] or first <= entry[0] < last][:PLANS_TOLD]
        parts = [f"{_own(what)} at {view.place_name(place)}{f' from {at}' if at else ''}" for at, what, place in coming]
        text = f"My plan is {listed(parts)}." if parts else "I have nothing more planned."
        places = tuple(Subject("place", place) for *_, place in coming)
        yield Note(" ".join([text, *promised]), view.me, cues, f"{_PLANNING} got today day", places)


def _own(activity: str) -> str:
    """Turns an activity, as an onlooker would tell it, into the doer's words."""
    return re.sub(r"\b(?:his|her|their)\b", "my", continued(activity))
