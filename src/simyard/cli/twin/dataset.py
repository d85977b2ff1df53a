"""simyard twin dataset"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show, tell
from simyard.errors import require_extra

MovedScene = Annotated[
    str | None, typer.Option("--scene", "--usd", metavar="PATH", help="Where the runs' scene is, if it has moved.")
]


def dataset(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Runs, or folders of them, such as eval's.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The new folder.")],
    only_successes: Annotated[bool, typer.Option("--only-successes", help="Only agents that succeeded.")] = False,
    depth: Annotated[bool, typer.Option("--depth", help="Also draw each view's depth.")] = False,
    masks: Annotated[bool, typer.Option("--masks", help="Also draw each view's object masks.")] = False,
    scene: MovedScene = None,
    as_json: AsJson = False,
) -> None:
    """Export runs as a training set: pictures, and a metadata.jsonl with a row for each decision."""
    with plain_errors(as_json):
        require_extra("twin")
        from simyard.twin.apps.dataset.export import export_dataset

        summary = export_dataset(
            runs,
            output,
            only_successes=only_successes,
            sensors=[name for name, is_wanted in (("depth", depth), ("masks", masks)) if is_wanted],
            scene_path=scene,
            on_run=lambda run, rows: tell(f"{rows:>5} from {run.path}"),
        )
    lines = [f"{rows:>5} by {author}" for author, rows in summary.decided_by.items()]
    lines.append(f"Rows: {summary.rows}. Runs: {summary.runs}, and {summary.runs_left_out} left out. Folder: {output}")
    show({"path": str(output.resolve())} | summary.model_dump(mode="json"), lines, as_json)
