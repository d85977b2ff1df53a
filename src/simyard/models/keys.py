"""API keys come from the environment and are kept out of every message."""

import os

from simyard.models.config import ModelConfig
from simyard.models.errors import ModelError
from simyard.redaction import HIDDEN, MIN_CHARS, without_known_keys


def _variable(config: ModelConfig) -> str | None:
    # OPENAI_API_KEY goes to no other back end unless the user names it.
    return config.api_key_env or {"openai": "OPENAI_API_KEY", "ollama": "OLLAMA_API_KEY"}.get(config.backend)


def api_key(config: ModelConfig) -> str:
    name = _variable(config)
    key = os.environ.get(name or "", "").strip()
    if not key and (config.api_key_env or config.backend == "openai"):
        raise ModelError(f"the {config.backend} back end needs an API key in the environment variable {name}")
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"the environment variable {name} holds characters that an API key cannot have")
    return key


def without_key(text: str, config: ModelConfig) -> str:
    """Hides API keys in the text. Servers quote a rejected key back in their error messages."""
    key = os.environ.get(_variable(config) or "", "").strip()
    return without_known_keys(text.replace(key, HIDDEN) if len(key) >= MIN_CHARS else text)
