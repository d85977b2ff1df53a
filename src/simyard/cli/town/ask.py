"""The `simyard town ask` command."""

from typing import Annotated

import typer

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, warn
from simyard.cli.town import options


def ask(
    resident: Annotated[str, typer.Argument(help="Who is asked.")],
    text: Annotated[str, typer.Argument(help='The errand, such as "Bring a coffee to Elena".')],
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
    """Give one errand, and run the town until it ends. With no database, the town is not kept."""
    with plain_errors(as_json), prints_to_stderr():
        town_flags = {"scenario": scenario, "residents": residents, "database": database, "seed": seed}
        config = options.config_from(
            None, provider, model, base_url, model_option, plugins=plugin or None, without=without or None, **town_flags
        )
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
