"""The `simyard` command. Each command imports what it needs only when it runs, so --help stays quick."""

import signal
from typing import Annotated

import typer

from simyard.cli import compare, doctor, errands, evaluate, export, mcp, robot, signals, town, twin, verify, video, view
from simyard.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(town.app, name="town")
app.add_typer(twin.app, name="twin")
app.add_typer(robot.app, name="robot")
app.add_typer(errands.app, name="errands")
app.command("eval")(evaluate.evaluate)
app.command("compare")(compare.compare)
app.command("view")(view.view)
app.command("video")(video.video)
app.command("export")(export.export)
app.command("verify")(verify.verify)
app.command("mcp")(mcp.mcp)
app.command("doctor")(doctor.doctor)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"simyard {__version__}")
        raise typer.Exit


@app.callback()
def _main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Put language-model agents into simulated worlds and measure how they do."""
    # The MCP library cannot be interrupted while it reads standard input, so there SIGTERM stays a plain kill.
    if context.invoked_subcommand != "mcp":
        context.with_resource(signals.handling(signal.SIGTERM, signals.as_ctrl_c))
