"""Asks a resident a question, and checks the answer's words against what the resident remembers."""

import re
import unicodedata

from typing_extensions import TypedDict

from simyard.errors import SimyardError
from simyard.people.memory import Memory
from simyard.people.words import terms
from simyard.town.minds import offline
from simyard.town.minds.dialogue import RuleReply
from simyard.town.minds.mind import Mind, NoUsableAnswer, Occasion
from simyard.town.minds.prompts import filled
from simyard.town.minds.questions import Values
from simyard.town.minds.reply_types import LongSpeech
from simyard.town.rules.errands.request_parser import MAX_CHARS
from simyard.town.state.client_schemas import ShownMemory, shown_memory

RECALLED = 8
SUPPORTED_SHARE = 0.6  # of an answer's words, which leaves room to put a memory in other words
_CLAIM_NOTHING = frozenset(
    terms(
        "yes no not don didn never know remember recall sure sorry anything think believe heard told said saw oh well"
    )
)


class Support(TypedDict):
    """Whether a resident's memories bear an answer out."""

    supported: bool
    unsupported_words: list[str]
    memories: list[ShownMemory]


class Interview(Support):
    resident: str
    answer: str
    by: str
    stand_in: bool


def checked_question(question: str) -> str:
    question = question.strip()
    if not 0 < len(question) <= MAX_CHARS:
        raise SimyardError(f"a question has 1 to {MAX_CHARS} characters")
    return question


def interview(mind: Mind, resident: str, persona: Values, question: str, now: int, by_rules: RuleReply) -> Interview:
    memories = mind.recall.about(resident, question, now, RECALLED) if mind.config.retrieval else []
    # What the rules would say is read from the town, so it bears an answer out as a memory does.
    offline_answer = offline.words_of(by_rules, memories)
    known = f"{filled('persona', mind.config.prompts, persona)} {offline_answer if by_rules.is_sure else ''}"
    try:
        if not mind.is_available:
            raise NoUsableAnswer
        occasion = Occasion(resident, now, question)
        answer = mind.ask("interview", occasion, persona, memories, {"question": question}, {"say": LongSpeech})["say"]
        by = mind.label
    except NoUsableAnswer as cause:
        answer = offline_answer
        known = f"{known} {answer}"
        by = mind.fallback_label(str(cause))
    mind.count_decisions([by])
    stand_in = by != mind.label or mind.config.stand_in
    evidence = support(answer, question, known, memories)
    return {"resident": resident, "answer": answer, "by": by, "stand_in": stand_in, **evidence}


def _on_the_scale(question: str, answer: str) -> set[str]:
    """Returns the words that only pick a point of the question's own scale, and so claim nothing."""
    scale = re.search(r"(?:(\d{1,6})(?: \(.*?\))? ?(?:to|-|–|and|through)|out of) ?(\d{1,6})", question)
    if not scale:
        return set()
    numbers = re.findall(r"\b\d{1,6}\b", answer)
    points = {number for number in numbers if int(scale[1] or 0) <= int(number) <= int(scale[2])}
    return points | set(terms(f"out rate give {question}")) if points else points


def support(answer: str, question: str, persona: str, memories: list[Memory]) -> Support:
    """Checks an answer's words, not its meaning, against memories. One unknown name or number is enough to flag it."""
    denies = re.match(r"\W*(?:no\b|sorry|i (?:do not|don't|have not|haven't|cannot|can't|never))", answer, re.I)
    # A bare "yes" claims whatever was asked, and a denial may repeat it without claiming it.
    claim = f"{answer} {question}" if re.match(r"\W*yes\b", answer, re.I) else answer
    claim = unicodedata.normalize("NFC", claim)  # or a name would be split at its accent
    repeated = set(terms(question) if denies else ()) | _on_the_scale(question, answer)
    claimed = set(terms(claim)) - _CLAIM_NOTHING - repeated
    known = set(terms(" ".join([persona, *(memory.text for memory in memories)])))
    names = set(terms(" ".join(re.findall(r"(?<=[a-z,] )[A-Z]\w+|\d+", claim))))
    unknown = claimed - known
    words = [word for word in dict.fromkeys(re.findall(r"[^\W_]+", claim)) if unknown.intersection(terms(word))]
    return {
        "supported": not unknown & names and len(unknown) <= (1 - SUPPORTED_SHARE) * len(claimed),
        "unsupported_words": words,
        "memories": [shown_memory(memory, supports=not claimed.isdisjoint(terms(memory.text))) for memory in memories],
    }
