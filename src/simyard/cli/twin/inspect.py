"""simyard twin inspect"""

from dataclasses import asdict

from simyard.cli.options.arguments import argument_or_flag
from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.twin.options import (
    ConfigFile,
    LabelsFile,
    Scale,
    SceneArgument,
    SceneFile,
    UpAxis,
    read_config,
)
from simyard.errors import require_extra

SHOWN_NAMES = 60


def inspect(
    named: SceneArgument = None,
    scene: SceneFile = None,
    config: ConfigFile = None,
    up_axis: UpAxis = None,
    scale: Scale = None,
    labels: LabelsFile = None,
    as_json: AsJson = False,
) -> None:
    """Describe a scene: its size, UV sets, names, rooms, storeys and what cannot be drawn."""
    with plain_errors(as_json):
        flags = {
            "usd_path": argument_or_flag(named, scene, "scene"),
            "up_axis": up_axis,
            "scale": scale,
            "labels": labels,
        }
        settings = read_config(config, {f"scene.{key}": value for key, value in flags.items()}).scene
        require_extra("twin")
        from simyard.twin.apps.inspection import inspect_scene

        report = inspect_scene(settings)
    spans = ", ".join(f"{axis} {low:.3f} to {high:.3f}" for axis, low, high in zip("xyz", *report.bounds, strict=True))
    rooms = [f"{room.name} ({room.area_m2:.1f} m2)" for room in report.rooms]
    storeys = [f"{storey.name} (at {storey.elevation:.2f} m)" for storey in report.storeys]
    lines = [
        f"scene      {settings.usd_path}",
        f"meshes     {report.meshes:,}",
        f"triangles  {report.triangles:,} ({report.distinct_triangles:,} distinct)",
        f"textures   {report.textures}",
        f"bounds     {spans} (metres, Z up)",
        f"UV sets    {_listed(report.uv_sets)}",
        f"names      {_listed(report.names)}",
        f"rooms      {_listed(rooms)}",
        f"storeys    {_listed(storeys)}",
        *(f"warning    {warning}" for warning in report.warnings),
    ]
    show(asdict(report), lines, as_json)


def _listed(names: list[str]) -> str:
    more = ", ... (--json lists all)" if len(names) > SHOWN_NAMES else ""
    return f"{', '.join(names[:SHOWN_NAMES]) or 'none'}{more}"
