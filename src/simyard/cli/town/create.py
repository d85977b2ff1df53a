"""The `simyard town create` command."""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, tell, warn
from simyard.cli.town import options
from simyard.cli.town.importing import describe
from simyard.errors import SimyardError, require_extra

INVENTED_BY_DEFAULT = 8


@with_flag_groups
def create(
    flags: options.MindFlags,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A new scenario file.")],
    paragraph: Annotated[str | None, typer.Argument(help="The town's people in words, for a model to invent.")] = None,
    people: Annotated[
        Path | None, typer.Option(metavar="FILE", help="CSV, TSV, Excel or a Qualtrics export, with names or ids.")
    ] = None,
    hidden: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="A column that no prompt shows. Repeat it for more.")
    ] = None,
    missing: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="A cell that stands for a blank, such as -99. Repeat it.")
    ] = None,
    residents: Annotated[int | None, typer.Option(help=f"How many to invent. Default: {INVENTED_BY_DEFAULT}.")] = None,
    name: Annotated[str, typer.Option(help="The town's.")] = "Newtown",
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="For the model that invents them.")] = 0,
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
        if hidden and not people:
            raise SimyardError("--hidden names a column of --people FILE")
        if missing and not people:
            raise SimyardError("--missing names a code in --people FILE")
        if output.exists():
            raise SimyardError(f"{output} already exists; name a new file")
        if people:
            entries = read_people(people.expanduser(), hidden or (), warn, missing=missing or ())
        else:
            mind = flags.config().mind
            count = INVENTED_BY_DEFAULT if residents is None else residents
            with prints_to_stderr():
                entries = invent_people(paragraph or "", count, mind, seed)
            tell(f"The residents were invented by {mind.label}.")
        describe(town_for(entries, name), output, as_json)
