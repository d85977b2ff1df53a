"""What a line that a mind wrote passes on. Its words decide, so that counts follow what was said."""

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
    known = [*beliefs.claims_known(world, speaker), *filter(None, [meant])]
    if found := claims.stated_in(world.setting.vocabulary, text, known, meant=meant):
        fact, stance = found
    elif meant:
        fact = meant
        stance = answer.get("stance") or beliefs.stance_of(speaker, meant.id) or "believes"
        text = f"{text} {claims.in_words(meant, stance)}".strip()
    else:
        return Line(text)
    beliefs.take_stance(world, speaker, fact, stance)
    return Line(text, fact, stance)
