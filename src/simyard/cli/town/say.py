"""The `simyard town say` command."""

from typing import Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, warn
from simyard.cli.town import options


@with_flag_groups
def say(
    flags: options.TownFlags,
    resident: Annotated[str, typer.Argument(help="Who is spoken to.")],
    text: Annotated[str, typer.Argument(help='One line, such as "Where is the cafe?".')],
    as_json: AsJson = False,
) -> None:
    """Walk over to a resident, say one line, and hear the reply. With a database, the conversation goes on."""
    with plain_errors(as_json), prints_to_stderr():
        config = flags.config()
        from simyard.town.play import opening, speaking

        with opening.open_town(config, warn) as town:
            exchange = speaking.chat(town, resident, text)
            options.warn_of_fallbacks(town)
    show(exchange, [f"{exchange['name']}: {exchange['reply']}", f"Answered by {exchange['by']}."], as_json)
