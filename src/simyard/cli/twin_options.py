"""What the twin's commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simyard.cli.output import tell

if TYPE_CHECKING:
    from simyard.twin.config import TwinConfig

DEFAULT_CONFIG = Path("config.yaml")

ConfigFile = Annotated[
    Path | None, typer.Option("--config", "-c", help="Config file. Default: config.yaml, if there is one.")
]
SceneFile = Annotated[
    str | None, typer.Option("--usd", metavar="PATH", help="Scene: USD, glTF, GLB or OBJ. Default: the flat.")
]
Seed = Annotated[int | None, typer.Option(help="Random seed.")]


def read_config(path: Path | None, overrides: dict[str, Any]) -> "TwinConfig":
    from simyard.twin.config_file import load_config

    if path is None and DEFAULT_CONFIG.is_file():
        path = DEFAULT_CONFIG
        tell(f"Using {path}")
    return load_config(path, overrides)
