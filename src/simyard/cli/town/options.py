"""Options that several town commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import ModelOptions, parse_assignments
from simyard.cli.output import warn
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.town import Town, TownConfig

ScenarioFile = Annotated[
    Path | None, typer.Option("--scenario", metavar="FILE", help="For a new town. Default: Larkmead.")
]
Residents = Annotated[int | None, typer.Option(help="Grow or shrink a new town to this many residents.")]
SavedTown = Annotated[
    Path, typer.Option("--database", metavar="FILE", help="The town's SQLite file, or a run's folder.")
]
DEFAULT_DATABASE = Path("data/town.sqlite3")
_SCENE_HELP = "A scenario, for a new town. Default: Larkmead."
_DATABASE_HELP = "The town's SQLite file. If it exists, the town resumes."
_BACKEND_HELP = "offline, embedded, ollama, openai, openai_compatible, transformers, python or scripted."
_PLUGIN_HELP = "An action in Python. Repeat for more."
_WITHOUT_HELP = "Let a saved town go on without its plugins, model or reranker. Repeatable."


@dataclass(frozen=True)
class MindFlags:
    """The flags that choose the residents' model. One that was not given is None."""

    provider: Annotated[str | None, typer.Option("--backend", "--provider", metavar="NAME", help=_BACKEND_HELP)] = None
    model: Annotated[str | None, typer.Option(metavar="NAME", help="In place of AGENT_MODEL, or the file's.")] = None
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="The model server's address.")] = None
    model_option: ModelOptions = None

    def config(self, file: Path | None = None, **settings: object) -> "TownConfig":
        """Loads a town's config, with these flags laid over it. `settings` are named after the config's keys."""
        require_extra("town")
        from simyard.compat.smallworld import load_town_config

        named = {"provider": self.provider, "model": self.model, "base_url": self.base_url}
        model_options = parse_assignments(self.model_option, "--model-option")
        settings |= {name: value for name, value in vars(self).items() if name not in (*named, "model_option")}
        as_data = {key: str(value) if isinstance(value, Path) else value for key, value in settings.items()}
        return load_town_config(file, as_data, named, model_options)


@dataclass(frozen=True)
class TownFlags(MindFlags):
    """The flags that start a town or resume one, beside those for its model."""

    scenario: Annotated[Path | None, typer.Option("--scene", "--scenario", metavar="FILE", help=_SCENE_HELP)] = None
    residents: Residents = None
    database: Annotated[Path | None, typer.Option(metavar="FILE", help=_DATABASE_HELP)] = None
    seed: Annotated[int | None, typer.Option(min=0, max=2**31, help="For a new town. Default: 0.")] = None
    plugins: Annotated[list[str] | None, typer.Option("--plugin", metavar="FILE.py:CLASS", help=_PLUGIN_HELP)] = None
    without: Annotated[list[str] | None, typer.Option(metavar="WHAT", help=_WITHOUT_HELP)] = None


def read_town(database: Path, config: "TownConfig | None" = None) -> "Town":
    require_extra("town")
    from simyard.town.play import opening

    return opening.read_town(database, config.mind if config else None)


def warn_of_fallbacks(town: "Town") -> None:
    for warning in town.mind.warnings():
        warn(warning)
