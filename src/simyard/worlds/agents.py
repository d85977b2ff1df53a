"""An agent, as an evaluation file describes it."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from simyard.config.settings import Settings, any_case
from simyard.models import ModelConfig

_OLD_NAMES = {"floor": "random", "ceiling": "oracle"}
Baseline = Annotated[
    Literal["random", "oracle", "rules"], BeforeValidator(lambda name: _OLD_NAMES.get(str(name), name)), any_case
]
# Names the weights behind a server that does not tell them.
CheckpointLabel = Annotated[str | None, Field(min_length=1, max_length=200)]


class AgentSpec(Settings):
    baseline: Baseline | None = None
    model: ModelConfig | None = None
    python: str | None = Field(None, pattern=r"^.+:[\w.]+$")
    policy: str | None = None
    policy_options: dict[str, JsonValue] = Field(default_factory=dict)
    checkpoint_label: CheckpointLabel = None
    blind: bool = False
    action_mode: Annotated[Literal["auto", "text", "choice", "navigate"], any_case] = "auto"
    files: tuple[str, ...] = ()  # more that counts in its key, and travels with it to a cluster

    @model_validator(mode="before")
    @classmethod
    def _model_by_name(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(name := data.get("model"), str):
            return data | {"model": {} if name.strip().lower() == "embedded" else {"model": name}}
        return data

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        minds = [mind for mind in (self.baseline, self.model, self.python) if mind]
        if len(minds) > 1 or not (minds or self.policy) or (self.baseline and self.policy):
            raise ValueError("give one of baseline, model, python and policy; a policy may also have a planner")
        if self.baseline and self.blind:
            raise ValueError("a baseline never looks, so it cannot be blind")
        if self.model and self.model.backend == "python":
            raise ValueError("write `python: file.py:name` in place of `model`")
        if self.model and (self.model.max_requests, self.model.max_total_tokens) != (None, None):
            raise ValueError("set limits on requests and tokens under the file's `budget`")
        return self
