"""simyard robot tasks"""

from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show


def tasks(
    suite: Annotated[str | None, typer.Option(metavar="NAME", help="Only this suite.")] = None, as_json: AsJson = False
) -> None:
    """List LIBERO's tasks, or those of one suite."""
    with plain_errors(as_json):
        from simyard.robot.benchmarks.libero.tasks import list_tasks
        from simyard.robot.episode.loading import BENCHMARKS
        from simyard.robot.specs.benchmarks import spec_of

        found = list_tasks() if suite is None else BENCHMARKS[spec_of(suite)].list_tasks(suite)
        rows = [{key: getattr(task, key) for key in ("suite", "index", "name", "instruction")} for task in found]
    show({"tasks": rows}, [f"{row['suite']:<15} {row['index']:>2}  {row['instruction']}" for row in rows], as_json)
