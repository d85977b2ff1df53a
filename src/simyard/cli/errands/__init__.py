"""The `simyard errands` commands."""

import typer

from simyard.cli.errands import play, run

app = typer.Typer(
    no_args_is_help=True, help="Agents that walk a house, handle things and talk to people.", rich_markup_mode=None
)
app.command("run")(run.run)
app.command("play")(play.play)
