"""Finds the category in a name as modelling tools write it, such as ChairA_01_001 or Furniture_Couch_Viper."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from simyard.scenes.building.vocabulary import (
    FABRIC,
    FINISHES,
    FURNITURE,
    PIECES,
    PLURALS,
    QUALIFIERS,
    ROOM_ABBREVIATIONS,
    ROOMS,
    SEVERAL_SENSES,
    THINGS,
    WITH_DOORS,
    Vocabulary,
)
from simyard.scenes.building.words import in_words, meanings, singular, spaced

MAX_PHRASE_WORDS = 3
MAX_NAME_CHARS = 200
SHORT_NAME_WORDS = 3
# What follows these tells more of the thing, and is not the thing: "Counter Top w Sink Hole", "Cabinet-Double Door".
_ASIDE = re.compile(r"[:,(]| - |-(?=[A-Z])")
_LINKS = frozenset(
    {"w", "with", "without", "mit", "de", "of", "for", "on", "in", "at", "by", "near", "behind", "under", "above"}
)
_DENIALS = frozenset({"no", "not", "non"})
_PLACES = frozenset({"room", "level", "storey", "story", "house", "apartment", "building"})
_SHADE = "light"  # a lamp, or the first word of a colour
_PIECES = PIECES | {"door", "window"}
_QUALIFIERS = frozenset(map(singular, QUALIFIERS))
_CODE = re.compile(r"\d+|\w{1,2}|[a-f]+|[b-df-hj-np-tv-xz]+")  # a number, a variant's letter, or a piece of a hash
_HYPHENED = re.compile(r"[^-:,(]*\w-[A-Z][a-z]+[\W_\d]*")
_TOOL_NAME = re.compile(
    r"(?:(?:mesh(?:es)?|geom?|geometry|prim(?:itive)?|part|shape|visuals?|collisions?|link|body|node|object|group"
    r"|xform|material|default|instance|lod|id)\b ?|\d+ ?)*"
)


class _Noun(NamedTuple):
    category: str
    start: int
    end: int

    def text(self, words: list[str]) -> str:
        return "".join(words[self.start : self.end])


class NameReading(NamedTuple):
    """What a name says of a thing."""

    category: str | None = None
    is_plural: bool = False
    whole: str | None = None  # for a piece such as Chair_2_Leg, the words that all its pieces share: "chair 2"
    doubts: frozenset[str] = frozenset()  # what it may be, where the name settles no category


@functools.lru_cache(1 << 16)
def read_name(name: str) -> NameReading:
    """Reads a name. Of several nouns the last is the thing, as in TVCabinet. One that reads two ways gives none."""
    name = name[:MAX_NAME_CHARS]
    words = _words(name)
    nouns, limit = _clause(name, words, _nouns(words, THINGS))
    if not nouns:
        return NameReading()
    head = _head(words, nouns)
    if head is None or _is_turned_by_what_precedes(words, head) or _is_turned_by_what_follows(name, words, head, limit):
        # "Wall Light Grey" may be a wall, too.
        unshaded = _nouns([word for word in words[:limit] if word != _SHADE], THINGS)
        kinds = (kind for noun in (*nouns, *unshaded) for kind in THINGS.with_broader(noun.category))
        return NameReading(doubts=frozenset(kinds))
    piece = next((at for at in range(head.end, len(words)) if words[at] in _PIECES), None)
    whole = None if piece is None else " ".join(words[:piece])
    return NameReading(_narrowed(head.category, words), _is_plural(name, words, head), whole)


def category_in(names: Iterable[str]) -> str | None:
    """Gives the category of the first name that has one."""
    return next((category for name in names if (category := read_name(name).category)), None)


@functools.lru_cache(1 << 12)
def room_category_in(name: str) -> str | None:
    words = [ROOM_ABBREVIATIONS.get(word, word) for word in _words(name[:MAX_NAME_CHARS])]
    nouns = _nouns(words, ROOMS)
    if not nouns:
        return None
    rest = words[nouns[-1].end :]
    is_another_room = "room" in rest and not all(word in _QUALIFIERS for word in rest[: rest.index("room")])
    return None if is_another_room else nouns[-1].category  # "Elevator Machine Room" is no lift


def without_asides(name: str) -> str:
    """Drops what only tells more of a thing: "Towel Dispenser - Recessed" becomes "Towel Dispenser"."""
    return _ASIDE.split(name, maxsplit=1)[0]


def category_named(name: str, vocabulary: Vocabulary = THINGS) -> str | None:
    """Gives the category that the whole of a user's words name: "the couches" is sofa, and "sofa or chair" is none."""
    return vocabulary.by_name.get(meanings(name, with_synonyms=False)[0])


def stated_category(label: str) -> str:
    """Turns a category that a file or a user states into ours, or else keeps its words."""
    return category_named(label) or in_words(label.replace("/", " ")) or label


@functools.lru_cache(1 << 12)
def with_broader(category: str) -> tuple[str, ...]:
    """Lists a category and those that it is a kind of. "Treasure box", which we do not know, is a kind of box."""
    if category in THINGS.categories:
        return THINGS.with_broader(category)
    words = _words(category)
    nouns = _nouns(words, THINGS)
    is_a_kind = nouns and nouns[-1].end == len(words) and _LINKS.isdisjoint(words)
    is_a_kind = is_a_kind and not read_name(category).doubts
    return (category, *THINGS.with_broader(nouns[-1].category)) if is_a_kind else (category,)


@functools.lru_cache(1 << 16)
def title_of(name: str, category: str | None) -> str:
    """Chooses what to call a thing: its own name where that is plain, as RedBox is, or else its category."""
    own = in_words(name)
    if category is None:
        return own
    words = _words(own)
    nouns = _nouns(words, THINGS)
    ends_in_it = nouns and nouns[-1].end == len(words) and nouns[-1].category in with_broader(category)
    is_plain = len(words) <= SHORT_NAME_WORDS and all(word.isalpha() and len(word) > 1 for word in words)
    return own if ends_in_it and is_plain and words[0] not in ("furniture", "aws") else category


def mentions(name: str, category: str) -> bool:
    """True if the category is anywhere in the name, as the sink is in "Counter Top w Sink Hole"."""
    return any(category in THINGS.with_broader(noun.category) for noun in _nouns(_words(name), THINGS))


@functools.lru_cache(1 << 16)
def says_nothing(name: str) -> bool:
    """True for a name that a tool gives to any mesh, such as Mesh_2 or visual."""
    return bool(_TOOL_NAME.fullmatch(" ".join(_tokens(name[:MAX_NAME_CHARS]))))


def _tokens(name: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d]+", spaced(re.sub(r"(?<=[A-Z]{2})s\b", "", name)))


def _words(name: str) -> list[str]:
    return [singular(word) for word in _tokens(name)]


def _nouns(words: list[str], vocabulary: Vocabulary) -> list[_Noun]:
    """Finds the vocabulary's phrases from the right, and the longest where two overlap."""
    nouns = []
    end = len(words)
    while end:
        starts = range(max(end - MAX_PHRASE_WORDS, 0), end)
        start = next((at for at in starts if "".join(words[at:end]) in vocabulary.by_name), None)
        if start is not None:
            nouns.append(_Noun(vocabulary.by_name["".join(words[start:end])], start, end))
        end = end - 1 if start is None else start
    return nouns[::-1]


def _clause(name: str, words: list[str], nouns: list[_Noun]) -> tuple[list[_Noun], int]:
    """Finds the nouns that may be the thing, and where the words about them end."""
    links = (at for at, word in enumerate(words) if at and word in _LINKS)
    first_link = next((at for at in links if not any(noun.start < at < noun.end for noun in nouns)), len(words))
    if not nouns or nouns[0].start >= first_link:
        return [], first_link
    asides = (len(_tokens(name[: mark.start()])) for mark in _ASIDE.finditer(name))
    limit = min(next((at for at in asides if at > nouns[0].start), len(words)), first_link)
    return [noun for noun in nouns if noun.start < limit], limit


def _head(words: list[str], nouns: list[_Noun]) -> _Noun | None:
    """Picks the noun that the name is about. Gives None where either of the last two may be."""
    *others, head = nouns
    if not others:
        return head
    before = others[-1]
    if THINGS.broader.get(before.category) == head.category:
        return before._replace(end=head.end)  # Sconce Light
    if head.text(words) + before.text(words) in THINGS.by_name:
        # Lamp_Ceiling is no ceiling, but Lamp_Table may be a table.
        return before._replace(end=head.end) if head.category in FABRIC else None
    is_a_place = before.text(words) in ROOMS.by_name or before.category in ("wall", "floor")
    if head.category in ("door", "window") and not is_a_place:  # Fridge_Door, and not Toilet_Door
        return None if WITH_DOORS.isdisjoint(THINGS.with_broader(before.category)) else before
    if before.category in ("door", "window", "wall", "floor") and head.text(words) in ROOMS.by_name:
        return before  # Door_WC
    return None if head.text(words) == _SHADE and before.category != head.category else head


def _is_turned_by_what_precedes(words: list[str], head: _Noun) -> bool:
    """True for a name such as "No Exit Sign" or "Flower Bed"."""
    if any(word in _DENIALS and not words[at + 1].isdecimal() for at, word in enumerate(words[: head.start])):
        return True
    return head.text(words) in SEVERAL_SENSES and head.start > 0 and not _only_describes(words[head.start - 1])


def _is_turned_by_what_follows(name: str, words: list[str], head: _Noun, limit: int) -> bool:
    """True for a name such as "Toilet Brush", whose last word we do not know, or "Wall Light Grey"."""
    rest = words[head.end : limit]
    if words[head.end - 1] == _SHADE and rest and rest[0] in FINISHES:
        shaded = "".join(words[head.start : head.end - 1])
        if not shaded or shaded in THINGS.by_name:
            return True
    is_furniture = not FURNITURE.isdisjoint(THINGS.with_broader(head.category))
    # A catalogue goes from the class to the model: Furniture_Couch_Viper, Doors_IntSgl.
    if (is_furniture and words[0] == "furniture") or (head.start == 0 and _is_plural(name, words, head)):
        return False
    if not is_furniture and _HYPHENED.fullmatch(name):  # "TV-Remote" has no aside
        rest = words[head.end :]
    in_rooms = {at for noun in _nouns(rest, ROOMS) for at in range(noun.start, noun.end)}
    in_rooms |= {at for at, word in enumerate(rest) if word in _PLACES and head.category in FABRIC}  # Floor_Room
    return not all(
        at in in_rooms or _only_describes(word) or word in _PIECES or word + head.text(words) in THINGS.by_name
        for at, word in enumerate(rest)
    )


def _only_describes(word: str) -> bool:
    return word in _QUALIFIERS or word in ROOMS.by_name or bool(_CODE.fullmatch(word) or _TOOL_NAME.fullmatch(word))


def _is_plural(name: str, words: list[str], head: _Noun) -> bool:
    return _tokens(name)[head.end - 1] != words[head.end - 1] and head.category not in PLURALS


def _narrowed(category: str, words: list[str]) -> str:
    """Finds a narrower kind whose first word stands anywhere before a link: Table_Coffee is a coffee table."""
    words = words[: next((at for at, word in enumerate(words) if at and word in _LINKS), len(words))]
    heads = [word for word in words if THINGS.by_name.get(word) == category]
    kinds = (THINGS.by_name.get(word + head) for head in heads for word in words)
    return next((kind for kind in kinds if kind and THINGS.broader.get(kind) == category), category)
