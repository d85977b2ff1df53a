"""How a resident answers with no model: with a note that accounts for every word, or by saying which word it cannot."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from simyard.people.conversation import Utterance
from simyard.people.notes import Note, answering, nearest, stumbling_word
from simyard.people.reading import Reading, read
from simyard.people.set_phrases import plain_answer
from simyard.people.spelling import spelt_out
from simyard.town.minds.dialogue import courtesies
from simyard.town.minds.knowledge import notes_of
from simyard.town.minds.knowledge.viewpoint import Viewpoint
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Sale

MAX_SENTENCES = 4  # of a long line, the last ones are answered
MAX_NAMED_CHARS = 40  # of a word that is quoted back


class RuleReply(NamedTuple):
    """A reply that rules made. With a `cue`, memory is searched for it, and `otherwise` is said if nothing fits."""

    text: str
    fact: str | None = None
    cue: str = ""
    otherwise: str = ""
    is_sure: bool = True  # if not, `otherwise` says so
    item: str | None = None  # one that was asked about
    sale: Sale | None = None  # one that the text offers


def reply_to(
    world: TownState, resident: Person, speaker: Person | None, text: str, earlier: Sequence[Utterance] = ()
) -> RuleReply:
    """Answers what is said to a resident after the `earlier` lines, by rules. `speaker` is None in an interview."""
    view = Viewpoint(world, resident, speaker)
    sentences = re.findall(r".+?(?:[.!?]+(?=\s|$)|$)", " ".join(text.split()))[-MAX_SENTENCES:]
    polite = []
    answers: list[RuleReply] = []
    for sentence in sentences:
        replies, rest = courtesies.parted(view, sentence)
        polite += replies
        if rest:
            answers.append(_answer(view, rest, read(rest, view.vocabulary, earlier, view.members)))
        earlier = [*earlier, Utterance("", sentence), Utterance("", answers[-1].text if answers else "")]
    # Of what goes unanswered, the last question is owned up to; a remark only if there is nothing else to say.
    open_ones = [answer for answer in answers if answer.cue]
    if not open_ones and not any(answer.text for answer in answers):
        open_ones = answers or ([] if polite else [_answer(view, text, Reading((), (), False, view.me))])
    said = " ".join(dict.fromkeys(filter(None, (*polite, *(answer.text for answer in answers)))))
    fact = next((answer.fact for answer in answers if answer.fact), None)
    item = next((answer.item for answer in answers if answer.item), None)
    return (open_ones[-1] if open_ones else RuleReply(""))._replace(text=said, fact=fact, item=item)


def _answer(view: Viewpoint, sentence: str, reading: Reading) -> RuleReply:
    notes = notes_of(view, reading.subjects)
    if note := answering(reading, notes):
        return _from_note(note, sentence)
    word = _as_typed(stumbling_word(reading, notes), sentence)[:MAX_NAMED_CHARS]
    if plain_answer(sentence) is not None:
        words = "I am not sure what you are answering, since I have offered nothing."
    elif not word:
        words = "I am not sure what you mean. Ask me the way, or about goods, neighbours and news."
    elif reading.is_question:
        words = f'I do not know how to answer that: "{word}" is where you lose me.'
        if near := nearest(reading, notes):
            words = f"{words} I can tell you this much. {near.text}"
    else:
        words = f'I am not sure what to say about "{word}", but I will remember it.'
    return RuleReply("", cue=sentence if reading.is_question else "", otherwise=words, is_sure=False)


def _as_typed(word: str, sentence: str) -> str:
    """Finds how the speaker wrote a word, such as "Noah" for "noah" and "don't" for "not"."""
    return next((typed for typed in re.findall(r"[\w'’-]+", sentence) if word in spelt_out(typed)), word)


def _from_note(note: Note, sentence: str) -> RuleReply:
    subject = note.subject
    if subject and not note.cues and re.search(r"\b(?:about|remember)\b", sentence, re.I) and subject.kind != "person":
        return RuleReply("", cue=sentence, otherwise=note.text)  # a memory says more of a thing than where it is
    return RuleReply(note.text, note.claim, item=subject.key if subject and subject.kind == "item" else None)
