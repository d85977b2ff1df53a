"""What a user sets for a town. docs/town/index.md describes each key."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from simyard.config.layers import Changes, given, load_layers
from simyard.config.settings import Settings
from simyard.town.minds.settings import MindSettings, TownMind

MAX_HOURS = 100_000
Droppable = Literal["plugins", "model", "reranker"]


class TownConfig(Settings):
    """A run of a town. `scenario`, `residents` and `seed` are for a new town; a saved one keeps its own."""

    version: int = Field(1, ge=1, le=1)
    scenario: str | None = None
    residents: int | None = None
    hours: float = Field(1, ge=0, le=MAX_HOURS)
    seed: int | None = None
    database: str | None = None  # with none, a run keeps its town in its own folder
    output_dir: str = "runs"
    mind: TownMind = MindSettings()
    plugins: tuple[str, ...] = ()  # each file.py:Class or package.module:Class
    without: tuple[Droppable, ...] = ()  # what a saved town had, and is to go on without


def load_config(path: str | Path | None = None, overrides: Changes | None = None) -> TownConfig:
    """Loads the file, then SIMYARD_TOWN_* variables, then `overrides` by dotted key, such as {"mind.plans": False}."""
    return load_layers(TownConfig, "town", path, given(overrides))
