"""simyard twin layouts"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import ModelOptions
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, tell, warn
from simyard.cli.twin.options import (
    SCENE_HELP,
    ActionMode,
    Backend,
    Baseline,
    BaseUrl,
    Blind,
    ConfigFile,
    LabelsFile,
    ReportDir,
    Scale,
    Seed,
    UpAxis,
    Workers,
    flags_of,
    read_config,
    show_report,
)
from simyard.errors import SimyardError, require_extra

if TYPE_CHECKING:
    from simyard.twin.apps.layouts.pairing import PlacedTrip
    from simyard.twin.apps.layouts.results import TripRun

DEFAULT_COUNT = 20
VARIANTS_HELP = "Compare a USD variant set's variants, such as obstacle=none,pallet. With no names, all of them."
MoreScenes = Annotated[
    list[str] | None,
    typer.Option("--scene", "--usd", metavar="PATH", help="A scene, after those given as arguments. May repeat."),
]


def layouts(
    context: typer.Context,
    named_first: Annotated[list[str] | None, typer.Argument(metavar="[SCENE]...", help=SCENE_HELP)] = None,
    more_scenes: MoreScenes = None,
    variants: Annotated[str | None, typer.Option(metavar="[PRIM:]SET[=A,B]", help=VARIANTS_HELP)] = None,
    trips: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own starts and goals, as YAML.")] = None,
    count: Annotated[int | None, typer.Option(min=1, max=1000, help="How many trips to generate. Default: 20.")] = None,
    goal: Annotated[str | None, typer.Option(metavar="NAME", help="The goal of every generated trip.")] = None,
    config: ConfigFile = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="A model, in place of the oracle.")] = None,
    backend: Backend = None,
    base_url: BaseUrl = None,
    model_option: ModelOptions = None,
    baseline: Baseline = None,
    action_mode: ActionMode = None,
    blind: Blind = None,
    duration: Annotated[int | None, typer.Option(help="The most decisions in each run.")] = None,
    seed: Seed = None,
    labels: LabelsFile = None,
    up_axis: UpAxis = None,
    scale: Scale = None,
    output_dir: ReportDir = None,
    workers: Workers = None,
    save_frames: Annotated[bool | None, typer.Option(help="Keep what the agent saw.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run the same trips in two or more files or variants, and report how each differs from the first."""
    scenes = [*(named_first or ()), *(more_scenes or ())]
    flags = flags_of(context) | {"scene.usd_path": scenes[0] if scenes else None}
    if goal:
        flags |= {"task.goal": {"reach": goal}, "task.prompt": "", "task.look_for": ""}
    with plain_errors(as_json), prints_to_stderr():
        if trips and (count or goal):
            raise SimyardError("--count and --goal are for generated trips, so leave them out with --trips")
        settings = read_config(config, flags, model_option)
        require_extra("twin")
        from simyard.experiments.twin.layouts import compare_layouts
        from simyard.twin.apps.layouts.trips import read_trips
        from simyard.twin.apps.layouts.variants import named_scenes
        from simyard.twin.apps.layouts.wording import summary_lines

        wanted = read_trips(trips) if trips else count or DEFAULT_COUNT
        named = named_scenes(settings.scene, scenes or [settings.scene.usd_path], variants)
        comparison = compare_layouts(settings, named, wanted, on_warning=warn, on_run=_narrate, workers=workers)
    show_report(comparison.results, comparison.report, summary_lines(comparison.results), as_json)


def _narrate(placed: "PlacedTrip", run: "TripRun") -> None:
    verdict = {True: "reached", False: "not reached", None: run.status}[run.success]
    tell(f"{placed.number:>3} {run.layout}: {placed.trip.goal_in_words}, {verdict}, {run.path_m:.1f} m")
