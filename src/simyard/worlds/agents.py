"""An agent, as an evaluation file describes it."""

import shlex
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from simyard.config.settings import Settings, any_case
from simyard.models import ModelConfig
from simyard.models.backends import BACKENDS

_OLD_NAMES = {"floor": "random", "ceiling": "oracle"}
Baseline = Annotated[
    Literal["random", "oracle", "rules"], BeforeValidator(lambda name: _OLD_NAMES.get(str(name), name)), any_case
]
# Names the weights behind a server that does not tell them.
CheckpointLabel = Annotated[str | None, Field(min_length=1, max_length=200)]
Privilege = Literal["undo", "oracle"]


class ToolUse(Settings):
    """What an agent that calls tools may do in one trial."""

    max_calls: int = Field(50, ge=1, le=10_000)
    allow: tuple[Annotated[Privilege, any_case], ...] = ()
    views_kept: int = Field(2, ge=0, le=100)  # for a `model`: how many of the latest turns' pictures it is sent


class AgentSpec(Settings):
    baseline: Baseline | None = None
    model: ModelConfig | None = None
    python: str | None = Field(None, pattern=r"^.+:[\w.]+$")
    strands: str | None = Field(None, pattern=r"^.+:[\w.]+$")
    mcp: tuple[str, ...] | None = Field(None, min_length=1)  # a command, and its arguments
    tools: ToolUse | None = None
    stand_in: bool = False  # the user says that the code which calls the tools is a mock
    policy: str | None = None
    policy_options: dict[str, JsonValue] = Field(default_factory=dict)
    conventions: dict[str, JsonValue] = Field(default_factory=dict)  # the policy's; they go over a task's
    checkpoint_label: CheckpointLabel = None
    blind: bool = False
    action_mode: Annotated[Literal["auto", "text", "choice", "navigate"], any_case] = "auto"
    files: tuple[str, ...] = ()  # more that counts in its key, and travels with it to a cluster

    @property
    def hides_its_model(self) -> bool:
        """True if it asks a model out of Simyard's sight."""
        return bool(self.strands or self.mcp) and not self.stand_in

    @model_validator(mode="before")
    @classmethod
    def _model_by_name(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(name := data.get("model"), str):
            return data | {"model": {} if name.strip().lower() == "embedded" else {"model": name}}
        return data

    @model_validator(mode="before")
    @classmethod
    def _tools_in_short(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if isinstance(command := data.get("mcp"), str):
            data = data | {"mcp": shlex.split(command)}
        tools = data.get("tools")
        if tools is True or (tools is None and (data.get("strands") or data.get("mcp"))):
            return data | {"tools": {}}
        return data | {"tools": None} if tools is False else data

    @model_validator(mode="after")
    def _fits_its_tools(self) -> Self:
        is_outside = self.strands or self.mcp
        if is_outside and not self.tools:
            raise ValueError("a Strands agent or an MCP program acts only through tools; remove `tools: false`")
        if self.tools and not (is_outside or self.model or self.python):
            raise ValueError("`tools` goes with `model`, `python`, `strands` or `mcp`")
        if self.stand_in and (self.model or not self.tools):
            raise ValueError("`stand_in` is for your own code that calls tools; Simyard knows its own stand-ins")
        if self.tools and self.model and not BACKENDS[self.model.backend].calls_tools:
            able = ", ".join(name for name, backend in BACKENDS.items() if backend.calls_tools)
            raise ValueError(f"the back end {self.model.backend} makes no tool calls; these do: {able}")
        if self.tools and self.action_mode != "auto":
            raise ValueError("an agent with tools has no `action_mode`")
        return self

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        minds = [mind for mind in (self.baseline, self.model, self.python, self.strands, self.mcp) if mind]
        if len(minds) > 1 or not (minds or self.policy) or (self.baseline and self.policy):
            raise ValueError(
                "give one of baseline, model, python, strands, mcp and policy; a policy may also have a planner"
            )
        if self.conventions and not self.policy:
            raise ValueError("`conventions` are a robot policy's, so the agent needs a `policy`")
        if self.baseline and self.blind:
            raise ValueError("a baseline never looks, so it cannot be blind")
        if self.model and self.model.backend == "python":
            raise ValueError("write `python: file.py:name` in place of `model`")
        if self.model and (self.model.max_requests, self.model.max_total_tokens) != (None, None):
            raise ValueError("set limits on requests and tokens under the file's `budget`")
        return self
