"""Spells out the short forms of typed English, and mends slips of the fingers."""

import functools
import re
import string
from collections.abc import Container
from importlib import resources

from simyard.people.vocabulary import plain_words
from simyard.people.words import stem

MIN_MENDED_CHARS = 4  # a shorter word is too near to many others
_SHORT_FORMS = {
    r"\b(wh?at|where|who|how|that|there|when|he|she)'?s\b|\b(it)'s\b": r"\1\2 is",
    r"\b(?:can'?t|cannot)\b": "can not",
    r"\bwon'?t\b": "will not",
    r"\b(do|does|did|is|are|was|were|have|has|would|could|should)n'?t\b": r"\1 not",
    r"'re\b|\br\b": " are",
    r"\bi'?m\b": "i am",
    r"'ve\b": " have",
    r"'d\b": " would",
    r"'ll\b": " will",
    r"\bill(?= (?:take|have|get|go)\b)": "i will",
    r"\b(?:u|ya)\b": "you",
    r"\bur\b": "your",
    r"\b(?:wat|wot)\b": "what",
    r"\bpl[sz]\b": "please",
}


def _word_list(name: str) -> frozenset[str]:
    lines = resources.files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


GRAMMAR_WORDS = _word_list("grammar_words.txt")
_EVERYDAY = _word_list("everyday_words.txt") | GRAMMAR_WORDS


def spelt_out(text: str) -> list[str]:
    """Splits text into plain words, with short forms such as "where's" and "u" written in full."""
    text = text.casefold().replace("’", "'")
    for short, full in _SHORT_FORMS.items():
        text = re.sub(short, full, text)
    return plain_words(text)


def is_everyday(word: str) -> bool:
    """True for a common word that names no particular person, place or thing."""
    return stem(word) in _everyday_stems()


def mended(word: str, known: Container[str]) -> str:
    """The known word of which this one is a slip, or else the word itself.

    A slip swaps two letters, doubles one or leaves one out. A changed letter too often makes another real word.
    """
    if word in known or is_everyday(word):
        return word
    return next((meant for meant in _meanings(word) if meant in known), word)


def with_slips_mended(word: str, names: Container[str]) -> str:
    """Mends a slip in a name or in an everyday word."""
    return word if word in names else mended(mended(word, names), _EVERYDAY)


@functools.cache
def _everyday_stems() -> frozenset[str]:
    return frozenset(map(stem, _EVERYDAY))


@functools.lru_cache(maxsize=256)
def _meanings(word: str) -> tuple[str, ...]:
    if len(word) > len(string.ascii_lowercase):
        return ()
    found = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1)]
    if len(word) >= MIN_MENDED_CHARS:
        found += [word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1]]
        found += [word[:at] + letter + word[at:] for at in range(1, len(word) + 1) for letter in string.ascii_lowercase]
    return tuple(found)
