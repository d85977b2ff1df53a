"""The `simyard robot` commands."""

import typer

from simyard.cli.robot import check, record, replay, run, serve, tasks

app = typer.Typer(no_args_is_help=True, help="Policies and planners that do LIBERO tasks.", rich_markup_mode=None)
app.command("tasks")(tasks.tasks)
app.command("run")(run.run)
app.command("check")(check.check)
app.command("record")(record.record)
app.command("replay")(replay.replay)
app.command("serve")(serve.serve)
