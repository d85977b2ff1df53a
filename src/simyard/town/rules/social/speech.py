"""What a line that a mind wrote passes on: the claim that the mind names, with the stance that the speaker holds."""

from typing import NamedTuple

from simyard.people import claims
from simyard.people.claims import Stance
from simyard.town.rules.social import beliefs
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer


class Line(NamedTuple):
    text: str
    fact: Fact | None = None
    stance: Stance = "believes"


def line_of(world: TownState, speaker: Person, answer: Answer) -> Line:
    """Makes a line of a mind's answer.

    Nobody can pass on what they have not heard. A claim that is named and not spoken is added to the words.
    """
    text = answer["say"]
    key = answer.get("fact")
    meant = world.facts[key] if key and key in speaker.knows else None
    stance = beliefs.stance_of(speaker, key)
    if meant and stance:
        is_spoken = stance == "believes" and meant.text in text
        return Line(text if is_spoken else f"{text} {claims.in_words(meant, stance)}".strip(), meant, stance)
    found = claims.stated_in(text, beliefs.claims_known(world, speaker))
    return Line(text, *found) if found else Line(text)
