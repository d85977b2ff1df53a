"""Prepares a JSON schema for back ends, which enforce it, ignore it or accept only strict ones."""

import json
from dataclasses import replace
from typing import Any

from simyard.models.messages import Request


def with_schema_in_prompt(request: Request) -> Request:
    """Adds the schema to the prompt.

    A server that enforces a schema does not show it to the model, and some servers ignore it.
    """
    if not (request.schema and request.messages):
        return request
    *earlier, last = request.messages
    schema = json.dumps(request.schema, separators=(",", ":"), ensure_ascii=False)
    last = replace(last, text=f"{last.text}\nReply with JSON alone, which fits this JSON schema: {schema}")
    return replace(request, messages=(*earlier, last))


def is_strict(schema: Any) -> bool:
    """True if each object requires all its properties and allows no others, as OpenAI's strict mode needs."""
    if isinstance(schema, list):
        return all(map(is_strict, schema))
    if not isinstance(schema, dict):
        return True
    if schema.get("type") == "object":
        has_optional = set(schema.get("properties", ())) - set(schema.get("required", ()))
        if has_optional or schema.get("additionalProperties") is not False:
            return False
    return all(map(is_strict, schema.values()))


def closed(schema: Any) -> Any:
    """Forbids keys that an object's schema does not mention. Given the chance, a small model adds them without end."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    no_others = {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    return no_others | {key: closed(part) for key, part in schema.items()}
