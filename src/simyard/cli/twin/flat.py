"""simyard twin flat"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.errors import require_extra


def flat(folder: Annotated[Path, typer.Argument(help="A new folder.")], as_json: AsJson = False) -> None:
    """Write the default flat as USD, to edit or to open in other tools."""
    with plain_errors(as_json):
        require_extra("twin")
        from simyard.scenes.generate.files import write_flat

        path = write_flat(folder)
    show({"path": str(path)}, [str(path)], as_json)
