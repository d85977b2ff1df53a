"""Recognises a line that is nothing but set phrases, such as a plain yes or no."""

import re
from collections.abc import Iterable

from simyard.people.spelling import spelt_out

FILLERS = tuple("oh ok okay well so and then now there again please anyway great cool alright right mate".split())  # noqa: SIM905
_THANKS = ("thanks", "thank you")
_YES = (
    *("yes", "yeah", "yep", "sure", "deal", "go ahead", "go on", "please do", "sounds good"),
    *("i will take one", "i will take it", "i will have one"),
)
_NO = ("no", "nope", "nah", "not now", "never mind", "maybe later")


def plain_answer(text: str) -> bool | None:
    """True for a line that is a plain yes, and False for a plain no. Anything else is None."""
    words = " ".join(spelt_out(text))
    for answer, phrases in ((True, _YES), (False, _NO)):
        if has_any(words, phrases) and is_only(words, (*phrases, *_THANKS, *FILLERS)) and "?" not in text:
            return answer
    return None


def has_any(words: str, phrases: Iterable[str]) -> bool:
    return bool(re.search(any_of(phrases), words))


def is_only(words: str, phrases: Iterable[str]) -> bool:
    return not re.sub(any_of(phrases), "", words).strip()


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of the phrases, the longest first."""
    return rf"\b(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})\b"
