"""simyard twin audit"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.assignments import parse_assignments
from simyard.cli.options.viewer import Force
from simyard.cli.output import AsJson, plain_errors, show, tell, warn
from simyard.cli.twin.options import (
    ConfigFile,
    LabelsFile,
    Scale,
    SceneArgument,
    SceneFile,
    UpAxis,
    flags_of,
    read_config,
)
from simyard.errors import require_extra

SET_HELP = "A threshold of the config's audit section, such as max_exit_distance_m=30. Repeatable."


def audit(
    context: typer.Context,
    named: SceneArgument = None,
    scene: SceneFile = None,
    folder: Annotated[Path, typer.Option("--output-dir", metavar="DIR", help="Where the files go.")] = Path("audit"),
    thresholds: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help=SET_HELP)] = None,
    config: ConfigFile = None,
    labels: LabelsFile = None,
    up_axis: UpAxis = None,
    scale: Scale = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Measure each room's walk to an exit, step-free ways, doors' clear widths and exit signs. It certifies nothing."""
    with plain_errors(as_json):
        changes = {f"audit.{key}": value for key, value in parse_assignments(thresholds, "--set").items()}
        settings = read_config(config, flags_of(context) | changes)
        require_extra("twin")
        require_extra("ifc")
        from simyard.twin.apps.audit.report import run_audit

        tell("Measuring the building. The first audit also compiles its kernels, which takes up to a minute.")
        written = run_audit(settings, folder.expanduser().absolute(), force=force)
    results = written.results
    for warning in results.warnings:
        warn(warning)
    kinds = Counter(finding.kind for finding in results.findings)
    walks = [(room.exit_distance_m, room.label) for room in results.rooms if room.exit_distance_m is not None]
    lines = [
        f"rooms     {len(results.rooms)}, of which {sum(room.step_free for room in results.rooms)} step-free",
        f"doors     {len(results.doors)}, of which {sum(door.is_exit for door in results.doors)} lead out",
        *(["farthest  {:.1f} m from an exit, in {}".format(*max(walks))] if walks else []),
        f"findings  {', '.join(f'{kind} ({count})' for kind, count in kinds.items()) or 'none'}",
        results.notice,
        f"Report: {written.report}",
    ]
    paths = {"report": str(written.report), "csv": str(written.csv), "bcf": str(written.bcf)}
    show(paths | results.model_dump(mode="json"), lines, as_json)
