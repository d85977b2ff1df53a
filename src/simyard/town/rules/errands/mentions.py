"""Finds the people, places, items, things and times that a request in everyday words mentions."""

import difflib
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from simyard.people.vocabulary import Kind, Mention, Vocabulary, plain_words
from simyard.people.words import terms
from simyard.town.rules.errands.kinds.base import Slot
from simyard.town.rules.errands.kinds.invite import MAX_ASKED
from simyard.town.rules.errands.times import spans_in, times_in
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState

NAME_FIELDS = ("person", "place", "item", "thing")
EVERYONE = ("everyone", "everybody", "neighbours", "neighbors", "people", "friends")
# Words that stand where a name should be. They leave a blank to ask about, and are no reason to refuse.
_VAGUE = frozenset(terms("something anything someone somebody anyone somewhere anywhere stuff thing place none"))
_COURTESIES = frozenset(terms("please pls thanks"))
_HOUSES = ("house", "home", "place")
MIN_LIKENESS = 0.75  # of a slip to a name: two letters swapped in four


class Mentions:
    """What some words name, as one resident hears them from one player."""

    def __init__(self, world: TownState, resident: Person, giver: Person, text: str) -> None:
        self._world = world
        self._resident = resident
        self._entries = list(_entries(world, resident, giver))
        self._vocabulary = Vocabulary(self._entries)
        self.named: dict[str, dict[str, str]] = defaultdict(dict)  # for each field, the id that some words name
        self.other_words: list[str] = []  # that name nothing, less the commonest
        for words, mentions in self._vocabulary.split(text):
            ids = self._ids(mentions)
            for field, key in ids.items():
                self.named[field][words] = key
            if not mentions and not is_vague(words) and words not in self.other_words:
                self.other_words.append(words)
        self.others = [words for words, key in self.named["person"].items() if key != giver.id]
        self.spans = spans_in(text)
        self.times = times_in(text, world.now)

    def id_of(self, field: str, words: str) -> str | None:
        """The id that these words name in full, in part, or with a slip of the keys."""
        parts = list(self._vocabulary.split(words))
        if any(mentions for _, mentions in parts):
            ids = {self._ids(mentions).get(field) for _, mentions in parts} - {None}
            return ids.pop() if len(ids) == 1 else None
        return self._nearest_spelling(field, " ".join(word for word, _ in parts))

    def unused(self, field: str, steps: list[StepData]) -> list[str]:
        """The names for this field that none of the steps holds. The player is not among them."""
        held = {key for step in steps for key in (step.get(field), *step.get("guests", ()))}
        names = self.others if field == "person" else self.named[field]
        return [words for words in names if self.named[field][words] not in held]

    def fill(self, step: StepData, slot: Slot, words: str) -> StepData | None:
        """Returns the step with the slot filled from these words, or None if they give nothing that fits it."""
        fields = self._fields(slot.field, words)
        return cast(StepData, {**step, **fields}) if fields else None

    def _fields(self, field: str, words: str) -> dict[str, object]:
        if field == "text":
            return {"text": words.strip()} if words.strip() else {}
        if field == "minutes":
            spans = spans_in(f"{words} minutes" if words.isdigit() else words)
            return {"minutes": spans.popitem()[1]} if len(spans) == 1 else {}
        if field == "when":
            times = {words: self.times[words]} if words in self.times else times_in(f"at {words}", self._world.now)
            return dict(times.popitem()[1]) if len(times) == 1 else {}
        if field == "guests":
            return self._guests(words)
        key = self.id_of(field, words)
        return {field: key} if key else {}

    def _guests(self, words: str) -> dict[str, object]:
        if not set(EVERYONE).isdisjoint(plain_words(words)):
            return {"guest_count": max(1, min(MAX_ASKED, len(self._world.residents) - 1))}
        names = [name for name, mentions in self._vocabulary.split(words) if mentions or not is_vague(name)]
        guests = [self.id_of("person", name) for name in names]
        return {"guests": list(dict.fromkeys(guests))} if guests and all(guests) else {}

    def _ids(self, mentions: list[Mention]) -> dict[str, str]:
        """Of several places with one name, the nearest is meant. Of several people or items, none is."""
        world = self._world
        ids = {}
        for kind, keys in mentions:
            if kind == "place":
                tile = self._resident.tile
                ids["place"] = min(keys, key=lambda place: world.grid.distance(tile, world.setting.anchor(place)))
            elif len(set(keys)) == 1:
                ids.setdefault("person" if kind == "role" else kind, keys[0])
        return ids

    def _nearest_spelling(self, field: str, words: str) -> str | None:
        spellings: dict[str, set[str]] = defaultdict(set)
        for kind, key, names in self._entries:
            for name in names if kind == field else ():
                parts = [word for word in plain_words(name) if not is_vague(word)]
                for spelling in (" ".join(parts), *(() if "'s " in name else parts)):
                    if spelling[:1] == words[:1] and spelling not in _HOUSES:
                        spellings[spelling].add(key)
        close = difflib.get_close_matches(words, spellings, n=1, cutoff=MIN_LIKENESS) if words else []
        keys = spellings[close[0]] if close else set()
        return keys.pop() if len(keys) == 1 else None


def is_vague(words: str) -> bool:
    """True for words such as "something" or "over there", which could name anything."""
    return set(terms(words)) <= _VAGUE | _COURTESIES


def _entries(world: TownState, resident: Person, giver: Person) -> Iterator[tuple[Kind, str, tuple[str, ...]]]:
    """Yields each thing's kind, id and names. "Home" is the resident's own, whatever place has that id."""
    setting = world.setting
    yield "person", giver.id, ("me", "i", "my", "us", "myself")
    for person in world.people.values():
        persona = setting.personas.get(person.id)
        first_name = person.name.split()[0]
        if person is not resident:
            yield "person", person.id, (person.id, person.name, first_name)
        if persona and not person.player and person is not resident:
            yield "role", person.id, (persona.role,)
        if persona and persona.home:
            own = ("home", *(f"your {house}" for house in _HOUSES)) if person is resident else ()
            yield "place", persona.home, (*own, *(f"{first_name}'s {house}" for house in _HOUSES))
    for place in setting.places.values():
        names = (place.id, place.id.rstrip("-0123456789"), place.name, *place.aliases)
        yield "place", place.id, tuple(name for name in names if name.casefold() != "home")
    if here := setting.place_at(giver.tile):
        yield "place", here.id, ("here",)
    for item in setting.items.values():
        yield "item", item.id, (item.id, item.name, *item.aliases)
    for name in sorted({thing.name.casefold() for thing in setting.scenario.things if thing.name}):
        yield "thing", name, (name,)
