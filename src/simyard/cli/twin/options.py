"""What the twin's commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import parse_assignments
from simyard.cli.output import tell

if TYPE_CHECKING:
    from simyard.twin.config import TwinConfig

DEFAULT_CONFIG = Path("config.yaml")
SCENE_HELP = "USD, glTF, OBJ, IFC or builtin:building:SEED. Default: the flat."

ConfigFile = Annotated[Path | None, typer.Option("--config", "-c", help="Config file. Default: config.yaml, if any.")]
SceneFile = Annotated[str | None, typer.Option("--usd", metavar="PATH", help=SCENE_HELP)]
UpAxis = Annotated[str | None, typer.Option(metavar="y|z", help="Which of the file's axes points up.")]
Scale = Annotated[float | None, typer.Option(help="Metres for each of the file's units, such as 0.001.")]
LabelsFile = Annotated[str | None, typer.Option("--labels", metavar="FILE", help="Names for rooms and things.")]
Seed = Annotated[int | None, typer.Option(help="Random seed.")]


def read_config(path: Path | None, flags: dict[str, object], model_options: list[str] | None = None) -> "TwinConfig":
    """The file, with the environment and the flags that were given laid over it."""
    from simyard.config.layers import given
    from simyard.twin.config_file import load_changed

    if path is None and DEFAULT_CONFIG.is_file():
        path = DEFAULT_CONFIG
        tell(f"Using {path}")
    changes = {f"vlm.{name}": value for name, value in parse_assignments(model_options, "--model-option").items()}
    return load_changed(path, changes | given(flags))
