"""Lifts out the note that an agent writes to itself."""

import re
from collections.abc import Callable

from simyard.embodied.language.forms.cleanup import QUOTED, quoted_in
from simyard.embodied.language.grammar.intent import stance_between

MAX_MEMO_CHARS = 300

_QUOTED = re.compile(
    rf"(?:\b(?:(?:make|write|add|take) a )?(?:note(?: to self)?|remember)|メモ|笔记|筆記|记下|記下|记住)"
    rf" ?:? ?(?:{QUOTED})",
    re.I,
)
_JAPANESE_VERB = re.compile(r"「([^「」]{1,2000})」とメモ(?:する|します)")
_LABELLED = re.compile(r"^(?:note(?: to self)?|メモ|笔记|筆記) ?: ?([^\n]+)", re.I | re.M)


def split_memo(text: str, holds_action: Callable[[str], bool]) -> tuple[str, str | None]:
    """Returns the text without its notes, whose words must not move the agent, and those notes as one."""
    memos: list[str] = []

    def quoted(match: re.Match[str]) -> str:
        lead = re.split(r"[.!?。:\n\"]", match.string[max(match.start() - 200, 0) : match.start()])[-1]
        if stance_between(lead.lower(), "") == "order":
            memos.append(quoted_in(match))
        return "; "

    text = _QUOTED.sub(quoted, _JAPANESE_VERB.sub(r'\nnote "\1"\n', text))
    if labelled := _LABELLED.findall(text):
        memos += labelled
        # Prose may begin with "Note:" too, and go on to give the reply's only action.
        rest = _LABELLED.sub("", text)
        text = rest if holds_action(rest) else text
    return text, " ".join(" ".join(memos).split())[:MAX_MEMO_CHARS] or None
