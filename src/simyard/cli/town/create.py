"""The `simyard town create` command."""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, tell
from simyard.cli.town import options
from simyard.cli.town.importing import describe
from simyard.errors import SimyardError, require_extra

INVENTED_BY_DEFAULT = 8


def create(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A new scenario file.")],
    paragraph: Annotated[str | None, typer.Argument(help="The town's people in words, for a model to invent.")] = None,
    people: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="It needs only a name column.")] = None,
    residents: Annotated[int | None, typer.Option(help=f"How many to invent. Default: {INVENTED_BY_DEFAULT}.")] = None,
    name: Annotated[str, typer.Option(help="The town's.")] = "Newtown",
    provider: options.Provider = None,
    model: options.ModelName = None,
    base_url: options.BaseUrl = None,
    model_option: ModelOptions = None,
    as_json: AsJson = False,
) -> None:
    """Make a town for your own people, with homes, workplaces and routines."""
    with plain_errors(as_json):
        require_extra("town")
        from simyard.town.scenario.generate.invention import invent_people
        from simyard.town.scenario.generate.settlement import town_for
        from simyard.town.scenario.people_file import read_people

        if (people is None) == (paragraph is None) or (people and residents is not None):
            raise SimyardError("give either --people FILE.csv, or else a paragraph, with --residents if you like")
        if output.exists():
            raise SimyardError(f"{output} already exists; name a new file")
        if people:
            entries = read_people(people.expanduser())
        else:
            mind = options.config_from(None, provider, model, base_url, model_option).mind
            with prints_to_stderr():
                entries = invent_people(paragraph or "", INVENTED_BY_DEFAULT if residents is None else residents, mind)
            tell(f"The residents were invented by {mind.label}.")
        describe(town_for(entries, name), output, as_json)
