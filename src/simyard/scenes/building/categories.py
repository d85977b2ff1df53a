"""Finds the category in a name as modelling tools write it, such as ChairA_01_001 or Furniture_Couch_Viper."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from simyard.scenes.building.vocabulary import PIECES, PLURALS, ROOMS, THINGS, Vocabulary
from simyard.scenes.building.words import in_words, meanings, singular, spaced

MAX_PHRASE_WORDS = 3
MAX_NAME_CHARS = 200
SHORT_NAME_WORDS = 3
# What follows these tells more of the thing, and is not the thing: "Counter Top w Sink Hole", "Cabinet-Double Door".
_ASIDE = re.compile(r"[:,(]| - |-(?=[A-Z])")
_LINKS = frozenset({"w", "with", "without", "mit", "for", "on", "in", "at", "by", "near", "behind", "under", "above"})
_TOOL_NAME = re.compile(
    r"(?:(?:mesh(?:es)?|geom?|geometry|prim(?:itive)?|part|shape|visuals?|collisions?|link|body|node|object|group"
    r"|xform|material|default|instance|lod|id)\b ?|\d+ ?)*"
)


class _Noun(NamedTuple):
    category: str
    start: int
    end: int


class NameReading(NamedTuple):
    """What a name says of a thing."""

    category: str | None = None
    is_plural: bool = False
    whole: str | None = None  # for a piece such as Chair_2_Leg, the words that all its pieces share: "chair 2"


@functools.lru_cache(1 << 16)
def read_name(name: str) -> NameReading:
    """Reads a name. Of several nouns the last is the thing, as in TVCabinet."""
    name = name[:MAX_NAME_CHARS]
    words = _words(name)
    everywhere = _nouns(words, THINGS)
    head = _head(name, words, everywhere)
    if head is None:
        return NameReading()
    category = _narrowed(head.category, words)
    written = _tokens(name)
    is_plural = written[head.end - 1] != words[head.end - 1] and category not in PLURALS
    piece = next((at for at in range(head.end, len(words)) if words[at] in PIECES | {"door", "window"}), None)
    return NameReading(category, is_plural, None if piece is None else " ".join(words[:piece]))


def category_in(names: Iterable[str]) -> str | None:
    """Gives the category of the first name that has one."""
    return next((category for name in names if (category := read_name(name).category)), None)


@functools.lru_cache(1 << 12)
def room_category_in(name: str) -> str | None:
    nouns = _nouns(_words(name[:MAX_NAME_CHARS]), ROOMS)
    return nouns[-1].category if nouns else None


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


def _head(name: str, words: list[str], nouns: list[_Noun]) -> _Noun | None:
    """Picks the noun that the name is about."""
    first_link = next((at for at, word in enumerate(words) if at and word in _LINKS), len(words))
    nouns = [noun for noun in nouns if noun.start < first_link]
    if not nouns:
        return None
    asides = (len(_tokens(name[: mark.start()])) for mark in _ASIDE.finditer(name))
    limit = next((at for at in asides if at > nouns[0].start), len(words))
    *others, head = [noun for noun in nouns if noun.start < limit]
    before = others[-1] if others else None
    if before is None:
        return head
    if "".join(words[head.start : head.end] + words[before.start : before.end]) in THINGS.by_name:
        return before  # Lamp_Ceiling
    is_a_place = "".join(words[before.start : before.end]) in ROOMS.by_name or before.category in ("wall", "floor")
    if head.category in ("door", "window") and not is_a_place:
        return before  # Fridge_Door, and not Toilet_Door
    if (
        before.category in ("door", "window", "wall", "floor")
        and "".join(words[head.start : head.end]) in ROOMS.by_name
    ):
        return before  # Door_WC
    return head


def _narrowed(category: str, words: list[str]) -> str:
    """Finds a narrower kind whose first word stands anywhere in the name: Table_Coffee is a coffee table."""
    heads = [word for word in words if THINGS.by_name.get(word) == category]
    kinds = (THINGS.by_name.get(word + head) for head in heads for word in words)
    return next((kind for kind in kinds if kind and THINGS.broader.get(kind) == category), category)
