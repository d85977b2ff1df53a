"""Finds JSON and function calls in a reply, and puts their actions in words where they stood."""

import re

from simyard.embodied.language.forms.literals import NoLiteral, Value, literal_at
from simyard.embodied.language.forms.records import ACTION_WORD, in_words

# Brackets that hold no literal may each be read to the reply's end, so only this many are tried.
MAX_FAILED_TRIES = 50

_START = re.compile(
    rf"(?:\b(?i:call|use|execute|invoke|run)(?:ing)? `?)?(?<![\w.])"
    rf"(?:[A-Za-z]{{1,20}}\.)?(?P<name>{ACTION_WORD}\w{{0,30}})(?=[({{])"
    r"""|(?=\{\s*["']?[^\W\d][\w ]{0,60}["']?\s*:|\[\s*\{)"""
)
_ONLY_FENCES = re.compile(r"(?:\s|```(?:json|python)?){0,200}")
_NOTHING_BUT_MARKUP = re.compile(r"(?:[\s,;\[\]`*-]|(?<=```)\w{1,10}+|\d{1,2}[.)]|(?:#|//)[^\n]*+){0,200}")


def with_data_in_words(text: str) -> str:
    """Puts each call or piece of JSON in words, where it stood.

    Calls that follow one another are a sequence. One that starts a line takes back the prose before it.
    """
    written: list[str] = []
    copied = position = failures = 0
    while failures < MAX_FAILED_TRIES and (start := _START.search(text, position)):
        try:
            value, position = literal_at(text, start.end())
        except NoLiteral:
            position = start.end() + 1
            failures += 1
            continue
        words = in_words(value, start["name"] or "")
        before = text[copied : start.start()]
        if written and _NOTHING_BUT_MARKUP.fullmatch(before):
            written.append(f", then {words}" if words else "")
        else:
            written += [_labelled(before) if words else before, words or " "]
        copied = position
    return "".join([*written, text[copied:]])


def calls_in(text: str) -> list[tuple[str, Value]]:
    """Lists each function's name, or "" for bare JSON, with its data. Empty unless the text is nothing but data."""
    calls: list[tuple[str, Value]] = []
    position = 0
    while start := _START.search(text, position):
        if not _ONLY_FENCES.fullmatch(text, position, start.start()):
            return []
        try:
            value, position = literal_at(text, start.end())
        except NoLiteral:
            return []
        calls.append((start["name"] or "", value))
    return calls if _ONLY_FENCES.fullmatch(text, position) else []


def _labelled(before: str) -> str:
    """Adds an action label to the text before some data.

    A label of the reply's own, such as "Previous action:", is left to say what follows.
    """
    prose = re.sub(r"(?:```\w{0,10}|[\s\[`*]){1,200}\Z", "", before[-400:])
    starts_a_line = not prose or "\n" in before[-400:][len(prose) :] or prose.endswith((".", "。"))
    return f"{before.rstrip('[')}\nAction: " if starts_a_line and not prose.endswith(":") else before
