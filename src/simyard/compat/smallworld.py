"""Smallworld Agents' AGENT_* variables and its .env file, translated into a town's config."""

import io
import os
from pathlib import Path

import dotenv
import dotenv.parser

from simyard.config.layers import Changes, given, load_layers
from simyard.config.settings import check
from simyard.config.text_files import read_text
from simyard.errors import SimyardError, did_you_mean
from simyard.models import ModelConfig
from simyard.town.config import TownConfig, load_config
from simyard.town.interfaces.flat_settings import OFFLINE_PROVIDERS, MindConfig, as_changes
from simyard.town.minds.settings import MindSettings
from simyard.town.scenario.files import MAX_JSON_BYTES

VARIABLES = {
    "provider": "AGENT_PROVIDER",
    "model": "AGENT_MODEL",
    "base_url": "AGENT_BASE_URL",
    "timeout_s": "AGENT_MODEL_TIMEOUT",
    "max_requests": "AGENT_MAX_REQUESTS",
    "context_size": "AGENT_CONTEXT_SIZE",
    "think": "AGENT_THINK",
    "max_tokens": "AGENT_MAX_TOKENS",
    "embedding_model": "AGENT_EMBEDDING_MODEL",
    "max_embed_requests": "AGENT_MAX_EMBED_REQUESTS",
    "live_embeddings": "AGENT_LIVE_EMBEDDINGS",
    "plans": "AGENT_ROUTINE_MODEL",
    "retrieval": "AGENT_MEMORY_RETRIEVAL",
    "reflections": "AGENT_REFLECTIONS",
}
_KEYS = ("OPENAI_API_KEY", "OLLAMA_API_KEY")
_OF_ONE_PROVIDER = ("model", "embedding_model", "base_url")


def load_mind_config(
    env_file: Path = Path(".env"), *, model_options: Changes | None = None, **flags: str | None
) -> MindSettings:
    """The mind that `simyard town` commands would use here."""
    return load_town_config(None, {}, flags, model_options or {}, env_file).mind


def load_town_config(
    path: Path | None, overrides: Changes, flags: Changes, options: Changes, env_file: Path = Path(".env")
) -> TownConfig:
    """Loads a town's config.

    The model's `options` win over its `flags`. Then come the variables, `env_file`, and the usual layers.
    """
    # The file may leave its model's name to a flag.
    named = {f"mind.model.{key}": flags.get(key) for key in ("model", "base_url") if path and flags.get("model")}
    configured = load_config(path, given(named)).mind.model
    variables = _variables(env_file)
    changes = _mind_changes(flags, options, configured, variables)
    config = load_layers(TownConfig, "town", path, {**changes, **given(overrides)})
    is_offline_by_name = not config.mind.model and (flags.get("provider") or VARIABLES["provider"] in variables)
    if is_offline_by_name and "model" not in config.without:
        return config.model_copy(update={"without": (*config.without, "model")})
    return config


def _mind_changes(
    flags: Changes, options: Changes, configured: ModelConfig | None, variables: dict[str, str]
) -> Changes:
    chosen: dict[str, object] = {field: value for field, value in flags.items() if value}
    sources = VARIABLES | {field: f"--{field.replace('_', '-')}" for field in chosen}
    for name, value in options.items():
        known = ModelConfig.model_fields
        if name not in known:
            raise SimyardError(f"--model-option: unknown setting {name}; {did_you_mean(name, known)}")
        field = "provider" if name == "backend" else name
        chosen[field] = value
        sources[field] = "--model-option"
    flat, provider = _with_variables(chosen, variables, configured.backend if configured else "offline")
    for field, value in flat.items():
        check(MindConfig if field in MindConfig.model_fields else ModelConfig, {field: value}, sources[field])
    if options and provider in OFFLINE_PROVIDERS:
        raise SimyardError("--model-option needs a model; name one with --model or AGENT_MODEL and AGENT_PROVIDER")
    if options.get("embedding_model"):
        flat.setdefault("live_embeddings", True)
    if configured and configured.backend == provider:
        flat = configured.model_dump(include={"model", "base_url"}, exclude_none=True) | flat
    elif configured:
        flat = dict.fromkeys((*_OF_ONE_PROVIDER, "api_key_env")) | flat
    if provider == "ollama" and not flat.get("base_url"):
        flat["base_url"] = variables.get("OLLAMA_BASE_URL")
    return as_changes(flat, provider)


def _with_variables(
    chosen: dict[str, object], variables: dict[str, str], configured: str
) -> tuple[dict[str, object], str]:
    """Every flat setting that was given, and the provider that follows from them."""
    flat: dict[str, object] = {field: variables[name] for field, name in VARIABLES.items() if name in variables}
    provider = str(flat.get("provider", configured)).lower()
    named = str(chosen.get("provider") or provider).strip().lower()
    if named != provider:
        # The variables' models and address belong to another provider.
        flat = {field: value for field, value in flat.items() if field not in _OF_ONE_PROVIDER}
    elif chosen.get("model") and not chosen.get("provider") and provider in OFFLINE_PROVIDERS:
        named = check(ModelConfig, {"model": chosen["model"], "base_url": chosen.get("base_url")}, "--model").backend
    return flat | chosen, named


def _variables(env_file: Path) -> dict[str, str]:
    in_file = _read(env_file) if env_file.is_file() else {}
    for name in _KEYS:
        if in_file.get(name):
            os.environ.setdefault(name, in_file[name])
    return {name: value.strip() for name, value in (*in_file.items(), *os.environ.items()) if value.strip()}


def _read(path: Path) -> dict[str, str]:
    text = read_text(path, MAX_JSON_BYTES)
    for binding in dotenv.parser.parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            raise SimyardError(f"{path}, line {binding.original.line}: expected NAME=value")
    values = dotenv.dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name.upper(): value or "" for name, value in values.items()}
