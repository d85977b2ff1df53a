"""Options that view, video and export share."""

from pathlib import Path
from typing import Annotated

import typer

from simyard.errors import SimyardError
from simyard.outputs import refuse_to_lose

RunFolder = Annotated[Path, typer.Argument(help="A run's folder.")]
MovedScene = Annotated[
    str | None, typer.Option("--scene", "--usd", metavar="PATH", help="Where the run's scene is now, if it has moved.")
]
Episodes = Annotated[
    list[int] | None, typer.Option("--episode", min=0, help="For a robot run: an episode to draw, from 0. Repeatable.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]


def destination(chosen: Path | None, default: Path, force: bool) -> Path:
    """Gives the file to write. Without `force`, only the default is replaced, and only if nobody has changed it."""
    path = (chosen or default).expanduser().absolute()
    if path.is_dir():
        raise SimyardError(f"{path} is a folder; name a file")
    if chosen and path.exists() and not force:
        raise SimyardError(f"{path} already exists; name a new file, or add --force")
    if not force:
        refuse_to_lose(path)
    return path
