"""Options of the commands that serve pages."""

from typing import Annotated

import typer

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Host = Annotated[str, typer.Option(metavar="ADDRESS", help="Beyond loopback, SIMYARD_TOKEN must be set.")]
AllowedHosts = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="A name by which clients reach this server.")
]
OpensBrowser = Annotated[bool, typer.Option(help="Open the page, when run from a terminal with a display.")]
