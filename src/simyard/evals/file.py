"""Everything that an evaluation file can hold. docs/evaluation.md explains each key."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from simyard.config.settings import Settings, any_case
from simyard.worlds.agents import AgentSpec

MAX_TRIALS = 200_000
MAX_AGENTS = 100
MIDDLE_LEVEL = 3

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


def _counted(value: Any) -> Any:
    if isinstance(value, str) and value.strip().isdecimal():
        value = int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        if not 1 <= value <= MAX_TRIALS:
            raise ValueError(f"a count must be from 1 to {MAX_TRIALS:,}")
        return range(value)
    if not isinstance(value, list | tuple):
        raise ValueError("expected a count, such as 5, or a list, such as [0, 3]")
    return value


def _all_differ(numbers: Sequence[int]) -> Sequence[int]:
    if len(set(numbers)) < len(numbers):
        raise ValueError("a number appears twice")
    return numbers


Numbers = Annotated[
    tuple[Annotated[int, Field(ge=0, le=2_000_000_000)], ...],
    BeforeValidator(_counted),
    Field(min_length=1),
    AfterValidator(_all_differ),
]


def _each_level(value: Any) -> Any:
    """Expands levels. `light` is its middle level, and `light:1-5` is five perturbations."""
    found = []
    for text in value if isinstance(value, list | tuple) else [value]:
        parts = re.fullmatch(r"(\w{1,40})(?::(\d)(?:-(\d))?)?", str(text).strip().lower())
        if not parts or (parts[3] or "9") < (parts[2] or "0"):
            raise ValueError("write each as AXIS, AXIS:LEVEL or AXIS:FIRST-LAST with no space, such as light:1-5")
        first = int(parts[2] or MIDDLE_LEVEL)
        found += [(parts[1], level) for level in range(first, int(parts[3] or first) + 1)]
    return list(dict.fromkeys(found))


class Entry(Settings):
    """Tasks of a built-in suite, or one task of the user's own."""

    suite: Annotated[str | None, any_case] = None
    world: Annotated[str | None, any_case] = None
    name: Name | None = None
    tasks: Numbers | None = None
    sample: int | None = Field(None, ge=1, le=MAX_TRIALS)  # how many of the suite's tasks to draw at random
    seeds: Numbers | None = None
    agents: tuple[Name, ...] | None = Field(None, min_length=1)
    settings: dict[str, Any] = Field(default_factory=dict)
    perturb: Annotated[tuple[tuple[str, int], ...], BeforeValidator(_each_level)] = ()  # each an axis and a level
    files: tuple[str, ...] = ()  # what a glTF or OBJ scene needs beside it

    @model_validator(mode="before")
    @classmethod
    def _suite_by_name(cls, data: Any) -> Any:
        return {"suite": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _suite_or_own(self) -> Self:
        if bool(self.suite) == bool(self.world) or (self.world and (self.tasks or not self.name)):
            raise ValueError("give either `suite`, or else `world`, `name` and `settings` for a task of your own")
        if self.sample and (self.tasks or self.world):
            raise ValueError("`sample` draws from a whole suite, so give it with `suite` and without `tasks`")
        if self.perturb and "perturb" in self.settings:
            raise ValueError("give `perturb` here or under `settings`, and not both")
        return self


class BudgetSpec(Settings):
    requests: int | None = Field(None, ge=0)
    tokens: int | None = Field(None, ge=0)
    minutes: float | None = Field(None, ge=0)


class Limits(Settings):
    budget: BudgetSpec = BudgetSpec()
    timeout_s: float = Field(1800, gt=0, le=604_800)  # for one trial


class EvalFile(Limits):
    version: Literal[1] = 1
    name: Name | None = None
    agents: dict[Name, AgentSpec] = Field(min_length=1, max_length=MAX_AGENTS)
    tasks: tuple[Entry, ...] = Field(min_length=1, max_length=10_000)
    seeds: Numbers | None = None
    stop: Annotated[Literal["settled"] | None, any_case] = None
