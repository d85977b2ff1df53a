"""Reads a line of a conversation: its telling words, whom and what it names, and what "he" or "it" stands for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simyard.people.conversation import Utterance, asks
from simyard.people.spelling import spelt_out, with_slips_mended
from simyard.people.vocabulary import Kind, Vocabulary

# How far back a pronoun reaches. Talk about a person goes on for longer than talk about a thing.
PERSON_LINES, THING_LINES = 6, 2
_YOU = frozenset(("you", "your", "yours", "yourself"))
HE_OR_SHE = frozenset(("he", "him", "his", "she", "her", "hers"))
_IT = frozenset(("it", "its", "they", "them", "their", "that", "those", "there", "one", "some"))
# After "you", these only frame a question, as in "Do you know where it is?".
_FRAMES = frozenset(("know", "tell", "remember", "recall", "hear", "heard", "point", "show", "say", "mean"))
# After other words, "me" turns a question round, as in "Does she like me?".
_BEFORE_AN_EMPTY_ME = frozenset(("excuse", "for", "give", "help", "let", "remind", "sell", "to"))
_EMPTY = frozenset(
    """
    about actually again also am and any anything anyway anyways are around at be been btw but can could do does else
    exactly for from guys has have here i in is just know lol more now of oh ok okay on or please really right so
    something still tell then these this to too um us we well what which with would
    """.split()  # noqa: SIM905
)


class Subject(NamedTuple):
    """A person, place, item or thing."""

    kind: Kind
    key: str


class Word(NamedTuple):
    """A word, or a whole name with all that goes by it."""

    text: str
    subjects: tuple[Subject, ...] = ()


class Reading(NamedTuple):
    """What was made of a line."""

    words: tuple[Word, ...]  # those that an answer must account for
    in_focus: tuple[Subject, ...]  # what the last lines named, if this one may be pointing back at it
    is_question: bool
    listener: Subject

    @property
    def named(self) -> list[Subject]:
        return [subject for word in self.words for subject in word.subjects]

    @property
    def subjects(self) -> list[Subject]:
        return list(dict.fromkeys((*self.named, *self.in_focus)))


def read(text: str, vocabulary: Vocabulary, earlier: Sequence[Utterance], members: Sequence[Subject]) -> Reading:
    """Reads a line that follows the `earlier` ones. The first of the `members` is the one who is spoken to."""
    found = list(_words(text, vocabulary))
    texts = [word.text for word in found]
    people = [subject for subject in _named_last(earlier[-PERSON_LINES:], vocabulary) if subject.kind == "person"]
    others = tuple(person for person in people if person not in members)
    words = []
    for previous, word, following in zip(["", *texts], found, [*texts[1:], ""], strict=False):
        if word.subjects:
            words.append(word)
        elif word.text in _YOU and following not in _FRAMES:
            words.append(Word(word.text, (members[0],)))
        elif word.text in HE_OR_SHE:
            is_named_here = any(
                subject.kind == "person" for before in words for subject in set(before.subjects) - {*members}
            )
            words += [] if is_named_here else [Word(word.text, others[:1])]
        elif word.text == "me":
            words += [] if previous in _FRAMES | _BEFORE_AN_EMPTY_ME else [word]
        elif word.text not in _EMPTY | _IT | _YOU:
            words.append(word)
    may_follow_up = not _IT.isdisjoint(texts) or not any(word.subjects for word in words)
    in_focus = [subject for subject in _named_last(earlier[-THING_LINES:], vocabulary) if subject.kind != "person"]
    return Reading(tuple(words), tuple(in_focus) if may_follow_up else (), asks(text), members[0])


def subjects_in(text: str, vocabulary: Vocabulary) -> list[Subject]:
    return [subject for word in _words(text, vocabulary) for subject in word.subjects]


def _words(text: str, vocabulary: Vocabulary) -> Iterator[Word]:
    mended = " ".join(with_slips_mended(word, vocabulary) for word in spelt_out(text))
    for words, mentions in vocabulary.split(mended):
        subjects = (
            Subject("person" if mention.kind == "role" else mention.kind, key)
            for mention in mentions
            for key in mention.keys
        )
        yield Word(words, tuple(subjects))


def _named_last(lines: Sequence[Utterance], vocabulary: Vocabulary) -> list[Subject]:
    """What the lines name, the latest exchange first. Within one, the question goes before its answer."""
    exchanges = (lines[max(0, end - 2) : end] for end in range(len(lines), 0, -2))
    named = (subjects_in(line.text, vocabulary) for exchange in exchanges for line in exchange)
    return list(dict.fromkeys(subject for subjects in named for subject in subjects))
