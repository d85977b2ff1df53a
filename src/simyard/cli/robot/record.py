"""simyard robot record"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, tell
from simyard.cli.robot.options import flag
from simyard.cli.robot.report import announce, conclude, narrate
from simyard.cli.robot.run_options import RunOptions
from simyard.errors import SimyardError, require_extra
from simyard.robot.benchmarks.task import BenchmarkTask

if TYPE_CHECKING:
    from simyard.robot.config import RobotConfig
    from simyard.robot.dataset.assembly import WrittenDataset
    from simyard.robot.events import EndEvent, RobotOutcome
    from simyard.runs import RunSummary

    Recorded = tuple[RunSummary[RobotOutcome], WrittenDataset | None]


DatasetFolder = Annotated[Path | None, flag("DIR", "A new folder for a LeRobot data set.", "--dataset", "-o")]
AsPng = Annotated[bool, typer.Option("--png", help="Keep the data set's frames whole, and not as video.")]


@with_flag_groups
def record(
    options: RunOptions,
    dataset: DatasetFolder = None,
    png: AsPng = False,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes that play episodes.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Run a policy, and write its successful episodes as a LeRobot data set."""
    with plain_errors(as_json), prints_to_stderr():
        require_extra("robot")
        from simyard.robot.config import load_for_recording

        config = load_for_recording(options.config, options.overrides())
        announce(config)
        summary, written = run_and_write(config, dataset, workers, png)
    conclude(summary, config, written, as_json)


def run_and_write(config: "RobotConfig", folder: Path | None, workers: int, as_png: bool) -> "Recorded":
    """Runs the episodes and writes their data set: as they go if it can, or else afterwards."""
    from simyard.robot.dataset.recording import needs_a_whole_run

    if not needs_a_whole_run(config):
        return _write_while_running(config, folder, workers, as_png)
    if workers > 1:
        raise SimyardError("a planner, --video and --envs each need one process, so --workers must be 1")
    return _run_then_draw(config, folder, as_png)


def _write_while_running(config: "RobotConfig", folder: Path | None, workers: int, as_png: bool) -> "Recorded":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from simyard.robot.dataset import recording

    console = Console(stderr=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True) as progress:
        bar = progress.add_task("Recording", total=None)

        def advance(task: "BenchmarkTask", start: int, end: "EndEvent", total: int) -> None:
            progress.update(bar, advance=1, total=total)
            if end.outcome != "success" or not console.is_terminal:
                narrate(task, start, end)

        summary, written = recording.record(config, folder, workers=workers, as_png=as_png, on_episode=advance)
    if folder and not written:
        tell("The same command goes on from here.")
    return summary, written


def _run_then_draw(config: "RobotConfig", folder: Path | None, as_png: bool) -> "Recorded":
    from simyard.robot.dataset.assembly import require_free
    from simyard.robot.dataset.from_run import write_dataset
    from simyard.robot.runner import run
    from simyard.runs import open_run

    if folder:
        require_free(folder)
    summary = run(config, on_episode=narrate)
    if summary.status != "finished":
        return summary, None
    tell(f"Drawing the successful episodes of {summary.run_dir}")
    return summary, write_dataset(open_run(summary.run_dir), folder or summary.run_dir / "dataset", as_png=as_png)
