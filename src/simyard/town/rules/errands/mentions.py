"""Finds the people, places, items, things and times that a request in everyday words mentions."""

import copy
import difflib
from collections import defaultdict
from collections.abc import Iterator
from typing import Self, cast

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
_FILLERS = frozenset(terms("please pls thanks go come get let over up down round off out back along now nice"))
_Entry = tuple[Kind, str, tuple[str, ...]]
_HOUSES = ("house", "home", "place")
# How like a name a slip must be: where a name is expected (two letters swapped in four), and anywhere (two in six).
LIKELY_SLIP, PLAIN_SLIP = 0.75, 0.83
MIN_PLAIN_SLIP_LETTERS = 5


class Mentions:
    """What some words name, as one resident hears them from one player."""

    def __init__(self, world: TownState, resident: Person, giver: Person, text: str) -> None:
        self._world = world
        self._resident = resident
        self._giver = giver.id
        entries = list(_entries(world, resident, giver))
        self._vocabulary = Vocabulary(entries)
        self._spellings = _spellings(entries)
        self._roles = {" ".join(plain_words(names[0])) for kind, _, names in entries if kind == "role"}
        self._hear(text)

    def within(self, part: str) -> Self:
        """The mentions in one part of the text."""
        narrowed = copy.copy(self)
        narrowed._hear(part)
        return narrowed

    @property
    def names_something(self) -> bool:
        """Whether it names anything or anyone but the player."""
        return bool(self.others or any(self.named[field] for field in ("place", "item", "thing")))

    def _hear(self, text: str) -> None:
        self.named: dict[str, dict[str, str]] = defaultdict(dict)  # for each field, the id that some words name
        self.other_words: list[str] = []  # that name nothing, less the commonest
        self.recipients: dict[str, str] = {}  # by item: the person who stands just before it, as in "get Tove some tea"
        self.spans = spans_in(text)
        self.times = times_in(text, self._world.now)
        self.starts_with_name = False
        of_times = plain_words(" ".join(self.times))
        before: dict[str, str] = {}
        for number, (words, mentions) in enumerate(self._vocabulary.split(text)):
            ids = self._ids(words, mentions) if mentions else self._plain_slip(words)
            self.starts_with_name |= bool(ids) and not number
            for field, key in ids.items():
                self.named[field][words] = key
            if "item" in ids and "person" in before:
                self.recipients[ids["item"]] = before["person"]
            if words != "some":
                before = {} if words in ("i", "my") else ids
            if not (mentions or ids or is_vague(words)) and words not in (*self.other_words, *of_times):
                self.other_words.append(words)
        self.others = [words for words, key in self.named["person"].items() if key != self._giver]

    def id_of(self, field: str, words: str) -> str | None:
        """The id that these words name in full, in part, or with a slip of the keys."""
        parts = list(self._vocabulary.split(words))
        if any(mentions for _, mentions in parts):
            ids = {self._ids(name, mentions).get(field) for name, mentions in parts} - {None}
            return ids.pop() if len(ids) == 1 else None
        return self._nearest_spelling(field, " ".join(word for word, _ in parts if not is_vague(word)), LIKELY_SLIP)

    def may_name(self, field: str) -> bool:
        """Whether anything of this sort is named, though perhaps with a slip."""
        return bool(self.named[field]) or any(self.id_of(field, word) for word in self.other_words)

    def candidates(self, field: str, steps: list[StepData]) -> list[str]:
        """The names for this field that none of the steps holds, or else all of them. The player is not among them."""
        held = {key for step in steps for key in (step.get(field), *step.get("guests", ()))}
        names = self.others if field == "person" else self.named[field]
        return [words for words in names if self.named[field][words] not in held] or list(names)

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

    def _ids(self, words: str, mentions: list[Mention]) -> dict[str, str]:
        """Of several places with one name, the nearest is meant. Of several people or items, none is."""
        world = self._world
        ids = {}
        # "Gardener" and "gardens" have one stem, so only the spelling tells a role from another name.
        alike = [mention for mention in mentions if (mention.kind == "role") == (words in self._roles)]
        for kind, keys in alike or mentions:
            if kind == "place":
                tile = self._resident.tile
                ids["place"] = min(keys, key=lambda place: world.grid.distance(tile, world.setting.anchor(place)))
            elif len(set(keys)) == 1:
                ids.setdefault("person" if kind == "role" else kind, keys[0])
        return ids

    def _plain_slip(self, word: str) -> dict[str, str]:
        if len(word) < MIN_PLAIN_SLIP_LETTERS:
            return {}
        ids = {field: self._nearest_spelling(field, word, PLAIN_SLIP, in_full=True) for field in NAME_FIELDS}
        return {field: key for field, key in ids.items() if key}

    def _nearest_spelling(self, field: str, words: str, likeness: float, *, in_full: bool = False) -> str | None:
        spellings = self._spellings[field, words[:1], True]
        if not in_full:
            spellings = self._spellings[field, words[:1], False] | spellings
        close = difflib.get_close_matches(words, spellings, n=1, cutoff=likeness)
        keys = spellings[close[0]] if close else set()
        return next(iter(keys)) if len(keys) == 1 else None


def is_vague(words: str) -> bool:
    """True for words such as "something" or "over there", which could name anything."""
    return set(terms(words)) <= _VAGUE | _FILLERS


def _spellings(entries: list[_Entry]) -> dict[tuple[str, str, bool], dict[str, set[str]]]:
    """The ids by spelling, for each field, first letter, and whether it is a name in full or one word of it."""
    spellings: dict[tuple[str, str, bool], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    in_full = {name.casefold() for _, _, names in entries for name in names}
    for kind, key, names in entries:
        for name in names:
            words = plain_words(name)
            whole = " ".join(words)
            spellings[kind, whole[:1], True][whole].add(key)
            for word in words:
                if word not in in_full and word not in _HOUSES and not is_vague(word):
                    spellings[kind, word[0], False][word].add(key)
    return spellings


def _entries(world: TownState, resident: Person, giver: Person) -> Iterator[_Entry]:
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
