"""Repeatable NAME=VALUE flags, which reach any setting that has no flag of its own."""

import json
from typing import Annotated

import typer

from simyard.config.as_typed import spelled_float
from simyard.errors import SimyardError

_WORDS = {"true": True, "false": False, "null": None}

ModelOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--model-option",
        metavar="NAME=VALUE",
        help="Any other setting of the model, such as think=false or max_tokens=4096. Repeatable.",
    ),
]


def parse_assignments(pairs: list[str] | None, flag: str) -> dict[str, object]:
    """Reads NAME=VALUE pairs. A value that is valid JSON is read as JSON, and any other as text."""
    values = {}
    for pair in pairs or ():
        name, equals, text = pair.partition("=")
        if not (equals and name.strip()):
            raise SimyardError(f"write {flag} as NAME=VALUE")
        values[name.strip().replace("-", "_")] = _value(text.strip())
    return values


def _value(text: str) -> object:
    try:
        return json.loads(text, parse_constant=str, parse_float=spelled_float)
    except (ValueError, RecursionError):
        return _WORDS.get(text.lower(), text)
