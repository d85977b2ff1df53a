"""Settings are stored with each run, so those that users may fill freely are searched for keys and passwords."""

import re
from collections.abc import Iterator

from pydantic import JsonValue

# Whole words only: unnorm_key, prompt_cache_key, max_tokens and pad_token are ordinary names.
_SECRET_NAME = re.compile(
    r"(?:^|api|access|auth|bearer|private|secret|hf|hub|wandb|openai)[_-]?(?:key|token)$"
    r"|(?:api[_-]?keys|secret|password|authorization|credentials?)$",
    re.I,
)
_SECRET_VALUE = re.compile(r"(?:sk-|hf_|bearer )[\w.-]{16,}$", re.I)


def refuse_secrets(fields: dict[str, JsonValue]) -> None:
    for name, value in _nested(fields):
        if _SECRET_NAME.search(name) or (isinstance(value, str) and _SECRET_VALUE.match(value)):
            raise ValueError(f"it is stored with each run, so it may hold no key or password ({name}); use api_key_env")


def _nested(value: JsonValue, name: str = "") -> Iterator[tuple[str, JsonValue]]:
    yield name, value
    if isinstance(value, dict):
        for inner_name, inner in value.items():
            yield from _nested(inner, inner_name)
    elif isinstance(value, list):
        for inner in value:
            yield from _nested(inner, name)
