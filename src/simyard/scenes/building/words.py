"""Turns the names that modelling tools write into plain words, and decides which words mean the same."""

import functools
import re
import unicodedata

from simyard.scenes.building.vocabulary import ROOMS, THINGS

# What tools add to a thing's name: RoomPlan's and Maya's groups, levels of detail, Unreal's static meshes.
_GROUP_ENDING = r" (?:grp|group)"
_TOOL_WORDS = re.compile(rf"^sm (?=[^\d ])|(?:(?:{_GROUP_ENDING}| geo| lod)[ \d]*)+$")
_NUMBERING = re.compile(r"(?<=[^\d ])[ \d]+$")
_ARTICLE = re.compile(r"^(?:the|an?|any) (?=[^\d ])")
_IRREGULAR_PLURALS = {"shelves": "shelf", "knives": "knife", "leaves": "leaf", "people": "person", "mice": "mouse"}
_USUAL_WORD = {name: category.replace(" ", "") for name, category in (ROOMS.by_name | THINGS.by_name).items()}


def spaced(name: str) -> str:
    """Splits a name into lower-case words: "DiningTable_2" becomes "dining table 2"."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_\W]+", " ", unicodedata.normalize("NFKC", name))
    return apart.strip().lower()


def in_words(name: str) -> str:
    """Names a prim in plain words: "/Flat/Kitchen/DiningTable_2" is "dining table", and "Oven_grp" is "oven"."""
    return without_numbering(_TOOL_WORDS.sub("", spaced(name.rstrip("/").rpartition("/")[2])))


def without_numbering(words: str) -> str:
    """Drops the number at the end: "chair 2" becomes "chair"."""
    return _NUMBERING.sub("", words).strip()


def is_numbered(name: str) -> bool:
    """True for a name that means one thing or room of its kind, as "chair 2" does."""
    return spaced(name) != without_numbering(spaced(name))


@functools.lru_cache(1 << 16)
def meanings(name: str, *, with_synonyms: bool = True) -> tuple[str, ...]:
    """Lists what a name means, then what each shorter ending of it means: an office chair is also a chair."""
    name = re.sub(r"(?<=[A-Z]{2})s$", "", name)  # "TVs" is not "T Vs"
    words = _ARTICLE.sub("", in_words(name.replace("/", " "))).casefold().split() or [""]
    words[-1] = singular(words[-1])
    endings = ("".join(words[first:]) for first in range(len(words)))
    return tuple(_USUAL_WORD.get(ending, ending) if with_synonyms else ending for ending in endings)


def names_several(name: str) -> bool:
    """Whether a name reads as a group's: "Chairs" or "Chair_grp"."""
    last = in_words(name).rpartition(" ")[2]
    return singular(last) != last or bool(re.search(rf"{_GROUP_ENDING}[ \d]*$", spaced(name)))


@functools.lru_cache(1 << 16)
def singular(word: str) -> str:
    for plural, singular in _IRREGULAR_PLURALS.items():
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    if len(word) > 4 and word.endswith("ies"):
        return f"{word[:-3]}y"
    return re.sub(r"(?:(?<=ss|ch|sh)|(?<=x))es$|(?<=\w[^su])s$", "", word)
