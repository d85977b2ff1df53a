"""A mind's settings, from flags, the environment and a .env file, in that order."""

import codecs
import io
import os
from pathlib import Path
from typing import Annotated, Any, Literal

import dotenv
import dotenv.parser
from pydantic import Field

from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.settings import Settings, any_case, check
from simyard.town.scenario.files import read_bytes

REQUESTS_PER_HOUR = 5
VARIABLES = {
    "provider": "AGENT_PROVIDER",
    "model": "AGENT_MODEL",
    "base_url": "AGENT_BASE_URL",
    "timeout_s": "AGENT_MODEL_TIMEOUT",
    "max_requests": "AGENT_MAX_REQUESTS",
    "context_size": "AGENT_CONTEXT_SIZE",
    "embedding_model": "AGENT_EMBEDDING_MODEL",
    "max_embed_requests": "AGENT_MAX_EMBED_REQUESTS",
    "live_embeddings": "AGENT_LIVE_EMBEDDINGS",
    "plans": "AGENT_ROUTINE_MODEL",
    "retrieval": "AGENT_MEMORY_RETRIEVAL",
    "reflections": "AGENT_REFLECTIONS",
}
_KEYS = ("OPENAI_API_KEY", "OLLAMA_API_KEY")


class MindConfig(Settings):
    provider: Annotated[
        Literal["demo", "offline", "ollama", "openai", "openai_compatible", "transformers"], any_case
    ] = "offline"
    model: str = ""
    base_url: str | None = None
    timeout_s: float = Field(120, gt=0, le=86_400)
    max_requests: int | None = Field(None, ge=0)  # by default 100 for OpenAI, which costs money, and otherwise none
    context_size: int = Field(4096, ge=256)
    embedding_model: str = ""
    max_embed_requests: int = Field(500, ge=0)
    live_embeddings: bool | None = None  # by default only in process, where no model has to be swapped in
    plans: bool = True
    retrieval: bool = True
    reflections: bool = True
    chat: ModelConfig | None = None  # every setting of the model, in place of those above

    @property
    def is_offline(self) -> bool:
        return not self.chat and self.provider in ("demo", "offline")

    @property
    def stand_in(self) -> bool:
        return self.chat.stand_in if self.chat else self.is_offline

    @property
    def label(self) -> str:
        return "offline rules (stand-in)" if self.is_offline else self.chat_model().label

    @property
    def embeds_live(self) -> bool:
        return self.provider == "transformers" if self.live_embeddings is None else self.live_embeddings

    @property
    def rules(self) -> dict[str, Any]:
        """What the world needs to know. A thought that also asks a server for embeddings costs two requests."""
        cost = 2 if self.embeds_live and self.embedding_model and self.provider != "transformers" else 1
        thoughts = 0 if self.is_offline else REQUESTS_PER_HOUR // cost
        return {
            "thoughts_per_hour": thoughts,
            "plans_by_model": self.plans and not self.is_offline,
            "reflects": self.reflections,
        }

    def chat_model(self) -> ModelConfig:
        if self.chat:
            return self.chat
        cap = 100 if self.max_requests is None and self.provider == "openai" else self.max_requests
        local = {"context_size": self.context_size, "think": False} if self.provider == "ollama" else {}
        return self._model(
            model=self.model, max_requests=cap, max_tokens=2000 if self.provider == "openai" else 450, **local
        )

    def embedder(self) -> ModelConfig | None:
        if self.provider == "transformers":
            return self._model(embedding_model=self.embedding_model)
        if self.provider in ("demo", "offline") or not self.embedding_model:
            return None
        return self._model(embedding_model=self.embedding_model, max_requests=self.max_embed_requests)

    def _model(self, **fields: Any) -> ModelConfig:
        # The mind backs off by itself, and a retry would count against each resident's hourly requests.
        common = {"backend": self.provider, "base_url": self.base_url, "timeout_s": self.timeout_s, "retries": 0}
        return check(ModelConfig, common | fields, "the mind (AGENT_PROVIDER, AGENT_MODEL)")


def load_mind_config(env_file: Path = Path(".env"), **flags: str | None) -> MindConfig:
    in_file = _read(env_file) if env_file.is_file() else {}
    for name in _KEYS:
        if in_file.get(name):
            os.environ.setdefault(name, in_file[name])
    variables = {name: value.strip() for name, value in (*in_file.items(), *os.environ.items()) if value.strip()}
    given = {field: variables[name] for field, name in VARIABLES.items() if name in variables}
    if (
        flags.get("model")
        and not flags.get("provider")
        and given.get("provider", "demo").lower() in ("demo", "offline")
    ):
        flags["provider"] = check(
            ModelConfig, {"model": flags["model"], "base_url": flags.get("base_url")}, "--model"
        ).backend
    elif flags.get("provider") and str(flags["provider"]).lower() != given.get("provider", "").lower():
        # The file's models and address belong to another provider.
        given = {
            field: value for field, value in given.items() if field not in ("model", "embedding_model", "base_url")
        }
    given |= {field: value for field, value in flags.items() if value}
    if given.get("provider", "").lower() == "ollama" and "OLLAMA_BASE_URL" in variables:
        given.setdefault("base_url", variables["OLLAMA_BASE_URL"])
    for field, value in given.items():
        check(MindConfig, {field: value}, f"--{field.replace('_', '-')}" if flags.get(field) else VARIABLES[field])
    return MindConfig.model_validate(given)


def _read(path: Path) -> dict[str, str]:
    try:
        text = codecs.decode(read_bytes(path), "utf-8-sig")
    except UnicodeDecodeError:
        raise SimyardError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    for binding in dotenv.parser.parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            raise SimyardError(f"{path}, line {binding.original.line}: expected NAME=value")
    return {
        name.upper(): value or ""
        for name, value in dotenv.dotenv_values(stream=io.StringIO(text), interpolate=False).items()
    }
