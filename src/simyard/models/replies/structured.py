"""Reads a structured reply. A right answer in another form is taken, and nothing is guessed."""

import ast
import json
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

ShapeT = TypeVar("ShapeT", bound=BaseModel)
Schema = dict[str, Any]

_FENCE = re.compile(r"```(?:json)?(.*?)```", re.S | re.I)
_WRAPPING = " \t\r\n\"'`*“”‘’«»「」"
_FULL_STOPS = ".!。"
_NUMBER = re.compile(r"[+-]?\d{1,15}(?:\.\d{1,15})?")
_TRUTH_WORDS = {"true": True, "yes": True, "false": False, "no": False}
_UNREADABLE = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


def read_structured(text: str, shape: type[ShapeT], *, takes_prose: bool = False) -> ShapeT:
    """Reads the reply as a `shape`, or raises pydantic's ValidationError.

    A shape of one field also takes that field's value alone. If the field is free text, that needs `takes_prose`.
    """
    # Cloud models take the schema as a hint, and may wrap their JSON in a Markdown fence.
    fenced = None if text.startswith("{") else _FENCE.search(text)
    text = fenced[1].strip() if fenced else text
    try:
        return shape.model_validate_json(text)
    except ValidationError:
        schema = shape.model_json_schema()
        found = _object_in(text) if "{" in text else _lone_field(text, schema, takes_prose)
        if found is None:
            raise
    return shape.model_validate_json(json.dumps(_conformed(found, schema, schema)))


def _object_in(text: str) -> object:
    """Finds the one object in the text, written as JSON or as Python writes it."""
    written = text[text.find("{") : text.rfind("}") + 1]
    with suppress(*_UNREADABLE):
        return json.loads(written)
    with suppress(*_UNREADABLE):
        return json.loads(json.dumps(ast.literal_eval(written)))
    return None


def _lone_field(text: str, schema: Schema, takes_prose: bool) -> object:
    if len(fields := schema.get("properties", {})) != 1:
        return None
    ((name, field),) = fields.items()
    field = _resolved(field, schema)
    is_closed = _choices(field) or field.get("type") in ("integer", "number", "boolean")
    return {name: text} if is_closed or (takes_prose and field.get("type") == "string") else None


def _conformed(value: Any, schema: Schema, root: Schema) -> object:
    """Gives the value in the form that the schema asks for, or as it is where it has no such form."""
    schema = _resolved(schema, root)
    kind = schema.get("type")
    if alternatives := [option for option in schema.get("anyOf", ()) if option.get("type") != "null"]:
        return _conformed(value, alternatives[0], root) if len(alternatives) == 1 else value
    if isinstance(value, dict) and "properties" in schema:
        return _conformed_fields(value, schema["properties"], root)
    if isinstance(value, list) and isinstance(schema.get("items"), dict):
        return [_conformed(item, schema["items"], root) for item in value]
    if not isinstance(value, str | int | float):
        return value
    if choices := _choices(schema):
        return _choice_for(value, choices)
    if kind in ("integer", "number") and _NUMBER.fullmatch(_plain(value)):
        return _plain(value)
    if kind == "boolean":
        return _TRUTH_WORDS.get(_plain(value), value)
    return str(value) if kind == "string" and type(value) in (int, float) else value


def _conformed_fields(given: dict[str, Any], fields: dict[str, Schema], root: Schema) -> dict[str, object]:
    """Fields that were not asked for, such as a reason, are dropped."""
    conformed = {}
    for name, field in fields.items():
        keys = [name] if name in given else [key for key in given if _plain(key) == _plain(name)]
        if len(keys) == 1:
            conformed[name] = _conformed(given[keys[0]], field, root)
    return conformed


def _choice_for(value: str | float, choices: list[object]) -> object:
    """Finds the one choice that the value is a form of. One that fits several choices, or none, stays as it is."""
    plain = _plain(value)
    fitting = [choice for choice in choices if _plain(choice) == plain]
    if not fitting and isinstance(value, bool):
        fitting = [choice for choice in choices if _TRUTH_WORDS.get(_plain(choice)) is value]
    if not fitting and _NUMBER.fullmatch(plain):
        fitting = [choice for choice in _numbers_among(choices) if float(_plain(choice)) == float(plain)]
    return fitting[0] if len(fitting) == 1 else value


def _numbers_among(choices: Iterable[object]) -> list[object]:
    return [choice for choice in choices if _NUMBER.fullmatch(_plain(choice))]


def _plain(value: object) -> str:
    """Gives the value as text, less its letter case, spacing, quotes and full stop."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().replace("’", "'").split())
    return text.lstrip(_WRAPPING).rstrip(_WRAPPING + _FULL_STOPS)


def _choices(schema: Schema) -> list[object]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _resolved(schema: Schema, root: Schema) -> Schema:
    return dict(root["$defs"][schema["$ref"].rpartition("/")[2]]) if "$ref" in schema else schema
