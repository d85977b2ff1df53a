"""Chooses the first words of a small model's reply. Left to itself, it answers every question, known or not."""

from collections.abc import Sequence

from simyard.people.memory import Memory
from simyard.people.notes import closely_bearing
from simyard.people.set_phrases import has_any
from simyard.people.spelling import spelt_out
from simyard.town.minds.turn import Turn

NOT_KNOWN = "I don't know"
LEAD_WORDS = 2  # of a note: enough to set the model on it, and few enough to leave it the wording
_OPINION = ("think", "favourite", "favorite", "best", "like", "prefer", "enjoy", "recommend", "should", "would", "good")
_PARTICULARS = ("how old", "how long", "how many", "when", "what time", "year", "name", "called", "surname", "married")
_ASKING = ("who", "where", "what", "which", "why", "how")


def lead_in(turn: Turn, unknown: Sequence[str], memories: Sequence[Memory]) -> str:
    """The start of the note that answers the last line, an admission that none does, or nothing."""
    reading = turn.reading
    words = " ".join(spelt_out(turn.last_words))
    if turn.told_of_themselves():
        return "You told me"
    if reading.is_question and (note := closely_bearing(reading, turn.notes)):
        is_beside_the_point = has_any(words, _PARTICULARS) and not all(map(note.has, reading.words))
        if not is_beside_the_point:
            return " ".join(note.text.split()[:LEAD_WORDS]) if not has_any(words, _OPINION) else ""
    if has_any(words, _OPINION) or memories:
        return ""
    is_impersonal = has_any(words, _ASKING) and reading.listener not in reading.named and not turn.bearing()
    is_unanswered = reading.is_question and (has_any(words, _PARTICULARS) or is_impersonal)
    return NOT_KNOWN if unknown or is_unanswered else ""
