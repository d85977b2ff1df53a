"""What each language's reader finds in a sentence, before defaults and conflicts are settled."""

from dataclasses import dataclass, field
from typing import Literal

from simyard.embodied.language.points import ImagePoint

Verb = Literal["move", "turn", "look", "hold", "done", "look around", "pixel"]
Direction = Literal["forward", "back", "left", "right", "up", "down", "around"]
Unit = Literal["m", "deg", "step", "bare", "unknown"]
# An order is carried out, a refusal cancels one, and anything else only mentions a movement.
Stance = Literal["order", "refusal", "mention"]


@dataclass(frozen=True)
class Amount:
    """A number from a reply, with lengths in metres and angles in degrees."""

    value: float
    unit: Unit
    text: str


@dataclass
class Phrase:
    """One verb, with its directions and amounts."""

    verb: Verb
    text: str = ""
    stance: Stance = "order"
    directions: list[Direction] = field(default_factory=list)
    amounts: list[Amount] = field(default_factory=list)
    diagonal: bool = False
    # Why it cannot be carried out, such as "left or right".
    doubt: str = ""
    # It comes after "then", so a hold does not take back what went before.
    in_sequence: bool = False
    # It comes with "instead" or under "Action:", so it takes back all that went before.
    replaces: bool = False
    # It goes on from the order before it, and is no new thought.
    follows: bool = False
    # It is stated later, but is to be done earlier: "move forward, but first turn left".
    comes_first: bool = False
    shares_sentence: bool = False  # with a movement
    has_verb: bool = True
    point: ImagePoint | None = None


def split_by_axis(phrase: Phrase) -> list[Phrase]:
    """Splits a phrase such as "look up and to the left" into its vertical and its level movement."""
    vertical = [way for way in phrase.directions if way in ("up", "down")]
    level = [way for way in phrase.directions if way not in vertical]
    if not (vertical and level):
        return [phrase]
    doubt = phrase.doubt or ("it does not say which way the amount applies" if phrase.amounts else "")
    return [Phrase(phrase.verb, phrase.text, phrase.stance, [*ways], doubt=doubt) for ways in (vertical, level)]
