"""One sentence that is said to a resident, with what it names, and the phrases that replies share."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from simyard.people.vocabulary import Kind
from simyard.people.words import is_question, terms, without_accents
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Persona
from simyard.town.state.town_state import TownState

MAX_LISTED = 6
_SPELT_OUT = {
    r"\b(what|where|who|how|that|there|it|when)'?s\b": r"\1 is",
    r"\bcan'?t\b": "can not",
    r"n't\b": " not",
    r"'re\b": " are",
    r"\bi'?m\b": "i am",
    r"'ve\b": " have",
    r"'d\b": " would",
    r"'ll\b": " will",
    r"\b(?:u|ya)\b": "you",
    r"\bur\b": "your",
    r"\br\b": "are",
}
# They frame a question, and are not what it is about.
FRAMING = frozenset(
    terms(
        """remember recall memory anything something everything tell know hear heard seen see think please like really
        happen happened lately today much more bit little thing things talk say said ask well know ever get got true"""
    )
)


class RuleReply(NamedTuple):
    """A reply that rules made. With a `cue`, memory is searched for it, and `otherwise` is said if nothing fits."""

    text: str
    fact: str | None = None
    cue: str = ""
    otherwise: str = ""


@dataclass
class Exchange:
    world: TownState
    resident: Person
    speaker: Person | None
    text: str

    @cached_property
    def words(self) -> str:
        """The text in lower case, spelt out, and with no punctuation."""
        words = without_accents(self.text.casefold().replace("’", "'"))
        for short, full in _SPELT_OUT.items():
            words = re.sub(short, full, words)
        return " ".join(re.findall(r"[^\W_]+", re.sub(r"'s\b", "", words)))

    @property
    def is_question(self) -> bool:
        """True for a question, or for a bare name such as "the cafe", which asks about it."""
        is_bare_name = not self.other_words and len(self.words.split()) <= 3 and not self.has(r"\b(?:is|are|am|i)\b")
        return is_question(self.text) or is_question(self.words) or (is_bare_name and bool(self.words))

    @property
    def persona(self) -> Persona:
        return self.world.setting.personas[self.resident.id]

    @property
    def addressee(self) -> str:
        return f", {self.speaker.name.split()[0]}" if self.speaker else ""

    @cached_property
    def other_words(self) -> set[str]:
        """The stems that name nothing in the town."""
        unnamed = (words for words, mentions in self.world.setting.vocabulary.split(self.text) if not mentions)
        return set(terms(" ".join(unnamed))) - FRAMING

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.words))

    def named(self, kind: Kind) -> list[tuple[str, ...]]:
        return self.world.setting.vocabulary.named_in(self.text, kind)

    def nearest(self, places: Iterable[str]) -> str | None:
        setting = self.world.setting
        return min(places, key=lambda key: setting.grid.distance(self.resident.tile, setting.anchor(key)), default=None)

    @cached_property
    def place(self) -> str | None:
        return next(map(self.nearest, self.named("place")), None)

    @cached_property
    def item(self) -> str | None:
        return next((keys[0] for keys in self.named("item")), None)

    @cached_property
    def person(self) -> Person | None:
        """The other person who is named, by name or by role. Of several, it is the one whom the resident likes best."""
        others = {self.resident.id, self.speaker.id if self.speaker else ""}
        named = ([key for key in keys if key not in others] for keys in (*self.named("person"), *self.named("role")))
        keys = next(filter(None, named), None)
        return self.world.people[max(keys, key=lambda key: self.resident.relationships.get(key, 0))] if keys else None

    def place_name(self, key: str) -> str:
        return self.world.setting.places[key].name

    def role_of(self, key: str) -> str:
        """Returns someone's role with its article, as in "a gardener"."""
        persona = self.world.setting.personas.get(key)
        role = continued(persona.role if persona and persona.role else "resident" if persona else "visitor")
        return (
            role
            if re.match(r"retired$|unemployed$|an? |the ", role)
            else f"{'an' if role[0] in 'aeiou' else 'a'} {role}"
        )


# A pattern over an exchange's `words`, and what answers it, or gives None to leave it to a later topic.
Topic = tuple[str, Callable[[Exchange], RuleReply | str | None]]


def continued(text: str) -> str:
    """Lowers the first letter, so that the text can be the rest of a sentence."""
    return text if text[1:2].isupper() or text.startswith("I ") else text[:1].lower() + text[1:]


def listed(parts: Iterable[str]) -> str:
    *others, last = list(parts)[:MAX_LISTED]
    return f"{', '.join(others)} and {last}" if others else last
