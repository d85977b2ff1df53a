"""simyard robot replay"""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import parse_assignments
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, tell, warn
from simyard.cli.robot.options import Assets, flag
from simyard.errors import require_extra
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.robot.dataset.replaying.result import Played, ReplayResult

_STARTS = {
    "stored": "from the starts that they store",
    "matched": "from the starts of the originals that make the same moves",
    "assumed": "from standard starts, which are assumed to be theirs",
}
_STARTS_FROM = "For a data set with no starts: the HDF5 files, run or data set that it was made from."
_STANDARD_STARTS = "For a data set with no starts: take each task's episodes to begin at initial states 0, 1, 2..."


def replay(
    path: Annotated[Path, typer.Argument(help="LIBERO's HDF5 file, a folder of them, or a LeRobot data set.")],
    starts_from: Annotated[Path | None, flag("PATH", _STARTS_FROM)] = None,
    standard_starts: Annotated[bool, typer.Option("--standard-starts", help=_STANDARD_STARTS)] = False,
    episodes: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N of each task.")] = None,
    suite: Annotated[str | None, flag("NAME", "The suite, where the files do not tell it.")] = None,
    task: Annotated[str | None, flag("TASK", "The task, likewise: a name, an index or a BDDL file.")] = None,
    preset: Annotated[str | None, flag("NAME", "With --standard-starts: whose starts. Default: openpi.")] = None,
    action_space: Annotated[str | None, flag("NAME", "With --standard-starts. Default: delta_pose.")] = None,
    convention: Annotated[list[str] | None, flag("NAME=VALUE", "Such as gripper=zero_closes.")] = None,
    assets: Assets = None,
    output_dir: Annotated[str | None, flag("DIR", "Where the run's new folder is made.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play demonstrations in the simulator, and report which still succeed."""
    with plain_errors(as_json), prints_to_stderr():
        require_extra("robot")
        from simyard.robot.dataset.replaying import player
        from simyard.robot.dataset.replaying.sources import ReplayOptions

        options = ReplayOptions(
            starts_from=starts_from,
            standard_starts=standard_starts,
            suite=suite,
            task=task,
            preset=preset,
            action_space=action_space,
            episodes=episodes,
            conventions=parse_assignments(convention, "--convention"),
            assets=assets,
            output_dir=output_dir,
        )
        result = player.replay(path, options, _narrate)
    for warning in result.warnings:
        warn(warning)
    show({"ok": True} | result.model_dump(mode="json"), _lines(result), as_json)


def _narrate(played: "Played") -> None:
    ending = f"{played.outcome} after {played.steps} of {counted(played.recorded_steps, 'step')}"
    if played.drift is not None:
        ending += f"; greatest distance from its recorded path: {played.drift:.3f} {played.drift_unit}"
    tell(f"{played.name}: {ending}")


def _lines(result: "ReplayResult") -> list[str]:
    by_task = defaultdict(list)
    for played in result.demonstrations:
        by_task[played.task].append(played)
    lines = []
    for task, rows in by_task.items():
        failed = [played for played in rows if played.outcome != "success"]
        lines.append(f"{task}: {len(rows) - len(failed)} of {len(rows)}")
        lines += [f"  {played.name} (--episode {played.episode} in the record): {played.message}" for played in failed]
    by_reason = defaultdict(list)
    for name, reason in result.skipped.items():
        by_reason[reason].append(name)
    for reason, (first, *others) in by_reason.items():
        lines.append(f"Not played: {first}{f' and {len(others)} more' if others else ''}: {reason}")
    played_in_all = counted(result.episodes, "demonstration")
    lines.append(f"Still succeeding: {result.successes} of {played_in_all}, {_STARTS[result.starts]}")
    return [*lines, f"Record: {result.run_dir}"]
