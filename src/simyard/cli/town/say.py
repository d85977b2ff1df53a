"""The `simyard town say` command."""

from typing import Annotated

import typer

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, warn
from simyard.cli.town import options


def say(
    resident: Annotated[str, typer.Argument(help="Who is spoken to.")],
    text: Annotated[str, typer.Argument(help='One line, such as "Where is the cafe?".')],
    scenario: options.ScenarioFile = None,
    residents: options.Residents = None,
    database: options.Database = None,
    seed: options.Seed = None,
    provider: options.Provider = None,
    model: options.ModelName = None,
    base_url: options.BaseUrl = None,
    model_option: ModelOptions = None,
    plugin: options.Plugins = None,
    without: options.Without = None,
    as_json: AsJson = False,
) -> None:
    """Walk over to a resident, say one line, and hear the reply. With a database, the resident remembers it."""
    with plain_errors(as_json), prints_to_stderr():
        town_flags = {"scenario": scenario, "residents": residents, "database": database, "seed": seed}
        config = options.config_from(
            None, provider, model, base_url, model_option, plugins=plugin or None, without=without or None, **town_flags
        )
        from simyard.town.play import opening, speaking

        with opening.open_town(config, warn) as town:
            exchange = speaking.chat(town, resident, text)
            options.warn_of_fallbacks(town)
    show(exchange, [f"{exchange['name']}: {exchange['reply']}", f"Answered by {exchange['by']}."], as_json)
