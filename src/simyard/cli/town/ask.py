"""The `simyard town ask` command."""

from typing import Annotated

import typer

from simyard.cli.options.arguments import argument_or_flag
from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, warn
from simyard.cli.town import options
from simyard.errors import SimyardError


@with_flag_groups
def ask(
    flags: options.TownFlags,
    resident: Annotated[str, typer.Argument(help="Who is asked.")],
    text: Annotated[str | None, typer.Argument(help='The errand, such as "Bring a coffee to Elena".')] = None,
    instruction: Annotated[str | None, typer.Option(metavar="TEXT", help="The same as TEXT.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give one errand, and run the town until it ends. With no database, the town is not kept."""
    with plain_errors(as_json), prints_to_stderr():
        text = argument_or_flag(text, instruction, "instruction")
        if text is None:
            raise SimyardError('give the errand after the name, such as "Bring a coffee to Elena"')
        config = flags.config()
        from simyard.town import events
        from simyard.town.play import asking, opening
        from simyard.town.state import clock
        from simyard.town.state.rows import ENDED

        with opening.open_town(config, warn) as town:
            report = asking.ask(town, resident, text)
            evidence = town.errand(report["errand"])["evidence"]
            options.warn_of_fallbacks(town)
    lines = [f"{clock.time_of_day(proof['time'])}  {proof['text']}" for proof in evidence]
    status = report["errand_status"] if report["errand_status"] in ENDED else report["status"]
    verdict = f"{status.replace('_', ' ').capitalize()}. {report['blocker'] or ''}".strip()
    minds = f"Read by {report['interpreted_by']}; residents think with {events.describe_mind(town.mind.status())}."
    show(report, [*lines, verdict, minds], as_json)
