"""A mind's settings with no sections, as Smallworld Agents names them."""

from typing import Annotated, Literal

from pydantic import Field

from simyard.config.layers import Changes, set_key
from simyard.config.settings import Settings, any_case, check
from simyard.models import ModelConfig
from simyard.models.config import BackendName
from simyard.town.config import TownConfig
from simyard.town.minds.settings import CONTEXT_TOKENS, MAX_EMBED_REQUESTS, MindSettings
from simyard.town.storage.setup import KEPT_OF_THE_MIND

OFFLINE_PROVIDERS = ("demo", "offline")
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
    model_options: dict[str, object] = Field(default_factory=dict)  # any other setting of a ModelConfig
    chat: ModelConfig | None = None  # every setting of the model, in place of those above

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
        for key, value in as_changes(flat, self.provider).items():
            set_key(data, key, value)
        return check(TownConfig, data, _SOURCE).mind


def as_changes(flat: Changes, provider: str) -> dict[str, object]:
    """Translates flat settings into a town config's dotted keys."""
    changes = {f"mind.{field}": value for field, value in flat.items() if field in _OF_THE_MIND}
    if provider in OFFLINE_PROVIDERS:
        return changes | {"mind.model": None}
    check(ModelConfig, {"backend": provider, "model": flat.get("model"), "base_url": flat.get("base_url")}, _SOURCE)
    model = {field: value for field, value in flat.items() if field not in (*_OF_THE_MIND, "provider")}
    return changes | {f"mind.model.{field}": value for field, value in (model | {"backend": provider}).items()}
