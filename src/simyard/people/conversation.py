"""A conversation's transcript, and how those in it stand with each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simyard.people.set_phrases import has_any
from simyard.people.spelling import spelt_out
from simyard.people.words import is_question

# Old lines leave a transcript several at a time, since a model's cached prompt is lost whenever its start moves.
MAX_LINES, DROPPED_AT_ONCE = 24, 12
_ALSO_ASKING = (
    *("remember what", "remember where", "remember my", "remind me", "tell me"),
    *("do you", "are you", "can i", "how is", "what is", "where is", "who is"),
)
_ABOUT_ONESELF = ("my", "about me", "am i", "i am", "did i", "i said", "i told", "i do", "i was")
_BONDS = (  # the least liking, of 100, for each
    (50, "{name} is a good friend of mine."),
    (20, "I get on well with {name}."),
    (1, "I know {name} only a little."),
    (0, "I hardly know {name}."),
)


class Utterance(NamedTuple):
    """One line of a conversation."""

    speaker: str  # a name
    text: str

    def __str__(self) -> str:
        return f"{self.speaker}: {' '.join(self.text.split())}"


def with_line(lines: Sequence[str], line: Utterance) -> list[str]:
    """Adds a line to a transcript, which keeps only its newest."""
    kept = lines[DROPPED_AT_ONCE:] if len(lines) >= MAX_LINES else lines
    return [*kept, str(line)]


def utterances(lines: Iterable[str], members: Iterable[str]) -> list[Utterance]:
    """Parts each line of a transcript into its speaker, who is one of the members, and its words."""
    longest_first = sorted(members, key=len, reverse=True)
    found = []
    for line in lines:
        speaker = next(name for name in longest_first if line.startswith(f"{name}: "))
        found.append(Utterance(speaker, line.removeprefix(f"{speaker}: ")))
    return found


def asks(text: str) -> bool:
    """True for a line that asks something, with or without a question mark."""
    words = " ".join(spelt_out(text))
    has_mark = any(mark in text for mark in "？؟")
    return has_mark or is_question(text) or is_question(words) or has_any(words, _ALSO_ASKING)


def is_about_its_speaker(question: str) -> bool:
    """True for a question such as "What is my name?", and False for one such as "Can I get a coffee?"."""
    return has_any(" ".join(spelt_out(question)), _ABOUT_ONESELF)


def relationship_in_words(name: str, liking: int) -> str:
    """Says, in the first person, how one stands with someone. `liking` is from 0 to 100."""
    return next(words for least, words in _BONDS if liking >= least).format(name=name)
