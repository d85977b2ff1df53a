"""Choice mode's way of answering the task's question: the model picks one of the question's choices."""

import re
import string
from collections.abc import Collection
from dataclasses import replace

from simyard.embodied.language.command import Command
from simyard.embodied.language.interpreter import interpret, plain_reply
from simyard.embodied.language.reading import Reading
from simyard.twin.agents.minds.base import Percept, Proposal, ReplySource
from simyard.twin.events import ChoiceBy, MoveChoice

ANSWER = "answer"  # the request's purpose
UNREAD = "(none of the choices)"  # an answer that no form reads, so that it is asked for once more
_LETTER_FORMS = (
    r"\b(?i:answer|choice|choose|chose|pick|select|go with|best (?:option|move))"
    r"(?: is)? ?:? ?(?i:option )?\(?([A-Z])\b(?!')",
    r"(?:\A|\n|[.!] )\(?(?i:option )?([A-Za-z])[.):]?\Z",
    r"\A\(?(?i:option )?([A-Z])[.):] [^\n]*\Z",
)
# In a box, a tag or JSON, or after a Japanese or Chinese label.
_MARKED_LETTER = (
    r"(?i:answer|action|choice|option|答案|答え|回答|选择|選択)\"?[:是は] ?\"?\(?([A-Za-z])(?:[\").。]|です|$|\n)"
)


def letter_in(text: str, letters: Collection[str]) -> str | None:
    """Finds the letter that a reply in plain text picks."""
    for form in (_MARKED_LETTER, *_LETTER_FORMS):
        if (found := re.findall(form, text)) and found[-1].upper() in letters:
            return str(found[-1]).upper()
    return None


def ask_for_answer(seen: Percept, source: ReplySource, by: ChoiceBy, *, intro: str = "", png: bytes = b"") -> Proposal:
    """Asks the question of the agent's whole view, or of `png`."""
    choices = seen.awaited.choices
    offered = dict(zip(string.ascii_uppercase, choices, strict=False))
    options = tuple(offered)
    lines = [*(f"{k}. {choice}" for k, choice in offered.items()), "Answer with the letter alone."]
    if {choice.lower() for choice in choices} == {"yes", "no"}:  # a small model says these better than a letter
        offered = {choice.capitalize(): choice for choice in choices}
        options = tuple(offered)
        lines = ["Answer yes or no."]
    elif len(choices) > len(offered):
        offered = {choice: choice for choice in choices}
        options = ()
        lines = [f"Answer with one of these alone: {'; '.join(choices)}."]
    prompt = "\n".join(filter(None, [intro, seen.question, *lines]))
    (reply,) = source.ask_all([seen.request(prompt, ANSWER, png, options)])
    reading = Reading(Command(), "unparsed", ("the reply is none of the answers that were offered",), answer=UNREAD)
    picked = letter_in(plain_reply(reply.text), offered) or _named(reply.text, offered, seen)
    if picked:
        reading = replace(reading, status="ok", notes=(f"answers '{offered[picked]}'",), answer=offered[picked])
    texts = {key: f'answer "{choice}"' for key, choice in offered.items()}
    return Proposal(reply.text, reading, reply.wall_ms, MoveChoice(by=by, offered=texts, picked=picked))


def _named(text: str, offered: dict[str, str], seen: Percept) -> str | None:
    """Finds the key of the choice that the reply begins with, or gives as its answer."""
    said = (interpret(text, awaited=seen.awaited).answer or plain_reply(text)).casefold()
    ending = r"\s*(?:$|[,;:!\n(]|\.(?!\d))"  # "no idea" does not begin with the choice "no"
    named = [key for key, choice in offered.items() if re.match(rf"\W*{re.escape(choice.casefold())}{ending}", said)]
    return max(named, key=lambda key: len(offered[key]), default=None)
