"""Recognises Ollama behind an OpenAI address, so that it can be asked through its own API.

Its /v1 routes cut a long prompt, cannot be given a larger context, and set temperature and top_p to 1.
"""

from typing import Any

import httpx

from simyard.models.backends.servers.ollama import Ollama
from simyard.models.config import ModelConfig
from simyard.models.errors import Refused

_GREETING = "Ollama is running"
# Ollama's own names for the fields that its /v1 routes read.
_OPTIONS = {name: name for name in ("temperature", "top_p", "seed", "stop", "frequency_penalty", "presence_penalty")}
_OPTIONS |= dict.fromkeys(("max_tokens", "max_output_tokens"), "num_predict")
_FIELDS = {"response_format": "format", "text": "format", "reasoning_effort": "think", "reasoning": "think"}


def ollama_behind(address: str, config: ModelConfig, key: str, client: httpx.Client) -> Ollama | None:
    """Gives the Ollama back end for the server at this address, or None if it is some other server."""
    if not address.endswith("/v1"):
        return None
    root = address.removesuffix("/v1")
    try:
        headers = {"authorization": f"Bearer {key}"} if key else None
        greeting = client.get(f"{root}/", headers=headers, follow_redirects=False).text
    except Refused:
        return None
    if greeting != _GREETING:
        return None
    omit = tuple((_OPTIONS | _FIELDS).get(name, name) for name in config.omit)
    changes = {"base_url": root, "omit": omit, "extra_body": _in_own_names(config.extra_body)}
    return Ollama(config.model_copy(update=changes), key)


def _in_own_names(extra_body: dict[str, Any]) -> dict[str, Any]:
    fields = {name: value for name, value in extra_body.items() if name not in _OPTIONS | _FIELDS}
    options = {_OPTIONS[name]: value for name, value in extra_body.items() if name in _OPTIONS}
    if isinstance(options.get("stop"), str):
        options["stop"] = [options["stop"]]
    if options:
        fields["options"] = options | fields.get("options", {})
    match extra_body:
        case {"reasoning_effort": effort} | {"reasoning": {"effort": effort}}:
            fields["think"] = False if effort == "none" else effort
    match extra_body:
        case {"response_format": {"json_schema": {"schema": schema}}} | {"text": {"format": {"schema": schema}}}:
            fields["format"] = schema
        case {"response_format": {"type": "json_object"}}:
            fields["format"] = "json"
    return fields
