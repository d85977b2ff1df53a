"""simyard twin plan"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.server import OpensBrowser, Port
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
from simyard.errors import SimyardError, require_extra
from simyard.outputs import note_written, refuse_to_lose

if TYPE_CHECKING:
    from simyard.twin.config import TwinConfig

DEFAULT_OUTPUT = Path("plan.png")
OUTPUT_HELP = f"A .png, .svg or .pdf file. Default: {DEFAULT_OUTPUT}."
EDIT_HELP = "Open the plan in the browser, to pick a start and a goal and to name rooms and things."


def plan(
    context: typer.Context,
    named: SceneArgument = None,
    scene: SceneFile = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=OUTPUT_HELP)] = None,
    config: ConfigFile = None,
    labels: LabelsFile = None,
    up_axis: UpAxis = None,
    scale: Scale = None,
    edit: Annotated[bool, typer.Option("--edit", help=EDIT_HELP)] = False,
    port: Port = 0,
    browser: OpensBrowser = True,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Draw each storey of a scene, with its names, a scale and the area that can be walked."""
    with plain_errors(as_json):
        if edit and output:
            raise SimyardError("give --edit or --output, not both")
        settings = read_config(config, flags_of(context))
        require_extra("twin")
        if edit:
            _serve(settings, port, browser, as_json)
        else:
            _draw(settings, (output or DEFAULT_OUTPUT).expanduser().absolute(), force, as_json)


def _draw(config: "TwinConfig", path: Path, force: bool, as_json: bool) -> None:
    from simyard.scenes.load import load_scene
    from simyard.spatial.collision_world import CollisionWorld
    from simyard.twin.apps.plan.floor_plan import floor_plans
    from simyard.twin.apps.plan.sheet import check_destination, write_sheet

    check_destination(path)
    if not force:
        refuse_to_lose(path)
    space = CollisionWorld(load_scene(config.scene))
    for warning in space.scene.warnings:
        warn(warning)
    plans = floor_plans(space, config.agents)
    write_sheet(plans, Path(config.scene.usd_path).name, path)
    note_written(path)
    storeys = [
        {"name": plan.name, "elevation": plan.elevation, "walkable_m2": round(plan.walkable_m2, 1)} for plan in plans
    ]
    result = {"path": str(path), "storeys": storeys, "warnings": space.scene.warnings}
    show(result, [*(plan.summary for plan in plans), f"Plan: {path}"], as_json)


def _serve(config: "TwinConfig", port: int, browser: bool, as_json: bool) -> None:
    from simyard.twin.apps.plan.editor import PlanEditor
    from simyard.web import serving
    from simyard.web.guards import Guard
    from simyard.web.twin.plan import plan_app
    from simyard.web.viewer_api import REQUESTS_PER_SECOND

    with serving.listen("127.0.0.1", port) as listener:
        tell("Preparing the plan.")
        editor = PlanEditor(config.scene, config.agents)
        url = serving.address(listener)
        lines = [f"The plan is at {url}. Ctrl+C stops it.", f"Labels are saved to {editor.labels.path}"]
        show({"url": url, "labels": str(editor.labels.path)}, lines, as_json)
        if browser and not as_json:
            serving.open_browser(url)
        serving.serve(Guard(plan_app(editor), per_second=REQUESTS_PER_SECOND), listener)
