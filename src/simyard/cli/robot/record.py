"""What simyard robot record adds to a run: its progress bar and its data set."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from simyard.cli.output import tell
from simyard.errors import SimyardError
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.robot.benchmarks.task import Task
    from simyard.robot.config import RobotConfig
    from simyard.robot.dataset.assembly import Written
    from simyard.robot.events import EndEvent, RobotOutcome
    from simyard.runs import RunSummary

    Recorded = tuple[RunSummary[RobotOutcome], Written | None]


def narrate(task: "Task", init_state: int, end: dict[str, Any]) -> None:
    ending = f"{end['outcome']} after {counted(end['step'], 'step')}"
    if end["message"]:
        ending += f": {end['message']}"
    elif end["out_of_range_share"]:  # a failure's message says it already
        ending += f", with {end['out_of_range_share']:.1%} of its actions out of range"
    tell(f"{task.suite} {task.index}, state {init_state}, {end['policy']}: {ending}")


def run_and_write(
    config: "RobotConfig", folder: Path | None, workers: int, as_png: bool
) -> tuple["RunSummary[RobotOutcome]", dict[str, object]]:
    """The second part is what --json says of the data set."""
    from simyard.robot.dataset.recording import needs_a_whole_run

    if needs_a_whole_run(config) and workers > 1:
        raise SimyardError("a planner, --video and --envs each need one process, so --workers must be 1")
    summary, written = (
        _run_then_draw(config, folder, as_png)
        if needs_a_whole_run(config)
        else _record(config, folder, workers, as_png)
    )
    if not written:
        return summary, {}
    return summary, {"dataset": str(written.folder), "dataset_episodes": written.episodes, "frames": written.frames}


def _record(config: "RobotConfig", folder: Path | None, workers: int, as_png: bool) -> "Recorded":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from simyard.robot.dataset.recording import record

    console = Console(stderr=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True) as progress:
        bar = progress.add_task("Recording", total=None)

        def advance(task: "Task", start: int, end: "EndEvent", total: int) -> None:
            progress.update(bar, advance=1, total=total)
            if end.outcome != "success" or not console.is_terminal:
                narrate(task, start, end.model_dump(mode="json"))

        summary, written = record(config, folder, workers=workers, as_png=as_png, on_episode=advance)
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
    if (summary := run(config, on_episode=narrate)).status != "finished":
        return summary, None
    tell(f"Drawing the successful episodes of {summary.run_dir}")
    return summary, write_dataset(open_run(summary.run_dir), folder or summary.run_dir / "dataset", as_png=as_png)
