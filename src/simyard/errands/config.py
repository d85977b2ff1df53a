"""What a user sets for an errand."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simyard.config.layers import Changes, given, load_layers
from simyard.config.settings import Settings
from simyard.embodied.camera import CameraConfig
from simyard.errands.names import MAX_RESIDENTS
from simyard.models import ModelConfig
from simyard.worlds.agents import Baseline

TASKS_A_HOUSE = 4
STEPS = {"fetch": 300, "tidy": 600, "ask": 300}
FEWEST_RESIDENTS = {"fetch": 1, "tidy": 0, "ask": 2}

SuiteKind = Annotated[
    Literal["fetch", "tidy", "ask"], BeforeValidator(lambda name: str(name).strip().lower().removeprefix("errand_"))
]


class ErrandConfig(Settings):
    """One errand, and who runs it. The suite, the task and the number of residents decide all that is in the house."""

    suite: SuiteKind = "fetch"
    task: int = Field(0, ge=0, lt=2**63)
    residents: int = Field(3, ge=0, le=MAX_RESIDENTS)
    max_steps: int | None = Field(None, ge=1, le=100_000)
    may_ask: bool = True
    camera: CameraConfig = CameraConfig()
    baseline: Baseline | None = None
    model: ModelConfig | None = None
    blind: bool = False  # its pictures are grey
    seed: int = Field(0, ge=0)  # of the agent
    frames: bool = True  # whether the record keeps the agent's view at each step
    output_dir: str = "runs"

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.residents < (fewest := FEWEST_RESIDENTS[self.suite]):
            raise ValueError(f"residents must be at least {fewest} in errand_{self.suite}")
        if self.baseline and (self.model or self.blind):
            raise ValueError("a baseline has no model and never looks; leave out model and blind")
        if self.camera.min_depth or self.camera.max_depth:
            raise ValueError("depth is exact in this world; leave out camera.min_depth and camera.max_depth")
        return self

    @property
    def agent_model(self) -> ModelConfig:
        """The model of an agent that is no baseline. A detector, which is the default, means the built-in agent."""
        return self.model or ModelConfig(backend="detector")

    @property
    def house_seed(self) -> int:
        return self.task // TASKS_A_HOUSE

    @property
    def step_limit(self) -> int:
        return self.max_steps or STEPS[self.suite]


def load_config(path: str | Path | None = None, overrides: Changes | None = None) -> ErrandConfig:
    """Reads a YAML file, the SIMYARD_ERRANDS_* variables and overrides by dotted key. The last of these wins."""
    return load_layers(ErrandConfig, "errands", path, given(overrides))
