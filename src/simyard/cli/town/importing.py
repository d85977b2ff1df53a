"""The `simyard town import` and `simyard town scenario` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.arguments import argument_or_flag
from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.town import options
from simyard.errors import require_extra
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.town.state.scenario import Scenario


def import_(
    folder: Annotated[
        Path,
        typer.Argument(help="The generative_agents repository, one simulation in it, or a Smallworld Agents database."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A new JSON file, or for a database, a new database.")
    ],
    as_json: AsJson = False,
) -> None:
    """Turn a Generative Agents (Smallville) folder into a scenario, or a Smallworld Agents database into a town."""
    with plain_errors(as_json):
        require_extra("town")
        from simyard.town.scenario.smallville import imported
        from simyard.town.storage.smallworld_database import is_smallworld_database, move_in

        source = folder.expanduser()
        if not is_smallworld_database(source):
            return describe(imported(source), output, as_json)
        counts = move_in(source, output.expanduser())
    line = f"{_in_words(counts)}. To play: simyard town serve --database {output}"
    show({**counts, "path": str(output)}, [line], as_json)


def scenario(
    file: Annotated[Path | None, typer.Argument(help="A scenario. Default: Larkmead.")] = None,
    scene: Annotated[Path | None, typer.Option("--scene", "--scenario", metavar="FILE", help="As FILE.")] = None,
    residents: options.Residents = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write it to a new JSON file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a scenario, or write one out to edit."""
    with plain_errors(as_json):
        require_extra("town")
        from simyard.town.play.opening import scenario_of

        describe(scenario_of(argument_or_flag(file, scene, "scene"), residents), output, as_json)


def _in_words(counts: dict[str, int]) -> str:
    singulars = {"memories": "memory", "news": "news"}
    return ", ".join(counted(count, singulars.get(name, name[:-1]), name) for name, count in counts.items())


def describe(made: "Scenario", output: Path | None, as_json: bool) -> None:
    from simyard.town.scenario.files import save_scenario

    if output:
        save_scenario(made, output)
    counts = {name: len(getattr(made, name)) for name in ("residents", "rooms", "places", "things")}
    counts |= {"memories": sum(len(person.memories) for person in made.people), "news": len(made.news)}
    line = f"{made.name}, {made.width}x{made.height}: {_in_words(counts)}"
    result = {"name": made.name, "width": made.width, "height": made.height, **counts, "path": output and str(output)}
    show(result, [line], as_json)
