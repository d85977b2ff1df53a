"""The offline mind, a rule-based baseline: it matches patterns, and quotes and counts memories."""

import re
from collections import Counter
from dataclasses import replace

from simyard.people.conversation import asks, is_about_its_speaker
from simyard.people.memory import Memory
from simyard.people.spelling import is_everyday
from simyard.people.words import terms
from simyard.town.minds.dialogue import RuleReply
from simyard.town.minds.questions import MindQuestion
from simyard.town.minds.turn import Turn
from simyard.town.state.values import Answer

MAX_QUOTED, MAX_CITED = 2, 4  # memories in one reply, and behind one reflection: few enough to read at a glance
# They frame a question, and are not what it is about.
FRAMING = frozenset(
    terms(
        """remember recall memory anything something everything tell know hear heard seen see think please like really
        happen happened lately today much more bit little thing things talk say said ask well know ever get got true"""
    )
)
# What one said oneself tells nothing, and nor does a question that one was asked.
_HEARD = re.compile(r".+? told .+?: (.*)", re.S)


def quoted(cue: str, memories: list[Memory]) -> list[Memory]:
    """The memories that share the most words with the cue; for "what do you remember?", any."""
    wanted = set(terms(cue)) - FRAMING
    others = list(filter(_is_telling, memories))
    if all(map(is_everyday, wanted)):  # such words are in too many memories to point to one
        if is_about_its_speaker(cue):
            others = [memory for memory in others if memory.kind == "heard"]
        elif wanted or not re.search(r"remember|recall|memor|happen", cue):
            return []
    shared = [len(wanted & set(terms(memory.text))) for memory in others]
    best = max(shared, default=0)
    if wanted and 2 * best <= len(wanted):
        return []
    return [memory for memory, count in zip(others, shared, strict=True) if count == best][:MAX_QUOTED]


def words_of(reply: RuleReply, memories: list[Memory]) -> str:
    found = " ".join(memory.text for memory in quoted(reply.cue, memories)) if reply.cue else ""
    return f"{reply.text} {f'I remember this. {found}' if found else reply.otherwise}".strip()


def chat(question: MindQuestion, memories: list[Memory]) -> Answer:
    assert question.reply
    reply = question.reply
    answer = Answer(say=words_of(reply, memories), fact=reply.fact)
    return answer | {"sale": reply.sale} if reply.sale else answer


def after_a_refusal(question: MindQuestion, turn: Turn) -> MindQuestion:
    """Rewords what the rules say in place of a model's refused reply: the line was understood, and had no answer."""
    if not question.reply or question.reply.is_sure:
        return question
    words = "I do not know about that, I am afraid." if turn.reading.is_question else "I see. I will remember that."
    return replace(question, reply=question.reply._replace(otherwise=words))


def _is_telling(memory: Memory) -> bool:
    heard = _HEARD.fullmatch(memory.text) if memory.kind == "heard" else None
    is_idle = heard and ((asks(heard[1]) and not heard[1].startswith("Have you heard?")) or len(terms(heard[1])) < 2)
    return memory.kind != "said" and not is_idle


def reflection(question: MindQuestion, memories: list[Memory]) -> Answer | None:
    weights = Counter[str]()
    for memory in memories:
        weights[memory.about or ""] += memory.importance
    for key, _ in weights.most_common():
        evidence = [memory for memory in memories if memory.about == key]
        if key in question.names and len(evidence) > 1:
            how = "talking with" if any(memory.kind == "heard" for memory in evidence) else "running into"
            sources = [memory.id for memory in evidence[-MAX_CITED:]]
            return {"text": f"Lately I keep {how} {question.names[key]}.", "sources": sources}
    return None
