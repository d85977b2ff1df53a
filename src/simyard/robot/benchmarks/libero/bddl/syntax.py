"""BDDL's words and brackets, each with its line."""

import re
from collections.abc import Collection

from simyard.errors import SimyardError

MAX_NESTING = 10


class BddlError(SimyardError):
    """A mistake in a BDDL file, with its line. Whoever opened the file adds its name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class Word(str):
    """A word and its line. It is in lower case, as LIBERO reads it."""

    line: int


class Group(list["Word | Group"]):
    """What a pair of brackets holds."""

    line: int


def read_tree(text: str, sections: Collection[str]) -> Group:
    """Parses the file's (define ...). A word of `sections` that stands too deep shows where a bracket is missing."""
    opened = [Group()]
    for line, content in enumerate(re.split(r"\r\n?|\n", text.lower()), 1):
        for token in re.findall(r"[()]|[^\s()]+", content.partition(";")[0]):
            if len(opened) == 1 and (opened[0] or token != "("):
                raise BddlError(line, f"{token[:80]} is outside (define ...); look for a ) too many, here or above")
            if token == ")":
                opened.pop()
                continue
            if token in sections and len(opened) > 3:
                raise BddlError(opened[2].line, f"this ( is not closed before {token} begins, on line {line}")
            part = Group() if token == "(" else Word(token)
            part.line = line
            opened[-1].append(part)
            opened += [part] if isinstance(part, Group) else []
            if len(opened) > MAX_NESTING:
                raise BddlError(line, "the brackets are nested too deeply")
    if len(opened) > 1:
        raise BddlError(opened[-1].line, "this ( is never closed")
    if not opened[0] or head_of(opened[0][0]) != "define":
        raise BddlError(opened[0][0].line if opened[0] else 1, "a BDDL file starts with (define")
    return as_group(opened[0][0])


def argument_of(group: Group, wanted: str) -> Word | Group:
    if len(group) != 2:
        raise BddlError(group.line, f"{head_of(group)} takes {wanted}")
    return group[1]


def head_of(part: Word | Group) -> Word:
    return as_word(as_group(part)[0])


def words_of(part: Word | Group) -> list[Word]:
    return [as_word(word) for word in as_group(part)]


def as_word(part: Word | Group) -> Word:
    if isinstance(part, Group):
        raise BddlError(part.line, "expected a word, found (; LIBERO has no Or or Not, and nests no predicates")
    return part


def as_group(part: Word | Group) -> Group:
    if isinstance(part, Word) or not part:
        raise BddlError(part.line, f"expected (...), found {part[:80] or '()'}")
    return part
