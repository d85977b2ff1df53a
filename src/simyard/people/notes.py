"""What a resident knows, as short notes, and which of them bear on a line or answer it outright."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from simyard.people.reading import HE_OR_SHE, Reading, Subject, Word
from simyard.people.spelling import GRAMMAR_WORDS, is_everyday, mended, spelt_out
from simyard.people.words import stem

# What counts towards a note's bearing on a line. An everyday word says less than a rare one.
NAMED, IN_FOCUS, CUE, RARE_WORD, EVERYDAY_WORD = 2.0, 1.5, 1.5, 2.0, 0.25
LEAST_SHARE = 0.5  # of a line's words
ENOUGH, NEARLY_AS_GOOD = 1.5, 0.75  # a score, and a share of the best one


@dataclass(frozen=True)
class Note:
    """Something that a resident knows, in words that they could say.

    A line asks for it if it has the `subject` and one of the `cues`, and no words but those of the text, the cues and
    `also`. A note with no cues is asked for by its subject alone or, if it has none, by a rare word of its text.
    """

    text: str
    subject: Subject | None = None
    cues: str = ""
    also: str = ""
    mentions: tuple[Subject, ...] = ()  # others that a line may name
    answers_remarks: bool = False  # such as "I am hungry", and not only questions
    claim: str | None = None  # the id of the claim that it tells

    def has(self, word: Word) -> bool:
        """True if the note accounts for the word."""
        if {self.subject, *self.mentions}.intersection(word.subjects):
            return True
        return all(stem(mended(part, self._words)) in self._stems for part in word.text.split())

    def is_cued_by(self, word: Word) -> bool:
        if self.cues or self.subject:
            return mended(word.text, self._words) in self.cues.split()
        return self.has(word) and not is_everyday(word.text) and bool(self.claim or not word.subjects)

    @cached_property
    def _words(self) -> frozenset[str]:
        # A "not" in the text does not make it the answer to a negative question, nor a "you" to one about its teller.
        own = (word for word in spelt_out(self.text) if word not in GRAMMAR_WORDS)
        return frozenset((*own, *self.cues.split(), *self.also.split()))

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(map(stem, self._words))


def answering(reading: Reading, notes: Iterable[Note]) -> Note | None:
    """The note that a line asks for, and that accounts for every word of it."""
    fitting = [note for note in notes if _is_asked_for(note, reading) and all(map(note.has, reading.words))]
    return max(fitting, key=lambda note: (note.subject in reading.named, _cue_count(note, reading)), default=None)


def stumbling_word(reading: Reading, notes: Sequence[Note]) -> str:
    """The word that keeps a line from being answered: one that no note has, or else one that the nearest lacks."""
    best = bearing_on(reading, notes, 1)
    lacking = [word for word in reading.words if not any(note.has(word) for note in best)] or list(reading.words)

    def familiarity(word: Word) -> tuple[bool, ...]:
        is_loose_pronoun = word.text in HE_OR_SHE and not word.subjects
        is_in_a_note = any(note.has(word) for note in notes)
        is_grammar = word.text in GRAMMAR_WORDS
        return not is_loose_pronoun, bool(word.subjects), is_grammar, is_in_a_note, is_everyday(word.text)

    return min(lacking, key=familiarity).text if lacking else ""


def bearing_on(reading: Reading, notes: Iterable[Note], count: int) -> list[Note]:
    """The notes that have most to do with a line, best first, whether or not any of them answers it."""
    scores = {note: _bearing(note, reading) for note in notes}
    best = sorted((note for note in scores if scores[note] >= ENOUGH), key=lambda note: -scores[note])
    return [note for note in best if scores[note] > NEARLY_AS_GOOD * scores[best[0]]][:count]


def nearest(reading: Reading, notes: Sequence[Note]) -> Note | None:
    """The note that bears most on a line, if the line asks for it by more than a word such as "where"."""
    telling = [word for word in reading.words if word.text not in GRAMMAR_WORDS]
    return next((note for note in bearing_on(reading, notes, 1) if any(map(note.is_cued_by, telling))), None)


def _is_asked_for(note: Note, reading: Reading) -> bool:
    if not (reading.is_question or note.answers_remarks or all(word.subjects for word in reading.words)):
        return False
    if note.subject and note.subject not in reading.subjects:
        return False
    return bool(_cue_count(note, reading)) or (not note.cues and note.subject in reading.subjects)


def _cue_count(note: Note, reading: Reading) -> int:
    return sum(map(note.is_cued_by, reading.words))


def _bearing(note: Note, reading: Reading) -> float:
    if note.subject and note.subject not in reading.subjects:
        return 0
    covered = [word for word in reading.words if note.has(word)]
    score = sum(_weight(note, word) for word in covered)
    if note.subject in (None, reading.listener):
        if note.cues:  # these are always in mind, so one word of a long line must not bring them up
            share = len(covered) / len(reading.words) if _cue_count(note, reading) else 0
            return score + share * CUE / 2 if share >= LEAST_SHARE else 0
        is_in_focus = not set(note.mentions).isdisjoint(reading.in_focus)
        return score + IN_FOCUS * bool(score and is_in_focus)
    if note.subject in reading.named:
        return score + NAMED
    return score + IN_FOCUS * (score >= CUE / 2 or (reading.is_question and len(reading.words) <= 1))


def _weight(note: Note, word: Word) -> float:
    if note.subject in word.subjects:
        return 0
    if note.cues and note.is_cued_by(word):
        return CUE / 2 if word.text in GRAMMAR_WORDS else CUE
    return EVERYDAY_WORD if note.cues or is_everyday(word.text) else RARE_WORD
