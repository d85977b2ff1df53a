"""The `simyard twin` commands."""

import typer

from simyard.cli.twin import audit, checklist, dataset, episodes, flat, generate, inspect, layouts, parse, plan, run

app = typer.Typer(no_args_is_help=True, help="Vision-language agents that walk a 3D building.", rich_markup_mode=None)
app.command("run", cls=run.RunCommand)(run.run)
app.command("inspect")(inspect.inspect)
# A reply may begin with a dash, as a Markdown list does.
app.command("parse", context_settings={"ignore_unknown_options": True})(parse.parse)
app.command("episodes")(episodes.episodes)
app.command("flat")(flat.flat)
app.command("generate")(generate.generate)
app.command("plan")(plan.plan)
app.command("audit")(audit.audit)
app.command("checklist")(checklist.checklist)
app.command("layouts")(layouts.layouts)
app.command("dataset")(dataset.dataset)
