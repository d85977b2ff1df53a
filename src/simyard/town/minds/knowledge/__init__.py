"""What a resident knows of the town, as notes. The offline mind answers from them, and a model is shown them."""

import heapq
from collections.abc import Iterable
from itertools import islice

from simyard.people.notes import Note
from simyard.people.reading import Subject
from simyard.town.minds.knowledge import goods, neighbours, news, oneself, places
from simyard.town.minds.knowledge.viewpoint import Viewpoint

MAX_SUBJECTS = 12  # of one line; a large town has hundreds of bakers and benches
_ABOUT = {
    "person": neighbours.about_person,
    "place": places.about_place,
    "thing": places.about_thing,
    "item": goods.about_item,
}


def notes_of(view: Viewpoint, subjects: Iterable[Subject]) -> list[Note]:
    """What the resident always has in mind, and what they know of these subjects. Of equals, the first is preferred."""
    notes = [*news.notes(view), *oneself.notes(view), *goods.notes(view), *neighbours.notes(view), *places.notes(view)]
    others = (subject for subject in subjects if subject != view.me)
    for subject in sorted(others, key=view.remoteness)[:MAX_SUBJECTS]:
        notes += _ABOUT[subject.kind](view, subject)
    return notes


def notes_within_reach(view: Viewpoint) -> list[Note]:
    """Notes on goods, things and habits that a line may mean without naming them, for a search by meaning."""
    setting = view.world.setting
    items = [Subject("item", key) for key in islice(setting.items, MAX_SUBJECTS)]
    described = (Subject("thing", str(key)) for key, thing in enumerate(setting.scenario.things) if thing.description)
    things = heapq.nsmallest(MAX_SUBJECTS, described, key=view.remoteness)
    notes = [note for subject in (*items, *things) for note in _ABOUT[subject.kind](view, subject)]
    return [*notes, *oneself.habit_notes(view)]
