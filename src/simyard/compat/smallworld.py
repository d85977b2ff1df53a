"""Smallworld Agents' flat settings, its AGENT_* variables and its .env file, translated into a town's config."""

import io
import os
from pathlib import Path
from typing import Annotated, Any, Literal

import dotenv
import dotenv.parser
from pydantic import Field

from simyard.config.layers import Changes, given, load_layers, set_key
from simyard.config.settings import Settings, any_case, check
from simyard.config.text_files import read_text
from simyard.errors import SimyardError, did_you_mean
from simyard.models import ModelConfig
from simyard.models.config import BackendName
from simyard.town.config import CONTEXT_TOKENS, MAX_EMBED_REQUESTS, MindSettings, TownConfig, load_config
from simyard.town.scenario.files import MAX_JSON_BYTES
from simyard.town.storage.setup import KEPT_OF_THE_MIND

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
_OFFLINE = ("demo", "offline")
_OF_ONE_PROVIDER = ("model", "embedding_model", "base_url")
_OF_THE_MIND = MindSettings.model_fields.keys() - {"model"}
_SOURCE = "the mind (AGENT_PROVIDER, AGENT_MODEL, --model-option)"


class MindConfig(Settings):
    """A mind's settings with no sections, under Smallworld Agents' names. `Town` takes it in place of MindSettings."""

    provider: Annotated[Literal["demo", "offline", BackendName], any_case] = "offline"  # type: ignore[valid-type, unused-ignore]
    model: str = ""
    base_url: str | None = None
    timeout_s: float = Field(120, gt=0, le=86_400)
    max_requests: int | None = Field(None, ge=0)  # by default 100 for OpenAI, which costs money, and otherwise none
    context_size: int = Field(CONTEXT_TOKENS, ge=256)
    embedding_model: str = ""
    max_embed_requests: int = Field(MAX_EMBED_REQUESTS, ge=0)
    live_embeddings: bool | None = None  # by default only in process, where no model has to be swapped in
    plans: bool = True
    retrieval: bool = True
    reflections: bool = True
    model_options: dict[str, Any] = Field(default_factory=dict)  # any other setting of a ModelConfig
    chat: ModelConfig | None = None  # every setting of the model, in place of those above

    def __hash__(self) -> int:
        # Pydantic's own hash takes in every field, and a dict has none.
        return hash((self.provider, self.model, self.chat))

    @property
    def label(self) -> str:
        return self.resolve().label

    def resolve(self) -> MindSettings:
        """The same settings, as the town takes them."""
        if self.chat:
            own = self.model_dump(include=_OF_THE_MIND - {"max_embed_requests"}, exclude_unset=True)
            return MindSettings(model=self.chat, **own)
        # One that is set to its default still overrules what a saved town had.
        switches = self.model_dump(include=KEPT_OF_THE_MIND, exclude_unset=True)
        flat = self.model_dump(exclude_defaults=True, exclude={"model_options"}) | switches | self.model_options
        data: dict[str, object] = {}
        for key, value in _as_changes(flat, self.provider).items():
            set_key(data, key, value)
        return check(TownConfig, data, _SOURCE).mind


def load_mind_config(
    env_file: Path = Path(".env"), *, model_options: Changes | None = None, **flags: str | None
) -> MindSettings:
    """The mind that `simyard town` commands would use here."""
    return load_town_config(None, {}, flags, model_options or {}, env_file).mind


def load_town_config(
    path: Path | None, overrides: Changes, flags: Changes, options: Changes, env_file: Path = Path(".env")
) -> TownConfig:
    """The model's `options` win over its `flags`. Then come the variables, `env_file`, and the usual layers."""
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
        if name not in (known := ModelConfig.model_fields):
            raise SimyardError(f"--model-option: unknown setting {name}; {did_you_mean(name, known)}")
        field = "provider" if name == "backend" else name
        chosen[field], sources[field] = value, "--model-option"
    flat, provider = _with_variables(chosen, variables, configured.backend if configured else "offline")
    for field, value in flat.items():
        check(MindConfig if field in MindConfig.model_fields else ModelConfig, {field: value}, sources[field])
    if options and provider in _OFFLINE:
        raise SimyardError("--model-option needs a model; name one with --model or AGENT_MODEL and AGENT_PROVIDER")
    if options.get("embedding_model"):
        flat.setdefault("live_embeddings", True)
    if configured and configured.backend == provider:
        flat = configured.model_dump(include={"model", "base_url"}, exclude_none=True) | flat
    elif configured:
        flat = dict.fromkeys((*_OF_ONE_PROVIDER, "api_key_env")) | flat
    if provider == "ollama" and not flat.get("base_url"):
        flat["base_url"] = variables.get("OLLAMA_BASE_URL")
    return _as_changes(flat, provider)


def _as_changes(flat: Changes, provider: str) -> dict[str, object]:
    changes = {f"mind.{field}": value for field, value in flat.items() if field in _OF_THE_MIND}
    if provider in _OFFLINE:
        return changes | {"mind.model": None}
    check(ModelConfig, {"backend": provider, "model": flat.get("model"), "base_url": flat.get("base_url")}, _SOURCE)
    model = {field: value for field, value in flat.items() if field not in (*_OF_THE_MIND, "provider")}
    return changes | {f"mind.model.{field}": value for field, value in (model | {"backend": provider}).items()}


def _with_variables(
    chosen: dict[str, object], variables: dict[str, str], configured: str
) -> tuple[dict[str, object], str]:
    """Every flat setting that was given, and the provider that follows from them."""
    flat: dict[str, object] = {field: variables[name] for field, name in VARIABLES.items() if name in variables}
    provider = str(flat.get("provider", configured)).lower()
    if (named := str(chosen.get("provider") or provider).strip().lower()) != provider:
        # The variables' models and address belong to another provider.
        flat = {field: value for field, value in flat.items() if field not in _OF_ONE_PROVIDER}
    elif chosen.get("model") and not chosen.get("provider") and provider in _OFFLINE:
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
    return {
        name.upper(): value or ""
        for name, value in dotenv.dotenv_values(stream=io.StringIO(text), interpolate=False).items()
    }
