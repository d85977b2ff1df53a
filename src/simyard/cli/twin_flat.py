"""simyard twin flat"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.errors import SimyardError, require_extra


def flat(
    folder: Annotated[Path, typer.Argument(help="A folder that does not exist yet.")], as_json: AsJson = False
) -> None:
    """Write the default flat as USD, to edit or to open in other tools."""
    with plain_errors(as_json):
        require_extra("twin")
        from simyard.twin.flat import write_flat

        try:
            folder.mkdir(parents=True)
            path = write_flat(folder)
        except OSError as error:
            raise SimyardError(f"cannot write the flat to {folder}: {error.strerror}") from None
    show({"path": str(path)}, [str(path)], as_json)
