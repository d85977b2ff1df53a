"""simyard twin inspect"""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show, tell
from simyard.cli.twin.options import (
    ConfigFile,
    LabelsFile,
    Scale,
    SceneArgument,
    SceneFile,
    UpAxis,
    read_config,
    scene_flags,
)
from simyard.errors import SimyardError, require_extra

if TYPE_CHECKING:
    from simyard.twin.apps.inspection import SceneReport

SHOWN_NAMES = 60
CATEGORY_HELP = "Correct the category of the things of a name, path or id, in the labels file. Repeatable."


def inspect(
    named: SceneArgument = None,
    scene: SceneFile = None,
    config: ConfigFile = None,
    up_axis: UpAxis = None,
    scale: Scale = None,
    labels: LabelsFile = None,
    category: Annotated[list[str] | None, typer.Option(metavar="NAME=CATEGORY", help=CATEGORY_HELP)] = None,
    as_json: AsJson = False,
) -> None:
    """Describe a scene: its size, rooms and storeys, each thing's category, and what cannot be drawn."""
    with plain_errors(as_json):
        flags = {"scene.up_axis": up_axis, "scene.scale": scale, "scene.labels": labels}
        settings = read_config(config, flags | scene_flags(named, scene)).scene
        require_extra("twin")
        from simyard.twin.apps.inspection import correct_and_inspect, inspect_scene
        from simyard.twin.apps.plan.label_edits import default_labels_path

        if category:
            if unpaired := [pair for pair in category if "=" not in pair]:
                raise SimyardError(f"--category: expected NAME=CATEGORY, and got {unpaired[0]}")
            file = Path(settings.labels) if settings.labels else default_labels_path(settings.usd_path)
            report = correct_and_inspect(settings, file, dict(pair.rpartition("=")[::2] for pair in category))
            tell(f"Saved. Other commands use it with --labels {file}")
        else:
            report = inspect_scene(settings)
    spans = ", ".join(f"{axis} {low:.3f} to {high:.3f}" for axis, low, high in zip("xyz", *report.bounds, strict=True))
    rooms, areas = (
        [f"{room.number + ' ' if room.number else ''}{room.name} ({room.area_m2:.1f} m2)" for room in own]
        for own in (report.rooms, report.areas)
    )
    storeys = [f"{storey.name} (at {storey.elevation:.2f} m)" for storey in report.storeys]
    lines = [
        f"scene      {', '.join([settings.usd_path, *settings.linked])}",
        f"meshes     {report.meshes:,}",
        f"triangles  {report.triangles:,} ({report.distinct_triangles:,} distinct)",
        f"textures   {report.textures}",
        f"bounds     {spans} (metres, Z up)",
        f"UV sets    {_listed(report.uv_sets)}",
        f"names      {_listed(report.names)}",
        f"rooms      {_listed(rooms)}",
        *([f"areas      {_listed(areas)}"] if areas else []),
        f"storeys    {_listed(storeys)}",
        *_thing_lines(report),
        *(f"warning    {warning}" for warning in report.warnings),
    ]
    show(asdict(report), lines, as_json)


def _thing_lines(report: "SceneReport") -> list[str]:
    """Lists the things by their category, where it came from and their name. Those with none come last."""
    from simyard.scenes.building.words import in_words

    rows: Counter[tuple[str, str, str]] = Counter()
    for thing in report.each_thing:
        rows[thing.category or "", thing.source or "", in_words(thing.name.replace("/", " ")) or thing.name] += (
            thing.copies
        )
    width = max((len(category) for category, _, _ in rows), default=0)
    known = [
        f"{count:>6,}  {category:<{width}}  by its {source:<9}  {name}"
        for (category, source, name), count in sorted(rows.items())
        if category
    ]
    unknown = [f"{name} ({count:,})" for (category, _, name), count in sorted(rows.items()) if not category]
    return [
        f"things     {_listed([f'{category} ({count:,})' for category, count in report.things.items()])}",
        *(f"     {line}" for line in known[: 3 * SHOWN_NAMES]),
        *(["           ... (--json lists all)"] if len(known) > 3 * SHOWN_NAMES else []),
        *([f"unknown    {_listed(unknown)}; say what each is with --category NAME=CATEGORY"] if unknown else []),
    ]


def _listed(names: list[str]) -> str:
    more = ", ... (--json lists all)" if len(names) > SHOWN_NAMES else ""
    return f"{', '.join(names[:SHOWN_NAMES]) or 'none'}{more}"
