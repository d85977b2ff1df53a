"""Reads JSON, Python literals and a call's arguments alike, since models mix them and leave out quotation marks."""

import json
import re
from typing import TypeAlias

# A number keeps its digits as text. Arguments with no name are a list under the key POSITIONAL.
Value: TypeAlias = "str | list[Value] | dict[str, Value]"
POSITIONAL = ""
MAX_DEPTH = 12

_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_GAP = re.compile(r"(?:[\s,]|(?://|#)[^\n]*)*")
_KEY = re.compile(r"""(?:"([^"\n]{1,60})"|'([^'\n]{1,60})'|([^\W\d]\w{0,60}))\s*[:=]\s*""")
_STRING = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""", re.S)
_BARE = re.compile(r"""[^,(){}\[\]"\n]{1,200}""")


class NoLiteral(Exception):
    """The brackets hold something else, or are never closed."""


def literal_at(text: str, position: int, depth: int = 0) -> tuple[Value, int]:
    """Reads the value that starts here, and where it ends. null is an empty text."""
    if text[position : position + 1] in _CLOSERS:
        return _bracketed(text, position, depth)
    if quoted := _STRING.match(text, position):
        return _unescaped(quoted[2] if quoted[1] is None else quoted[1]), quoted.end()
    if bare := _BARE.match(text, position):
        return "" if bare[0].strip() in ("null", "None") else bare[0].strip(), bare.end()
    raise NoLiteral


def _bracketed(text: str, position: int, depth: int) -> tuple[Value, int]:
    if depth > MAX_DEPTH:
        raise NoLiteral
    closer = _CLOSERS[text[position]]
    items: list[Value] = []
    named: dict[str, Value] = {}
    position = _after_gap(text, position + 1)
    while not text.startswith(closer, position):
        key = _KEY.match(text, position)
        value, position = literal_at(text, key.end() if key else position, depth + 1)
        if key:
            named[key[key.lastindex or 1]] = value
        else:
            items.append(value)
        position = _after_gap(text, position)
    if not named:
        return items, position + 1
    return {POSITIONAL: items, **named} if items else named, position + 1


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _unescaped(content: str) -> str:
    try:
        # An escape can be half of a surrogate pair, which no file accepts.
        return str(json.loads(f'"{content}"', strict=False)).encode(errors="replace").decode()
    except ValueError:
        return content.replace("\\'", "'")
