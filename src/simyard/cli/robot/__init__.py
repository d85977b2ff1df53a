"""The `simyard robot` commands."""

import typer

from simyard.cli.robot import run, serve, tasks

app = typer.Typer(no_args_is_help=True, help="Policies and planners that do LIBERO tasks.", rich_markup_mode=None)
app.command("tasks")(tasks.tasks)
app.command("run", help="Run a policy on a suite by the standard protocol, and record the run.")(run.run)
app.command("record", help="Run a policy, and write its successful episodes as a LeRobot data set.")(run.run)
app.command("serve")(serve.serve)
