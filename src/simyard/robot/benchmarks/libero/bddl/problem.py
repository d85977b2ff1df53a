"""Reads a BDDL file. LIBERO's own parser keeps no line numbers, and runs parts of the file as Python."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from simyard.errors import did_you_mean
from simyard.robot.benchmarks.libero.bddl.syntax import (
    BddlError,
    Group,
    Word,
    argument_of,
    as_group,
    as_word,
    head_of,
    read_tree,
    words_of,
)

_REQUIRED = ("problem", ":language", ":fixtures", ":init", ":goal")
_SECTIONS = (*_REQUIRED, ":domain", ":requirements", ":regions", ":objects", ":obj_of_interest")
# How many numbers each row of a region's attribute holds.
_ROW_LENGTHS = {":ranges": 4, ":yaw_rotation": 2, ":rgba": 4}


@dataclass(frozen=True)
class ProblemRegion:
    """A patch of the table, or a site that an object's model already has."""

    name: Word
    target: Word
    rows: dict[str, list[list[float]]]  # by attribute, such as :ranges


@dataclass(frozen=True)
class Problem:
    """A BDDL file's content. Each word knows its line."""

    name: Word
    language: str
    regions: dict[str, ProblemRegion]  # by the name that predicates use: the target's, and then its own
    fixtures: dict[Word, Word]  # each name's kind
    objects: dict[Word, Word]
    of_interest: list[Word]
    init: list[list[Word]]
    goal: list[list[Word]]

    def as_text(self) -> str:
        """Writes what LIBERO is given: only checked words and numbers, the same however the file was saved."""
        sections: dict[str, Collection[str]] = {
            "problem": [self.name],
            ":domain": ["robosuite"],
            ":language": [self.language],
            ":regions": [_region_text(region) for region in self.regions.values()],
            ":fixtures": _declarations(self.fixtures),
            ":objects": _declarations(self.objects),
            ":obj_of_interest": self.of_interest,
            ":init": [_bracketed(predicate) for predicate in self.init],
            ":goal": [_bracketed(["and", *map(_bracketed, self.goal)])],
        }
        return "(define\n" + "".join(f"  {_bracketed([key, *parts])}\n" for key, parts in sections.items()) + ")\n"


def parse(text: str) -> Problem:
    sections = _sections(read_tree(text, _SECTIONS[1:]))
    goal = argument_of(sections[":goal"], "one predicate, or (And ...) with several")
    predicates: list[Word | Group] = as_group(goal)[1:] if head_of(goal) == "and" else [goal]
    if not predicates:
        raise BddlError(goal.line, "the goal is empty")
    language = " ".join(words_of(sections[":language"])[1:])
    if not language:
        raise BddlError(sections[":language"].line, ":language needs the instruction")
    names: set[str] = set()
    return Problem(
        name=as_word(argument_of(sections["problem"], "one name")),
        language=language,
        regions=_regions(sections[":regions"][1:]),
        fixtures=dict(_kinds(sections[":fixtures"][1:], names)),
        objects=dict(_kinds(sections[":objects"][1:], names)),
        of_interest=[as_word(part) for part in sections[":obj_of_interest"][1:]],
        init=[words_of(part) for part in sections[":init"][1:]],
        goal=[words_of(predicate) for predicate in predicates],
    )


def require_known(word: Word, known: Collection[str], what: str) -> None:
    if word not in known:
        raise BddlError(word.line, f"unknown {what} {word[:80]}; {did_you_mean(word[:80], known)}")


def _sections(define: Group) -> dict[str, Group]:
    found = _by_head(define[1:], _SECTIONS, "section")
    for name in _REQUIRED:
        if name not in found:
            raise BddlError(define.line, f"this (define ...) has no ({name} ...)")
    return dict.fromkeys(_SECTIONS, Group()) | found


def _by_head(parts: list[Word | Group], known: Collection[str], what: str) -> dict[str, Group]:
    found: dict[str, Group] = {}
    for part in parts:
        head = head_of(part)
        require_known(head, known, what)
        if head in found:
            raise BddlError(head.line, f"{head} appears twice")
        found[head] = as_group(part)
    return found


def _regions(parts: list[Word | Group]) -> dict[str, ProblemRegion]:
    regions: dict[str, ProblemRegion] = {}
    for part in parts:
        name = _name(head_of(part))
        attributes = _by_head(as_group(part)[1:], (":target", *_ROW_LENGTHS), "attribute")
        if ":target" not in attributes:
            raise BddlError(name.line, f"the region {name} needs a (:target ...)")
        target = as_word(argument_of(attributes.pop(":target"), "one name"))
        if f"{target}_{name}" in regions:
            raise BddlError(name.line, f"{target} has two regions called {name}")
        regions[f"{target}_{name}"] = ProblemRegion(
            name, target, {key: _rows(group) for key, group in attributes.items()}
        )
    return regions


def _rows(attribute: Group) -> list[list[float]]:
    key = head_of(attribute)
    content = as_group(argument_of(attribute, "its numbers in one pair of brackets"))
    rows = []
    for row in content if content and isinstance(content[0], Group) else [content]:
        numbers = [_number(word) for word in words_of(row)]
        rows.append(numbers)
        if len(numbers) != _ROW_LENGTHS[key]:
            raise BddlError(row.line, f"{key} needs {_ROW_LENGTHS[key]} numbers, and has {len(numbers)}")
        if key == ":ranges" and (numbers[0] > numbers[2] or numbers[1] > numbers[3]):
            raise BddlError(row.line, "a range is (least x, least y, greatest x, greatest y); these are out of order")
    return rows


def _kinds(parts: list[Word | Group], names: set[str]) -> Iterator[tuple[Word, Word]]:
    """Reads declarations such as `bowl_1 bowl_2 - bowl`. `names` gathers those that are taken."""
    words = iter(map(as_word, parts))
    waiting = list[Word]()
    for word in words:
        if word != "-":
            if word in names:
                raise BddlError(word.line, f"{word} is declared twice")
            names.add(word)
            waiting.append(_name(word))
        elif waiting and (kind := next(words, None)):
            yield from ((name, kind) for name in waiting)
            waiting = []
        else:
            raise BddlError(word.line, "write a name, a dash and a kind, as in plate_1 - plate")
    if waiting:
        raise BddlError(waiting[0].line, f"{waiting[0]} has no kind; write it as in plate_1 - plate")


def _number(word: Word) -> float:
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", word) or not math.isfinite(float(word)):
        raise BddlError(word.line, f"expected a number such as -0.25, found {word[:80]}")
    return float(word)


def _name(word: Word) -> Word:
    if not re.fullmatch(r"[a-z]\w{0,99}", word, re.ASCII):
        raise BddlError(word.line, f"{word[:80]} is no name; use letters, digits and _")
    return word


def _bracketed(parts: Collection[object]) -> str:
    return f"({' '.join(map(str, parts))})"


def _region_text(region: ProblemRegion) -> str:
    attributes = [f"(:target {region.target})"]
    for key, rows in region.rows.items():
        attributes.append(_bracketed([key, _bracketed(rows[0] if key == ":rgba" else list(map(_bracketed, rows)))]))
    return _bracketed([region.name, *attributes])


def _declarations(kinds: dict[Word, Word]) -> list[str]:
    """Writes one declaration for each kind. Of two with the same kind, LIBERO would keep only the last."""
    names_of = {kind: [name for name in kinds if kinds[name] == kind] for kind in kinds.values()}
    return [f"{' '.join(names)} - {kind}" for kind, names in names_of.items()]
