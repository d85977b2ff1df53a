"""Turns text into the word stems by which it is compared."""

import functools
import itertools
import re
import threading
import unicodedata

import snowballstemmer

from simyard.people.names import folded

_COMMON = frozenset(
    """
a about after all also am an and any are as at be been being but by can could d did do does
doing for from had has have he her here him his how i if in into is it its just ll m me my of on
or our re s she so some t than that the their them then there these they this to too us ve very
was we were what when where which who whom why will with would you your
""".split()  # noqa: SIM905
)
_ASKING = re.compile(
    r"\W*(?:(?:so|and|but|please|hey|hi|ok|okay|well)\W+)*(?:wh(?:at|o|ere|en|y|ich|ose)|how|is|are|was|were|do|does|did|"
    r"have|has|can|could|will|would|should|any\w*|got|seen|heard|know|tell me|show me|give me|describe|explain|"
    r"i(?:'m| am|'d| would)? (?:need|want|like to|looking|wonder\w*|trying))s?\b(?! not\b)",
    re.I,
)
# Vowel signs and other marks belong to their word, though `\w` leaves them out.
_MARKS = "".join(mark for mark in map(chr, range(0x300, 0x3100)) if unicodedata.category(mark).startswith("M"))
_WORD = re.compile(rf"[^\W_](?:[^\W_]|[{_MARKS}])*")
_STEMMERS = {
    "ARABIC": "arabic",
    "ARMENIAN": "armenian",
    "CYRILLIC": "russian",
    "DEVANAGARI": "hindi",
    "GREEK": "greek",
    "TAMIL": "tamil",
}
# These scripts have no spaces, or join particles to words, so they are compared by runs of this many characters.
_NGRAM_SIZES = {
    "CJK": (1, 2),
    "HANGUL": (2,),
    "HIRAGANA": (2,),
    "KATAKANA": (2,),
    **dict.fromkeys(("BENGALI", "ETHIOPIC", "HEBREW", "KHMER", "LAO", "MYANMAR", "THAI", "TIBETAN"), (3,)),
}
_stemmer = functools.cache(snowballstemmer.stemmer)
_stemming = threading.Lock()


def terms(text: str) -> list[str]:
    """The stems of a text's words, less the commonest English ones. Unspaced scripts give character n-grams."""
    return [term for word in _WORD.findall(folded(text)) if word not in _COMMON for term in _terms_of(word)]


@functools.lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer(_STEMMERS.get(_script(word[:1] or "a"), "english")).stemWord(word))


@functools.lru_cache(maxsize=50_000)
def _terms_of(word: str) -> tuple[str, ...]:
    found = []
    for sizes, characters in itertools.groupby(word, lambda character: _NGRAM_SIZES.get(_script(character))):
        run = "".join(characters)
        if sizes:
            found += [run[start : start + size] for size in sizes for start in range(len(run) - size + 1)] or [run]
        else:
            found.append(stem(run))
    return tuple(found)


def _script(character: str) -> str:
    return re.split("[ -]", unicodedata.name(character, ""))[0]


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def is_question(text: str) -> bool:
    """True for a question or a request for information. People often leave the question mark out."""
    return "?" in text or bool(_ASKING.match(text))
