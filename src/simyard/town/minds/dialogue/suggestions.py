"""Things that a player could say next. The offline mind has an answer to each."""

from collections.abc import Iterator, Sequence

from simyard.people.conversation import Utterance
from simyard.people.reading import Subject, subjects_in
from simyard.town.minds.knowledge import goods
from simyard.town.minds.knowledge.viewpoint import Viewpoint

OFFERED = 3
_FOLLOW_UPS = {
    "person": ("Where is {}?", "What do you think of {}?"),
    "place": ("How do I get to {}?",),
    "item": ("Where can I get {}?",),
}
_OPENERS = ("Any news?", "Tell me about yourself.", "Who are your friends?", "What are your plans?")


def suggestions(view: Viewpoint, lines: Sequence[Utterance], *, has_offer: bool) -> list[str]:
    """Follows up what the last line named, and then opens new topics. Nothing is suggested twice."""
    if has_offer:
        return ["Yes please.", "No thanks."]
    said = {line.text for line in lines}
    openers = (*(["What do you sell?"] if goods.own_shop(view) else []), *_OPENERS, "What is there to see?")
    follow_ups = [line for line in _follow_ups(view, lines[-1].text if lines else "") if line not in said]
    return list(dict.fromkeys([*follow_ups[: OFFERED - 1], *(line for line in openers if line not in said)]))[:OFFERED]


def _follow_ups(view: Viewpoint, text: str) -> Iterator[str]:
    for subject in subjects_in(text, view.vocabulary):
        is_a_topic = subject.kind in _FOLLOW_UPS and subject not in view.members
        if is_a_topic and (name := _name_of(view, subject)) in text:
            yield from (form.format(name) for form in _FOLLOW_UPS[subject.kind])


def _name_of(view: Viewpoint, subject: Subject) -> str:
    if subject.kind == "person":
        return view.world.people[subject.key].name
    return view.place_name(subject.key) if subject.kind == "place" else view.world.setting.items[subject.key].name
