"""The `simyard town` commands."""

import typer

from simyard.cli.town import ask, create, experiment, fork, importing, inside, run, say, serve

app = typer.Typer(
    no_args_is_help=True, help="A town of residents who remember, talk and run errands.", rich_markup_mode=None
)
app.command("serve")(serve.serve)
app.command("run")(run.run)
app.command("ask")(ask.ask)
app.command("say")(say.say)
app.command("create")(create.create)
app.command("experiment")(experiment.experiment)
app.command("interview")(inside.interview)
app.command("news")(inside.news)
app.command("fork")(fork.fork)
app.command("import")(importing.import_)
app.command("scenario")(importing.scenario)
