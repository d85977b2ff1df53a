"""Splits a reply into sentences, and lets their labels say which of them give the action."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from simyard.embodied.language.phrase import Phrase

ACTION_LABEL = re.compile(
    r"\b(?:action|command|decision|answer|move|movement|conclusion)\"?$|(?:行動|アクション|結論|動作|指示)$"
)
REPORT_LABEL = re.compile(
    r"\b(?:previous|last|past|recent|earlier|history|examples?|e g|options?|alternatives?|format|sign|label|heard)\b"
    r"|前回|履歴|例"
)
_SENTENCE_END = re.compile(r"(?<=\?)|[!。\n]|(?<!\bapprox)\.(?!\d)|(?<=[a-z])(?<!\bapprox)\.")
_LABEL = re.compile(r"(?<!\d):|:(?!\d)")


@dataclass(frozen=True)
class Sentence:
    """One sentence of a reply, in lower case, and without its label."""

    body: str
    label: str
    stands_alone: bool  # it is the whole reply, or its label calls it the action


def phrases_of(text: str, read: Callable[[Sentence], Iterable[Phrase]]) -> Iterator[Phrase]:
    """Yields the phrases of a plain text in lower case. `read` finds the phrases of one sentence."""
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(text) if re.search(r"\w", sentence)]
    heading = ""
    for sentence in sentences:
        *labels, body = (part.strip() for part in _LABEL.split(sentence))
        has_verb_as_label = labels and re.fullmatch(r"(?:turn|move|walk|go|rotate|look)(?: \w+)?", labels[-1])
        if has_verb_as_label and not re.match(r"\D+ing|turn|move|walk|go|look|i\b", body):
            body = f"{labels.pop()} {body}"  # "Turn: left 30 degrees"
        heading = labels[-1] if labels else heading
        is_action, is_report = bool(ACTION_LABEL.search(heading)), bool(REPORT_LABEL.search(heading))
        opens_action = is_action and bool(labels)
        if not re.search(r"\w", body):
            if opens_action and not is_report:
                yield Phrase("hold", stance="mention", replaces=True)
            continue
        stands_alone = is_action or (len(sentences) == 1 and not labels)
        for phrase in list(read(Sentence(body, heading, stands_alone))):
            # Under "Previous actions:" a list is only a report; "I will ..." is the agent's own voice again.
            if is_report and (labels or not re.search(r"\b(?:i|now|next|let)\b|次|ます", body)):
                phrase.stance = "mention"
            if opens_action and phrase.stance == "order":
                phrase.replaces = heading != "move"
                opens_action = False
            yield phrase
        if labels or not is_report:
            heading = ""
