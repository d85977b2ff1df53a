"""simyard twin inspect"""

from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.twin_options import ConfigFile, read_config
from simyard.errors import require_extra

SHOWN_NAMES = 60


def inspect(
    scene: Annotated[str | None, typer.Argument(help="A scene file. Default: the config's, or the flat.")] = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """Describe a scene: its size, UV sets, names and what cannot be drawn."""
    with plain_errors(as_json):
        settings = read_config(config, {"scene.usd_path": scene}).scene
        require_extra("twin")
        from simyard.twin.names import in_words, prims_under_each_path
        from simyard.twin.scene.load import load_scene

        loaded = load_scene(settings)
    bounds = loaded.bounds + 0.0
    names = sorted({in_words(path) for path in prims_under_each_path(loaded)})
    result = {
        "meshes": len(loaded.transforms),
        "triangles": loaded.triangle_count,
        "distinct_triangles": sum(len(mesh.triangles) for mesh in loaded.meshes),
        "textures": len(loaded.textures),
        "bounds": bounds.tolist(),
        "uv_sets": loaded.uv_sets,
        "names": names,
        "warnings": loaded.warnings,
    }
    spans = ", ".join(f"{axis} {low:.3f} to {high:.3f}" for axis, low, high in zip("xyz", *bounds, strict=True))
    lines = [
        f"scene      {settings.usd_path}",
        f"meshes     {result['meshes']:,}",
        f"triangles  {result['triangles']:,} ({result['distinct_triangles']:,} distinct)",
        f"textures   {result['textures']}",
        f"bounds     {spans} (metres, Z up)",
        f"UV sets    {', '.join(loaded.uv_sets) or 'none'}",
        f"names      {', '.join(names[:SHOWN_NAMES])}{', ... (--json lists all)' if len(names) > SHOWN_NAMES else ''}",
        *(f"warning    {warning}" for warning in loaded.warnings),
    ]
    show(result, lines, as_json)
