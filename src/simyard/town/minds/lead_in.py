"""Steers a small model's reply by its first words. Left to itself, it answers every question, known or not."""

from collections.abc import Sequence

from simyard.people.conversation import Utterance
from simyard.people.memory import Memory
from simyard.people.notes import closely_bearing
from simyard.people.set_phrases import has_any
from simyard.people.spelling import spelt_out
from simyard.town.minds.dialogue.courtesies import FAREWELLS
from simyard.town.minds.turn import Turn

NOT_KNOWN = "I don't know"
LEAD_WORDS = 2  # of a note: enough to set the model on it, and few enough to leave it the wording
FAREWELL_WORDS = 4  # at the end of a line
_OPINION = ("think", "favourite", "favorite", "best", "like", "prefer", "enjoy", "recommend", "should", "would", "good")
_PARTICULARS = ("how old", "how long", "how many", "when", "what time", "year", "name", "called", "surname", "married")
_ASKING = ("who", "where", "what", "which", "why", "how")


def lead_in(turn: Turn, unknown: Sequence[str], memories: Sequence[Memory]) -> str:
    """The start of the note that answers the last line, an admission that none does, or nothing."""
    reading = turn.reading
    words = " ".join(spelt_out(turn.last_words))
    if not reading.is_question:
        return NOT_KNOWN if unknown else "Goodbye" * has_any(" ".join(words.split()[-FAREWELL_WORDS:]), FAREWELLS)
    if turn.told_of_themselves():
        return "You told me"
    if note := closely_bearing(reading, turn.notes):
        is_exact = all(map(note.has, reading.words))
        if is_exact or not has_any(words, (*_PARTICULARS, *_OPINION)):
            return " ".join(note.text.split()[:LEAD_WORDS])
    if has_any(words, _OPINION) and reading.listener in reading.named:
        return "My favourite" if has_any(words, ("favourite", "favorite")) else "I think"
    if memories:
        return ""
    is_impersonal = has_any(words, _ASKING) and reading.listener not in reading.named and not turn.bearing()
    is_unanswered = has_any(words, _PARTICULARS) or (is_impersonal and not has_any(words, _OPINION))
    return NOT_KNOWN if unknown or is_unanswered else ""


def without_admissions(lines: Sequence[Utterance], speaker: str) -> list[Utterance]:
    """Leaves out each exchange in which the speaker had no answer, or a small model would go on having none."""
    kept: list[Utterance] = []
    for line in lines:
        if line.speaker == speaker and " ".join(spelt_out(line.text)).startswith("i do not know"):
            del kept[-1:]
        else:
            kept.append(line)
    return kept
