"""What is known of particular servers that speak OpenAI's APIs, from their own manuals and source."""

import re
from urllib.parse import urlsplit

from simyard.models.backends.servers.request_fields import Fields
from simyard.models.errors import ModelError, PromptTooLong, Refused

OLLAMA_FINGERPRINT = "fp_ollama"
# Ollama's is a constant, llama.cpp's is its build, and vLLM's is its version and settings.
_FINGERPRINT_OF_A_PROGRAM = re.compile(rf"{OLLAMA_FINGERPRINT}|b\d+(?:-\w+)?|vllm-.*")
_CLAUDE = re.compile(r"(?:^|[/.])claude-", re.I)
_TOO_LONG = re.compile(r"context[_ ](?:length|size|window)|prompt is too long|input token count", re.I)


def weights_named(asked: str, model: object, fingerprint: object) -> str | None:
    """Gives what a reply's `model` and `system_fingerprint` say of the weights, or None if they say nothing."""
    if fingerprint and _FINGERPRINT_OF_A_PROGRAM.fullmatch(str(fingerprint)):
        return None  # such a server names a file or a folder, whose content may change
    name = str(model or asked)
    if fingerprint and fingerprint != name:
        return f"{name} {fingerprint}"
    return None if name == asked else name


def ignores_seed(address: str, *model_names: object) -> bool:
    """True for a server that drops the seed.

    Anthropic's API has no seed. Its own endpoint, and gateways to it, accept the field and drop it.
    """
    is_claude = any(_CLAUDE.search(str(name)) for name in model_names)
    return is_claude or urlsplit(address).hostname == "api.anthropic.com"


def with_cause(error: ModelError) -> ModelError:
    """Words a refusal of a long prompt as such.

    It may name `max_tokens`, and would pass for a refusal of that field.
    """
    if not (isinstance(error, Refused) and error.status in (400, 413, 422) and _TOO_LONG.search(error.detail)):
        return error
    return PromptTooLong(
        f"the prompt and its reply are too long for the model's context: {error}; "
        "give the server a larger context, shorten the prompt, or lower max_tokens"
    )


def fields_against_cutting(address: str) -> Fields:
    """Gives the fields that keep a prompt whole.

    OpenRouter drops the middle of a prompt that is too long for a small model, unless it is told not to.
    """
    if urlsplit(address).hostname != "openrouter.ai":
        return {}
    return {"plugins": [{"id": "context-compression", "enabled": False}]}
