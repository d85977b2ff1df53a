"""The replies that a model may give to one request.

A small model is easily led astray, so it is offered only the request's own words, and the steps that can hold them.
"""

import functools
import operator
import re
from collections.abc import Container, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypeAliasType

from simyard.town.minds.reply_types import shape
from simyard.town.rules.errands.kinds.base import NONE, StepKind
from simyard.town.rules.errands.mentions import EVERYONE, NAME_FIELDS, Mentions
from simyard.town.state.scenario import MAX_STEPS

IMPOSSIBLE = "impossible"
MAX_TEXT_CHARS = 200  # of a message or a question
MAX_GUESTS = 12
_JOINT = re.compile(
    r"(?:[,;!?&+\n]+\s*|\.\s+|\b(?:and|then|after\w*|before|when|once|also|plus|on \w+ way)\b\s*)+(?=\w)", re.I
)
_PARTING = re.compile(r"(?P<then>[,;.]?\s+(?:and\s+)?(?:then|after that|afterwards)\b,?\s+)|,?\s+and\s+", re.I)


def parts_of(text: str, mentions: Mentions) -> list[str]:
    """Splits a request where one step plainly ends: at "then", and at an "and" between two things to do."""
    joints = list(_PARTING.finditer(text))
    ends = [*(joint.start() for joint in joints), len(text)]
    parts = []
    start = 0
    for joint, end in zip(joints, ends[1:], strict=True):
        before, after = (mentions.within(words) for words in (text[start : joint.start()], text[joint.end() : end]))
        are_two = all(side.names_something or side.times for side in (before, after)) and not after.starts_with_name
        if joint["then"] or are_two:
            parts.append(text[start : joint.start()])
            start = joint.end()
    parts.append(text[start:])
    plain = [" ".join(re.sub(r'["\\]', "", part).split()).strip(".!?") for part in parts]
    return plain if len(set(plain)) == len(plain) <= MAX_STEPS else [text]


def steps_type(kinds: Mapping[str, StepKind], offered: Mapping[str, set[str]], mentions: Mentions) -> object:
    """The type of the reply's steps. Its schema is narrow, and it takes any step all the same.

    `kinds` are by verb, and `offered` has the verbs for each part of the request.
    """
    types = _field_types(mentions)
    fields: dict[str, dict[str, object]] = {
        verb: {slot.field: types["name" if kind.alike else slot.field] for slot in kind.slots}
        for verb, kind in kinds.items()
    }
    fields[IMPOSSIBLE] = {"word": types["word"]}
    members = []
    clauses = 0
    for part, verbs in offered.items():
        heard = mentions.within(part)
        joints = len(_JOINT.findall(part))
        clauses += 1 + joints
        subjects = _subjects(heard, kinds)
        # To repeat its part just before each step keeps a small model from losing its place.
        echo = {"for": Literal[part]} if len(offered) > 1 else {}
        for verb in filter(verbs.__contains__, fields):
            kind = kinds.get(verb)
            if not kind or (_has_a_subject(kind, subjects) and (joints or _holds_all(kind, heard))):
                members.append(_step_type(verb, echo, fields[verb]))
    members += [SkipJsonSchema[_step_type(verb, {"for": (str, None)}, fields[verb])] for verb in fields]  # type: ignore[misc]
    step: Any = functools.reduce(operator.or_, members)
    limits: Any = {"minItems": len(offered), "maxItems": min(clauses, MAX_STEPS)}
    return Annotated[list[step], Field(max_length=MAX_STEPS, json_schema_extra=limits)]


def _subjects(mentions: Mentions, verbs: Container[str]) -> set[str]:
    """The fields that some words have a name for. If they may hold a name that the town lacks, any may be meant."""
    has_unknown_word = any(word not in verbs for word in mentions.other_words)
    if not mentions.names_something and (has_unknown_word or not mentions.named["person"]):
        return set(NAME_FIELDS)
    return set(filter(mentions.may_name, NAME_FIELDS))


def _has_a_subject(kind: StepKind, subjects: set[str]) -> bool:
    slots = [slot for slot in kind.slots if slot.field in NAME_FIELDS and slot.question]
    return not slots or any(slot.field in subjects or slot.is_often_me for slot in slots)


def _holds_all(kind: StepKind, mentions: Mentions) -> bool:
    """Whether one step of this kind has room for the items, other people and times that the request mentions."""
    fields = {slot.field for slot in kind.slots}
    needs = [
        (mentions.named["item"] and not kind.is_own, {"item"}),
        (mentions.others, {"person", "guests"}),
        (mentions.times and not set(EVERYONE).isdisjoint(mentions.other_words) and not kind.is_own, {"guests"}),
        (mentions.times, {"when", "minutes"} if mentions.spans else {"when"}),
    ]
    return "text" in fields or all(fields & wanted for is_mentioned, wanted in needs if is_mentioned)


def _field_types(mentions: Mentions) -> dict[str, object]:
    names = {field: list(mentions.named[field]) for field in NAME_FIELDS}
    names["person"] = [*mentions.others, "me"]
    names["name"] = [*names["place"], *names["thing"]]
    names["word"] = list(names["item"])
    types = {field: _one_of(field, [*words, *mentions.other_words, NONE]) for field, words in names.items()}
    guest = _one_of("guest", [*names["person"], *mentions.other_words, EVERYONE[0]])
    return types | {
        "guests": Annotated[list[guest], Field(max_length=MAX_GUESTS)],  # type: ignore[valid-type]
        "when": _one_of("when", list(mentions.times) or [NONE]),
        "minutes": _one_of("minutes", list(mentions.spans) or [NONE]),
        "text": Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARS)],
    }


def _one_of(name: str, words: list[str]) -> Any:
    """The type of a field that is asked to be one of these words. It has a name, so the schema lists them only once."""
    choices: Any = list(dict.fromkeys(words))
    return TypeAliasType(name, Annotated[str, Field(json_schema_extra={"enum": choices})])


def _step_type(verb: str, echo: Mapping[str, object], fields: Mapping[str, object]) -> Any:
    may_be_left_out = {name: (kind, None) for name, kind in fields.items()}
    return shape(verb, {**echo, "kind": Literal[verb], **may_be_left_out})
