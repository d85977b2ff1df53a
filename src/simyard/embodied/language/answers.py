"""Finds the answer to the task's question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simyard.embodied.language.forms.cleanup import QUOTED, plain, quoted_in
from simyard.embodied.language.grammar.amounts import amount_at
from simyard.embodied.language.grammar.intent import stance_between
from simyard.embodied.language.grammar.sentences import REPORT_LABEL

MAX_ANSWER_CHARS = 300
# The last of many is what counts, and each one tried costs a reading of the text after it.
MAX_TRIED = 8

_MARKED = re.compile(
    r"<(answer|final_answer|solution)>(?P<tag>.{0,2000}?)(?:</\1>|\Z)|<\|begin_of_box\|>(?P<box>.{0,2000}?)<\|end_of_box\|>"
    r"|\\boxed\{(?P<latex>(?:[^{}]|\{[^{}]{0,200}\}){0,200})\}",
    re.S | re.I,
)
_LATEX = re.compile(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,300})\}")
_SENTENCE_END = re.compile(r"[!。\n]|\.(?!\d)")
_STATEMENT = re.compile(
    r"(?:\b(?:(?:my|the|our|final|correct|best) ){0,3}answer(?: to (?:the|your|this) question)?\b"
    r"|(?:私の|我的|最[终終]的?)?(?:答え|回答|答案))"
    r"(?P<link> ?[:=]\s{0,3}| (?:is|would be|will be|must be)\b:?\s{0,3}|[は是为為]:? ?| with | ?)"
    rf"(?:{QUOTED}|(?P<bare>(?:[^\n.!?。]|\.(?=\d)){{1,{MAX_ANSWER_CHARS}}}))",
    re.I,
)
_JAPANESE_VERB = re.compile(r"「([^「」]{1,300})」と(?:答え(?:る|ます)|回答(?:する|します))(?=[。\s]|$)")
_ACTION_LINE = re.compile(r"^ ?action ?:.*", re.I | re.M)
_YES_OR_NO = re.compile(r"yes|no|true|false|はい|いいえ|是的?|不是|否|有|没有", re.I)
_NO_ANSWER = re.compile(
    r"\W*$|(?:still |currently )?(?:un(?:known|clear|sure|certain|determined)|pending|tbd|n/a|null|done|your answer)\b"
    r"|(?:i|we)(?:'ll| will| need| must| should| can ?not| can't| do not| don't| am not|'m not| have not| haven't)\b"
    r"|(?:not (?:yet|sure|known|enough)|can ?not|can't|let me|need|to|(?:go|walk|move|head) (?:to|into|through))\b"
    r"|.*(?:\byet\b|まだ|不明|わか[らり]|分か[らり]|不知道|不确定|未知|无法)",
    re.I,
)

HoldsAction = Callable[[str], bool]


def with_marks_as_labels(text: str, holds_action: HoldsAction, *, may_answer: bool) -> str:
    """Rewrites answer tags and boxes as labels.

    What a model put in answer tags or a box is its last word: an action if it holds one, or else its answer.
    """
    marks = list(_MARKED.finditer(text))
    for mark in reversed(marks[-MAX_TRIED:]):
        before = text[: mark.start()]
        after = text[mark.end() :]
        content = _LATEX.sub(r"\1", mark[mark.lastgroup or "tag"]).replace("\\ ", " ").strip()
        lead = _SENTENCE_END.split(before[-400:])[-1]
        sentence = plain(lead + content + _SENTENCE_END.split(after[:400])[0])
        is_data = re.match(r"[{\[`]|\w+[({]", content) or _STATEMENT.search(content)
        if may_answer and not is_data and not holds_action(sentence):
            words = " ".join(content.replace('"', "'").split())
            content = f'\nAnswer: "{words}"\n'
        elif re.search(r"^\W*$|(?:\bis|:)\W*$", lead) and not is_data:
            content = f"\nAction: {content}"
        text = before + content + after
    return text


@dataclass(frozen=True)
class AnswerFinder:
    """Finds the answer in a reply.

    With `is_asked` false, nothing says that a question was put, so only the unmistakable forms count.
    """

    holds_action: HoldsAction
    goes_on: HoldsAction  # as `holds_action`, but staying does not count
    choices: Sequence[str]
    is_asked: bool

    def split(self, text: str) -> tuple[str, str | None]:
        """Returns the text less what it gives as an answer, and the answer, unless an action follows it."""
        text = _JAPANESE_VERB.sub(r'\nanswer "\1"\n', text)
        for match in reversed(list(_STATEMENT.finditer(text))[-MAX_TRIED:]):
            if (answer := self._answer(match)) is not None:
                before = text[: match.start()]
                after = text[match.end() :]
                # In a form with both an action and an answer, the answer is only a guess so far.
                labelled = _ACTION_LINE.findall(before)[-1:] if ":" in match["link"] else []
                return f"{before}\n{after}", None if any(map(self.goes_on, [after, *labelled])) else answer
            if match["bare"] is None and match["link"].strip() in ("", "with"):
                text = f"{text[: match.start()]};{text[match.end() :]}"  # quoted words never move the agent
        before, _, last_line = text.rpartition("\n")
        last_line = last_line.strip(" .!。\"'")
        if self.is_asked and self._is_plain_answer(last_line) and not self.holds_action(before):
            return before, last_line
        opening = re.match(r"(yes|no)[,.!] ", text, re.I)
        if (
            opening
            and self._is_choice(opening[1])
            and not (_NO_ANSWER.match(text[opening.end() :]) or self.goes_on(text))
        ):
            return "", opening[1]
        return text, None

    def _answer(self, match: re.Match[str]) -> str | None:
        text = match.string
        link = match["link"].strip().lower()
        is_quoted = match["bare"] is None
        answer = (quoted_in(match) if is_quoted else re.sub(r"(?:です|だ|[\s,;\])}])+$", "", match["bare"])).strip()
        *labels, lead = _SENTENCE_END.split(text[: match.start()][-400:])[-1].lower().split(":")
        after = _SENTENCE_END.split(text[match.end() :][:400])[0] if is_quoted else text[match.end() :][:1]
        condition = "" if is_quoted or ":" in link else answer
        if stance_between(lead, f"{condition}{after}".lower()) != "order" or REPORT_LABEL.search("".join(labels)):
            return None
        is_verb = link in ("", "with")
        if self._is_choice(answer) or (is_verb and is_quoted and re.search(r"\w", answer)):
            return answer[:MAX_ANSWER_CHARS]
        if is_verb:
            return answer if self._is_plain_answer(answer) else None
        if not self.is_asked:
            return answer if answer.isdigit() or _YES_OR_NO.fullmatch(answer) else None
        is_denied = ":" not in link and re.match(r"not\b|.*(?:ではな|ではあり)", answer, re.I)
        if is_denied or _NO_ANSWER.match(answer) or self.holds_action(answer):
            return None
        return answer[:MAX_ANSWER_CHARS]

    def _is_choice(self, words: str) -> bool:
        return words.casefold().removeprefix("the ") in (
            choice.casefold().removeprefix("the ") for choice in self.choices
        )

    def _is_plain_answer(self, words: str) -> bool:
        amount = amount_at(words.lower(), 0)
        is_amount = amount and amount[0].unit in ("m", "bare") and words[amount[1] :] in ("", "个", "つ", "個", "米")
        return bool(is_amount or _YES_OR_NO.fullmatch(words)) or self._is_choice(words)
