"""The replies that a model may give to one request.

A small model is easily led astray, so it is offered only the request's own words, and only the steps that could hold them.
"""

import functools
import operator
import re
from collections.abc import Mapping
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
_JOINT = re.compile(r"(?:[,;.!?&+\n]+\s*|\b(?:and|n|then|after\w*|before|when|once|also|plus|next|way)\b\s*)+(?=\w)", re.I)


def steps_type(kinds: Mapping[str, StepKind], offered: set[str], mentions: Mentions, text: str) -> object:
    """The type of the reply's steps. `kinds` are by verb. Its schema is narrow, and it takes any step all the same."""
    clauses = 1 + len(_JOINT.findall(text))
    types = _field_types(mentions)
    members = [_step_type(IMPOSSIBLE, {"word": types["word"]})]
    for verb, kind in kinds.items():
        fields = {slot.field: types["name" if kind.alike else slot.field] for slot in kind.slots}
        member = _step_type(verb, fields)
        is_offered = verb in offered and (clauses > 1 or _holds_all(kind, mentions))
        members.append(member if is_offered else SkipJsonSchema[member])  # type: ignore[valid-type]
    step: Any = functools.reduce(operator.or_, members)
    limits: Any = {"minItems": 1, "maxItems": min(clauses, MAX_STEPS)}
    return Annotated[list[step], Field(max_length=MAX_STEPS, json_schema_extra=limits)]


def _holds_all(kind: StepKind, mentions: Mentions) -> bool:
    """Whether one step of this kind has room for the items, other people and times that the request mentions."""
    fields = {slot.field for slot in kind.slots}
    needs = [
        (mentions.named["item"] and not kind.is_own, {"item"}),
        (mentions.others, {"person", "guests"}),
        (mentions.times, {"when", "minutes"} if mentions.spans else {"when"}),
    ]
    return "text" in fields or all(fields & wanted for is_mentioned, wanted in needs if is_mentioned)


def _field_types(mentions: Mentions) -> dict[str, object]:
    names = {field: list(mentions.named[field]) for field in NAME_FIELDS}
    names["person"] = [*mentions.others, "me"]
    names["name"] = [*names["place"], *names["thing"], *mentions.others]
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
    return TypeAliasType(name, Annotated[str, Field(json_schema_extra={"enum": choices})])  # type: ignore[misc]


def _step_type(verb: str, fields: Mapping[str, object]) -> Any:
    may_be_left_out = {name: (kind, None) for name, kind in fields.items()}
    return shape(verb, {"kind": Literal[verb], **may_be_left_out})
