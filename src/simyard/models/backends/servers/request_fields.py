"""Decides which fields go into a chat request: ours, less those omitted or refused, and then the user's own."""

import copy
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from simyard.models.config import ModelConfig
from simyard.models.errors import FieldRefused, ModelError, Refused, how_to_set

Fields = dict[str, Any]

# OpenAI answers 403 when a model gives no logprobs.
_STATUSES_ABOUT_FIELDS = (400, 403, 422)
# How an error message names a field, where that is not by its name alone.
_NAMED_BY = {
    "top_logprobs": "logprobs",
    "include": "logprobs",
    "response_format": "response_format|json_schema",
    "reasoning_effort": "reasoning[_ ]?effort",
    "reasoning": r"reasoning[._ ]effort|'reasoning'",
    "think": "think|thinking",
    "text": r"text\.format",
}
# Servers know these settings by one name or the other, so both are sent.
_OTHER_NAME = {"repeat_penalty": "repetition_penalty", "repetition_penalty": "repeat_penalty"}
# They hold the request's schema, which is too long to record with each reply.
_SCHEMA_FIELDS = ("format", "response_format", "text", "tools")


def edited(fields: Fields, config: ModelConfig) -> Fields:
    """Applies `omit` and then `extra_body`. Ollama keeps `seed` and its like in `options`, so that is searched too."""
    fields = copy.deepcopy(fields)
    for name in config.omit:
        _remove(fields, name)
        _remove(fields, f"options.{name}")
    merged: Fields = _merged(fields, config.extra_body)
    return merged


def for_record(fields: Fields) -> Fields:
    return {name: "(the schema)" if name in _SCHEMA_FIELDS else value for name, value in fields.items()}


class RequestFields:
    """Remembers the fields that one server has refused."""

    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self.refused: set[str] = set()

    @contextmanager
    def sending(self, wanted: Fields, optional: Collection[str]) -> Iterator[Fields]:
        """Yields the fields to send. When the server refuses `optional` ones, the next attempt goes without them."""
        sent = edited({name: value for name, value in wanted.items() if name not in self.refused}, self._config)
        try:
            yield sent
        except Refused as refusal:
            if refusal.status not in _STATUSES_ABOUT_FIELDS:
                raise
            named = [name for name in sent if _is_named(name, refusal.detail)]
            spare = [name for name in named if name in optional or _OTHER_NAME.get(name) in sent.keys() - set(named)]
            if spare := [name for name in spare if name not in self._config.extra_body]:
                self.refused.update(spare)
                raise FieldRefused(f"{refusal}; asking again without {', '.join(spare)}") from None
            # Some errors quote the whole request, so what was left out may not have been at fault.
            self.refused.clear()
            raise ModelError(f"{refusal}{self._advice(named, refusal.status)}") from None

    def _advice(self, named: list[str], status: int | None) -> str:
        if added := [name for name in named if name in self._config.extra_body]:
            return f"; take {', '.join(added)} out of extra_body"
        if named:
            names = [*self._config.omit, *named, *(_OTHER_NAME[name] for name in named if name in _OTHER_NAME)]
            return f"; change that setting, or {how_to_set('omit', list(dict.fromkeys(names)))}"
        return "" if status == 403 else "; if it refuses a field, leave that out (--model-option omit=FIELD)"


def _is_named(field: str, message: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{_NAMED_BY.get(field, re.escape(field))})(?![a-z])", message, re.I))


def _remove(fields: Any, dotted_name: str) -> None:
    name, _, rest = dotted_name.partition(".")
    if not isinstance(fields, dict):
        return
    if rest:
        _remove(fields.get(name), rest)
    else:
        fields.pop(name, None)


def _merged(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours | {name: _merged(ours.get(name), value) for name, value in theirs.items()}
    return theirs
