"""Reads a tool's schema from its signature, and checks a call's arguments against it."""

import inspect
from typing import Any

import docstring_parser
from pydantic import ConfigDict, Field, ValidationError, create_model

from simyard.errors import SimyardError
from simyard.models.messages import ToolSpec
from simyard.worlds.tools import Tool

MAX_ARGUMENT_CHARS = 10_000
MAX_FAULTS_NAMED = 3
_CHECKS = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class MalformedCall(SimyardError):
    """A call names no tool that is on offer, or its arguments do not fit."""


class CheckedTool:
    """A tool, with what a model is told of it."""

    def __init__(self, function: Tool) -> None:
        self.function = function
        documented = docstring_parser.parse(inspect.getdoc(function) or "", docstring_parser.DocstringStyle.GOOGLE)
        descriptions = {parameter.arg_name: parameter.description for parameter in documented.params}
        fields: dict[str, Any] = {}
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[name] = parameter.annotation, Field(default, description=descriptions.get(name, name))
        self._arguments = create_model(function.__name__, __config__=_CHECKS, **fields)
        schema = self._arguments.model_json_schema()
        for part in (schema, *schema["properties"].values()):
            part.pop("title", None)  # it repeats the name, at a cost in every request
        self.spec = ToolSpec(function.__name__, (documented.description or function.__name__).strip(), schema)

    def arguments_in(self, text: str) -> dict[str, object]:
        """Reads a call's JSON, or raises MalformedCall."""
        if len(text) > MAX_ARGUMENT_CHARS:
            raise MalformedCall(f"the arguments have {len(text):,} characters, and the limit is {MAX_ARGUMENT_CHARS:,}")
        try:
            return dict(self._arguments.model_validate_json(text.strip() or "{}"))
        except ValidationError as error:
            if error.errors()[0]["type"] == "model_type" and not error.errors()[0]["loc"]:
                names = ", ".join(self._arguments.model_fields) or "none"
                raise MalformedCall(f"give the arguments by name; {self.spec.name} takes {names}") from None
            faults = [
                f"{'.'.join(map(str, fault['loc']))[:80] or 'the arguments'}: {fault['msg']}"
                for fault in error.errors()[:MAX_FAULTS_NAMED]
            ]
            raise MalformedCall("; ".join(faults)) from None
