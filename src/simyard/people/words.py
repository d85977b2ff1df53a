"""Turns text into the word stems by which it is compared."""

import functools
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
_stemmer, _stemming = snowballstemmer.stemmer("english"), threading.Lock()


def terms(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[^\W_]+", folded(text)) if word not in _COMMON]


@functools.lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def is_question(text: str) -> bool:
    """True for a question or a request for information. People often leave the question mark out."""
    return "?" in text or bool(_ASKING.match(text))
