"""The settings of one model."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator, model_validator

from simyard.config.settings import Settings, any_case
from simyard.config.stored_secrets import refuse_secrets
from simyard.models.backends import BACKENDS

EMBEDDED_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
EMBEDDED_CHAT = "ibm-granite/granite-3.3-2b-instruct"
EMBEDDED_DETECTOR = "google/owlvit-base-patch32"
EMBEDDED_CLASSIFIER = "google/siglip-base-patch16-224"
EMBEDDED_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
DEFAULT_MODELS = {"embedded": EMBEDDED_CHAT, "transformers": EMBEDDED_MODEL, "detector": EMBEDDED_DETECTOR}

if TYPE_CHECKING:
    BackendName = str
else:
    BackendName = Literal[tuple(BACKENDS)]
Effort = Annotated[Literal["none", "minimal", "low", "medium", "high"], any_case]


class ModelConfig(Settings):
    backend: Annotated[BackendName, any_case] = "transformers"
    model: str = ""
    embedding_model: str = ""
    base_url: str | None = None
    api_key_env: str | None = Field(None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    temperature: float | None = Field(None, ge=0)
    max_tokens: int = Field(512, ge=1)
    context_size: int | None = Field(None, ge=256)  # the embedded model's, and Ollama's least
    precision: Annotated[Literal["auto", "float32"], any_case] = "auto"  # for a model in this process
    repeat_penalty: float | None = Field(None, gt=0)
    repeat_last_n: int | None = Field(None, ge=-1)
    min_p: float | None = Field(None, ge=0, le=1)
    think: bool | Effort | None = None
    omit: tuple[str, ...] = ()  # fields to leave out of each chat request
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)  # fields to add to it
    answer_in_thinking: bool = False  # for a server that files the whole reply under thinking
    timeout_s: float = Field(300, gt=0, le=86_400)
    retries: int = Field(2, ge=0, le=20)
    concurrency: int = Field(4, ge=1, le=256)
    max_requests: int | None = Field(None, ge=0)
    max_total_tokens: int | None = Field(None, ge=0)
    check_vision: bool = True
    replies: tuple[str, ...] = ()

    def __hash__(self) -> int:
        # Pydantic's own hash takes in every field, and a dict has none.
        return hash((self.backend, self.model, self.base_url))

    @model_validator(mode="before")
    @classmethod
    def _complete_backend_and_model(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        model = str(data.get("model") or "")
        backend = data.get("backend")
        if backend is None:
            # Hub ids are owner/name. The choice is always between two local back ends, never a cloud one.
            from_hub = (model.count("/") == 1 and ":" not in model) or Path(model, "config.json").is_file()
            in_process = not data.get("base_url") and (from_hub or not model)
            backend = "scripted" if data.get("replies") else "transformers" if in_process else "ollama"
        model = model or DEFAULT_MODELS.get(str(backend).strip().lower(), "")
        return {**data, "backend": backend, "model": model}

    @field_validator("base_url")
    @classmethod
    def _plain_address(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in parts.netloc:
            raise ValueError("expected an address such as http://localhost:11434")
        if parts.username or parts.password or parts.query:
            raise ValueError("it is stored with each run, so it may hold no password or query; use api_key_env")
        return url.strip().rstrip("/")

    @field_validator("omit", mode="before")
    @classmethod
    def _split_at_commas(cls, names: Any) -> Any:
        return names.replace(",", " ").split() if isinstance(names, str) else names

    @field_validator("extra_body")
    @classmethod
    def _fit_to_store(cls, fields: dict[str, JsonValue]) -> dict[str, JsonValue]:
        json.dumps(fields, allow_nan=False)
        refuse_secrets(fields)
        return fields

    @field_validator("omit", "extra_body")
    @classmethod
    def _keep_the_question(cls, names: Any) -> Any:
        if fixed := [name for name in names if name in ("model", "messages", "input", "stream")]:
            raise ValueError(f"Simyard sets {', '.join(fixed)} itself; name only other fields")
        return names

    @model_validator(mode="after")
    def _server_is_named(self) -> Self:
        if self.backend != "scripted" and not (self.model or self.embedding_model):
            raise ValueError(f"the {self.backend} back end needs a model name (`model`, or --model)")
        return self

    @property
    def stand_in(self) -> bool:
        return self.backend == "scripted"

    @property
    def uses_server(self) -> bool:
        return BACKENDS[self.backend].uses_server

    @property
    def runs_in_process(self) -> bool:
        """Whether the chat and embedding models are loaded here, so that asking them costs nothing but time."""
        return self.backend in ("embedded", "transformers")

    @property
    def requests_at_once(self) -> int:
        """Gives how many requests may be under way.

        An in-process model already uses every core, and a script or a function expects one request at a time.
        """
        return self.concurrency if self.uses_server else 1

    @property
    def thinking_is_off(self) -> bool:
        return self.think is False or self.think == "none"

    @property
    def label(self) -> str:
        if self.backend == "python":
            return f"python:{Path(self.model).name}"
        if self.backend == "detector":
            return f"detector:{self.model} and {self.embedding_model or EMBEDDED_CLASSIFIER}"
        return "scripted (stand-in)" if self.stand_in else f"{self.backend}:{self.model}"
