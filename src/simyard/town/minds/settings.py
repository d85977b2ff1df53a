"""What a user sets for residents' minds: the `mind` section of a town's config."""

from collections.abc import Callable
from typing import Annotated, Protocol, Self

from pydantic import AfterValidator, Field, WrapValidator

from simyard.config.layers import given
from simyard.config.settings import Settings
from simyard.models import ModelConfig
from simyard.models.config import EMBEDDED_EMBEDDER
from simyard.town.minds.prompts import check_templates

REQUESTS_PER_HOUR = 5  # for each resident, so that a run's cost is known before it starts
REPLY_TOKENS = 450  # the longest answer, a day's plan, fits in it
CONTEXT_TOKENS = 4096  # the least that Ollama is asked for
OPENAI_DEFAULTS = {"max_tokens": 2000, "max_requests": 100}  # its models reason first, and cost money
# A retry would count against each resident's hourly requests, and the mind pauses by itself after a failure.
MODEL_DEFAULTS = {"max_tokens": REPLY_TOKENS, "timeout_s": 120, "retries": 0}
MAX_EMBED_REQUESTS = 500
MAX_TEMPLATE_CHARS = 20_000


class MindSettings(Settings):
    """How residents think. With no `model`, offline rules answer for them."""

    model: ModelConfig | None = None
    max_embed_requests: int | None = Field(None, ge=0)  # with none, embeddings share the model's budget
    live_embeddings: bool = True  # if not, only the vectors that the town has saved are used
    requests_per_hour: int = Field(REQUESTS_PER_HOUR, ge=2, le=100_000)  # for each resident
    rules_stand_in: bool = True  # if not, what the model does not decide waits or is counted as unmade
    plans: bool = True
    retrieval: bool = True
    reflections: bool = True
    check_replies: bool = True  # for invented names; the check knows only English
    reranker: str | None = None  # a cross-encoder's hub id or folder
    prompts: Annotated[
        dict[str, Annotated[str, Field(max_length=MAX_TEMPLATE_CHARS)]], AfterValidator(check_templates)
    ] = Field(default_factory=dict)

    def resolve(self) -> Self:
        return self

    @property
    def stand_in(self) -> bool:
        return not self.model or self.model.stand_in

    @property
    def label(self) -> str:
        return self.model.label if self.model else "offline rules (stand-in)"

    @property
    def embedder(self) -> ModelConfig | None:
        """The settings of the embedding model, if any. They are the model's own where one budget covers both."""
        if not self.model or not self.model.embedding_model:
            return None
        if self.max_embed_requests is None:
            return self.model
        shared = self.model.model_dump(include={"backend", "embedding_model", "base_url", "api_key_env", "timeout_s"})
        cap = None if self.model.runs_in_process else self.max_embed_requests
        return ModelConfig(**shared, retries=0, max_requests=cap)

    @property
    def thoughts_per_hour(self) -> int:
        """How often each resident may ask the model.

        A thought that also asks a server for embeddings costs two requests.
        """
        if not self.model:
            return 0
        asks_twice = self.live_embeddings and self.model.embedding_model and not self.model.runs_in_process
        return self.requests_per_hour // 2 if asks_twice else self.requests_per_hour


class MindSource(Protocol):
    """MindSettings, or the flat MindConfig that stands for them."""

    def resolve(self) -> MindSettings: ...


def _with_town_defaults(data: object, validate: Callable[[object], MindSettings]) -> MindSettings:
    """Fills in the town's defaults for a model that is loaded from data.

    A ready MindSettings or ModelConfig is used as it is.
    """
    mind = validate(data)
    if not (mind.model and isinstance(data, dict) and isinstance(data["model"], dict)):
        return mind
    model = _defaults_for(mind.model) | given(data["model"])
    if mind.model.backend == "ollama":
        model["think"] = data["model"].get("think", False)  # null leaves it to the server
    # A server may have to swap its chat model out for the embedding model.
    defaults = {"max_embed_requests": MAX_EMBED_REQUESTS, "live_embeddings": mind.model.runs_in_process}
    if mind.model.backend == "embedded":
        defaults["plans"] = False  # each plan would keep a laptop busy for a minute
    return validate(defaults | given(data) | {"model": model})


TownMind = Annotated[MindSettings, WrapValidator(_with_town_defaults)]


def _defaults_for(model: ModelConfig) -> dict[str, object]:
    match model.backend:
        case "openai":
            return {**MODEL_DEFAULTS, **OPENAI_DEFAULTS}
        case "ollama":
            return {**MODEL_DEFAULTS, "context_size": CONTEXT_TOKENS, "concurrency": 1}
        case "embedded":  # it cannot hang as a server can, and a busy laptop is only slow
            return {**MODEL_DEFAULTS, "embedding_model": EMBEDDED_EMBEDDER, "timeout_s": 600}
        case "transformers":
            return {**MODEL_DEFAULTS, "embedding_model": EMBEDDED_EMBEDDER}
    return dict(MODEL_DEFAULTS)
