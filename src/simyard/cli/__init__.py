"""The `simyard` command. Each command imports what it needs only when it runs, so --help stays quick."""

import signal
from typing import Annotated

import typer

import simyard
from simyard.cli import (
    compare,
    doctor,
    evaluate,
    export,
    mcp,
    robot_run,
    robot_serve,
    robot_tasks,
    signals,
    town_ask,
    town_create,
    town_experiment,
    town_fork,
    town_import,
    town_inside,
    town_run,
    town_say,
    town_serve,
    twin_checklist,
    twin_dataset,
    twin_episodes,
    twin_flat,
    twin_generate,
    twin_inspect,
    twin_layouts,
    twin_parse,
    twin_plan,
    twin_run,
    verify,
    video,
    view,
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
twin = typer.Typer(no_args_is_help=True, help="Vision-language agents that walk a 3D building.", rich_markup_mode=None)
robot = typer.Typer(no_args_is_help=True, help="Policies and planners that do LIBERO tasks.", rich_markup_mode=None)
town = typer.Typer(
    no_args_is_help=True, help="A town of residents who remember, talk and run errands.", rich_markup_mode=None
)

app.add_typer(town, name="town")
app.add_typer(twin, name="twin")
app.add_typer(robot, name="robot")
app.command("eval")(evaluate.evaluate)
app.command("compare")(compare.compare)
app.command("view")(view.view)
app.command("video")(video.video)
app.command("export")(export.export)
app.command("verify")(verify.verify)
app.command("mcp")(mcp.mcp)
app.command("doctor")(doctor.doctor)
twin.command("run", cls=twin_run.RunCommand)(twin_run.run)
twin.command("inspect")(twin_inspect.inspect)
# A reply may begin with a dash, as a Markdown list does.
twin.command("parse", context_settings={"ignore_unknown_options": True})(twin_parse.parse)
twin.command("episodes")(twin_episodes.episodes)
twin.command("flat")(twin_flat.flat)
twin.command("generate")(twin_generate.generate)
twin.command("plan")(twin_plan.plan)
twin.command("checklist")(twin_checklist.checklist)
twin.command("layouts")(twin_layouts.layouts)
twin.command("dataset")(twin_dataset.dataset)
robot.command("tasks")(robot_tasks.tasks)
robot.command("run", help="Run a policy on a suite by the standard protocol, and record the run.")(robot_run.run)
robot.command("record", help="Run a policy, and write its successful episodes as a LeRobot data set.")(robot_run.run)
robot.command("serve")(robot_serve.serve)
town.command("serve")(town_serve.serve)
town.command("run")(town_run.run)
town.command("ask")(town_ask.ask)
town.command("say")(town_say.say)
town.command("create")(town_create.create)
town.command("experiment")(town_experiment.experiment)
town.command("interview")(town_inside.interview)
town.command("news")(town_inside.news)
town.command("fork")(town_fork.fork)
town.command("import")(town_import.import_)
town.command("scenario")(town_import.scenario)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"simyard {simyard.__version__}")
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
