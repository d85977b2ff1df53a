"""Greetings, thanks and goodbyes. But for a greeting, a phrase counts only in a clause that has nothing else."""

import re

from simyard.people.set_phrases import FILLERS, any_of, has_any, is_only
from simyard.people.spelling import spelt_out
from simyard.town.minds.knowledge.viewpoint import Viewpoint

_HELLO = "Hello{name}. Good to see you."
_GREETINGS = ("hi", "hello", "hey", "hiya", "howdy", "morning", "good morning", "good afternoon", "good evening")
FAREWELLS = (
    *("bye", "goodbye", "good night", "see you", "see you later", "see you around", "take care"),
    *("gotta go", "gotta run", "i have to go"),
)
_PHRASES = {
    "A pleasure to meet you{name}.": ("nice to meet you", "good to meet you", "pleased to meet you"),
    "You are welcome.": ("thanks", "thank you", "cheers", "thank you so much", "thanks a lot"),
    "No trouble at all.": ("sorry", "sorry to bother you", "excuse me"),
    "Goodbye{name}. Take care.": FAREWELLS,
    "Gladly. Ask me the way, or about goods, neighbours and news. Or give me an errand.": ("help", "can you help me"),
}
_ALL_PHRASES = [phrase for phrases in _PHRASES.values() for phrase in phrases]


def parted(view: Viewpoint, sentence: str) -> tuple[list[str], str]:
    """The replies to a sentence's courtesies, and what is left of it."""
    fillers = (*FILLERS, *spelt_out(view.resident.name))
    clauses = re.split(r"[,;]", sentence)
    replies = []
    rest = []
    for clause in clauses:
        words = " ".join(spelt_out(clause))
        if greeting := re.match(rf"{any_of(_GREETINGS)}(?: {any_of(fillers)})*", words):
            replies.append(_HELLO)
            words = words[greeting.end() :].strip()
        found = [reply for reply, phrases in _PHRASES.items() if has_any(words, phrases)]
        if is_only(words, (*_ALL_PHRASES, *fillers)) and (found or greeting or len(clauses) > 1):
            replies += found
        else:
            rest.append(words + "?" * ("?" in clause) if greeting else clause)
    name = f", {view.speaker.name.split()[0]}" if view.speaker else ""
    return [reply.format(name=name) for reply in replies], ",".join(rest).strip()
