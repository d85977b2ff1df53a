"""The types of a model's replies."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, create_model

LINE_CHARS, MAX_SPEECH_CHARS = 220, 2000
LongSpeech = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SPEECH_CHARS)]
# A model is asked for a line that fits a speech bubble. A longer one is still its answer.
Speech = Annotated[LongSpeech, Field(json_schema_extra={"maxLength": LINE_CHARS})]


def shape(name: str, fields: Mapping[str, object]) -> type[BaseModel]:
    """A pydantic model with exactly these fields. One given as (type, default) is asked for, and may be left out."""
    typed: dict[str, Any] = {key: kind if isinstance(kind, tuple) else (kind, ...) for key, kind in fields.items()}
    return create_model(name, __config__=ConfigDict(extra="forbid", json_schema_extra=_require_all), **typed)


def one_of(values: Iterable[object]) -> Any:
    """The type of a field that allows only these values."""
    return Literal[tuple(dict.fromkeys(values))]


def _require_all(schema: dict[str, Any]) -> None:
    """Marks every field as required, as OpenAI's strict mode demands."""
    schema["required"] = list(schema["properties"])
    for field in schema["properties"].values():
        field.pop("default", None)
