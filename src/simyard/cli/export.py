"""simyard export"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.viewer import Episodes, Force, MovedScene, RunFolder, destination
from simyard.cli.output import AsJson, plain_errors, show, warn
from simyard.cli.robot.options import Assets


def export(
    run: RunFolder,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: replay.html, in the run.")] = None,
    force: Force = False,
    episode: Episodes = None,
    scene: MovedScene = None,
    assets: Assets = None,
    as_json: AsJson = False,
) -> None:
    """Write a run as one HTML file that replays offline."""
    with plain_errors(as_json):
        from simyard.viewer.pages import open_view
        from simyard.web.export import DEFAULT_NAME
        from simyard.web.export import export as write
        from simyard.worlds import Locations

        view = open_view(run, Locations(scene, assets), episode or ())
        write(view, path := destination(output, run / DEFAULT_NAME, force))
    for warning in list(dict.fromkeys(view.warnings))[:20]:
        warn(warning)
    size = path.stat().st_size
    result = {"path": str(path), "bytes": size, "stand_in": view.run.stand_in}
    show(result, [f"{size / 1e6:.1f} MB: {path}"], as_json)
