"""Options that several town commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import parse_assignments
from simyard.cli.output import warn
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.town import Town, TownConfig

ScenarioFile = Annotated[
    Path | None, typer.Option("--scenario", metavar="FILE", help="For a new town. Default: Larkmead.")
]
Residents = Annotated[int | None, typer.Option(help="Grow or shrink a new town to this many residents.")]
Database = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The town's SQLite file. If it exists, the town resumes.")
]
SavedTown = Annotated[
    Path, typer.Option("--database", metavar="FILE", help="The town's SQLite file, or a run's folder.")
]
Seed = Annotated[int | None, typer.Option(min=0, max=2**31, help="For a new town. Default: 0.")]
Provider = Annotated[
    str | None,
    typer.Option(
        "--provider",
        "--backend",
        metavar="NAME",
        help="offline, ollama, openai, openai_compatible, transformers, python or scripted.",
    ),
]
ModelName = Annotated[str | None, typer.Option("--model", metavar="NAME", help="In place of AGENT_MODEL.")]
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="The model server's address.")]

Plugins = Annotated[
    list[str] | None, typer.Option("--plugin", metavar="FILE.py:CLASS", help="An action in Python. Repeat for more.")
]
Without = Annotated[
    list[str] | None,
    typer.Option(metavar="WHAT", help="Let a saved town go on without its plugins, model or reranker. Repeatable."),
]
DEFAULT_DATABASE = Path("data/town.sqlite3")


def config_from(
    file: Path | None,
    provider: str | None,
    model: str | None,
    base_url: str | None,
    model_options: list[str] | None,
    **flags: Path | float | list[str] | None,
) -> "TownConfig":
    """Loads a town's config from a command's options. `flags` are named after the config's keys."""
    require_extra("town")
    from simyard.compat.smallworld import load_town_config

    settings = {key: str(value) if isinstance(value, Path) else value for key, value in flags.items()}
    named = {"provider": provider, "model": model, "base_url": base_url}
    return load_town_config(file, settings, named, parse_assignments(model_options, "--model-option"))


def read_town(database: Path, config: "TownConfig | None" = None) -> "Town":
    require_extra("town")
    from simyard.town.play import opening

    return opening.read_town(database, config.mind if config else None)


def warn_of_fallbacks(town: "Town") -> None:
    for warning in town.mind.warnings():
        warn(warning)
