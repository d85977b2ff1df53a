"""The `simyard town fork` command."""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.town import options


def fork(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The new town's database.")],
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help='09:30, "day 2 09:30", or seconds. Default: the last moment.')
    ] = None,
    database: options.SavedTown = options.DEFAULT_DATABASE,
    close: Annotated[list[str] | None, typer.Option(metavar="PLACE", help="In the fork, close this place.")] = None,
    weather: Annotated[str | None, typer.Option(metavar="KIND", help="In the fork, make it rain or clear.")] = None,
    as_json: AsJson = False,
) -> None:
    """Copy a town as it was at a recorded moment, to try a different event from there."""
    with plain_errors(as_json), options.read_town(database) as source:
        from simyard.town.play import forking
        from simyard.town.state import clock

        time, state_hash = forking.fork(source, output, at, close or (), weather)
    result = {"database": str(output), "time": time, "state_hash": state_hash}
    show(result, [f"{output} goes on from {clock.in_words(time)}."], as_json)
