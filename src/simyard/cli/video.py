"""simyard video"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.options.viewer import Episodes, Force, MovedScene, destination
from simyard.cli.output import AsJson, plain_errors, show, tell, warn
from simyard.cli.robot.options import Assets, flag
from simyard.errors import SimyardError
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.viewer.failures import FailureVideo
    from simyard.worlds import Locations
    from simyard.worlds.views import Size

Side = Annotated[int | None, typer.Option(min=120, max=4096, help="In pixels. Give both --width and --height.")]
_OUTPUT = "Default: video.mp4, in the run. With --failures it is a folder: failures/, in the evaluation's."

Shown = tuple[dict[str, object], list[str]]


@dataclass(frozen=True)
class FailureOptions:
    """The flags that pick an evaluation's failures."""

    failures: Annotated[bool, typer.Option("--failures", help="Make a video of each failed trial.")] = False
    agent: Annotated[list[str] | None, flag("NAME", "Only this agent's failures. Repeatable.")] = None
    suite: Annotated[list[str] | None, flag("NAME", "Only those in this suite. Repeatable.")] = None
    cause: Annotated[list[str] | None, flag("CODE", "Only those with this cause_code. Repeatable.")] = None
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N of them.")] = None


@with_flag_groups
def video(
    run: Annotated[Path, typer.Argument(help="A run's folder, or with --failures an evaluation's.")],
    picked: FailureOptions,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=_OUTPUT)] = None,
    fps: Annotated[float | None, typer.Option(help="Frames a second. Default: the world's own pace.")] = None,
    width: Side = None,
    height: Side = None,
    frames_only: Annotated[bool, typer.Option("--frames-only", help="Write PNG files to replay/, in the run.")] = False,
    force: Force = False,
    episode: Episodes = None,
    scene: MovedScene = None,
    assets: Assets = None,
    as_json: AsJson = False,
) -> None:
    """Make an H.264 MP4 of any run, or of each failure of an evaluation. It needs no browser, display or ffmpeg."""
    with plain_errors(as_json):
        from simyard.viewer.reports import RESULTS
        from simyard.viewer.video import checked_size
        from simyard.worlds import Locations

        size = checked_size(width, height)
        locations = Locations(scene, assets)
        if picked.failures:
            if frames_only or episode:
                raise SimyardError("--frames-only and --episode are for one run; leave them out with --failures")
            result, lines = _of_failures(run, picked, output, locations, size, fps, force)
        elif (run / RESULTS).is_file():
            raise SimyardError(f"{run} is an evaluation; add --failures, or name one of the runs in its records/")
        elif picked.agent or picked.suite or picked.cause or picked.limit:
            raise SimyardError("--agent, --suite, --cause and --limit pick an evaluation's failures; add --failures")
        else:
            result, lines = _of_run(run, episode or [], output, locations, size, fps, force, frames_only)
    show(result, lines, as_json)


def _of_run(
    run: Path,
    episodes: list[int],
    output: Path | None,
    locations: "Locations",
    size: "Size | None",
    fps: float | None,
    force: bool,
    frames_only: bool,
) -> Shown:
    from simyard.viewer.pages import open_view
    from simyard.viewer.video import write_video

    view = open_view(run, locations, episodes)
    path = (run / "replay").absolute() if frames_only else destination(output, run / "video.mp4", force)
    if frames_only and path.exists() and not force:
        tell(f"{path} already holds frames; --force draws them again.")
        frames = sum(1 for _ in path.glob("*.png"))
    else:
        frames = write_video(view, path, size, fps, as_frames=frames_only)
    for warning in dict.fromkeys(view.warnings):
        warn(warning)
    return {"path": str(path), "frames": frames, "stand_in": view.run.stand_in}, [f"{counted(frames, 'frame')}: {path}"]


def _of_failures(
    evaluation: Path,
    picked: FailureOptions,
    output: Path | None,
    locations: "Locations",
    size: "Size | None",
    fps: float | None,
    force: bool,
) -> Shown:
    from simyard.viewer.failures import failures_of, write_failure_videos

    failures = failures_of(evaluation, agents=picked.agent or (), suites=picked.suite or (), causes=picked.cause or ())
    folder = (output or evaluation / "failures").expanduser().absolute()
    if folder.is_file() or folder.suffix.lower() == ".mp4":
        raise SimyardError(f"--failures writes a file for each trial, so name a folder, and not {folder}")
    chosen = failures[: picked.limit]
    videos: list[FailureVideo] = []
    for made in write_failure_videos(evaluation, chosen, folder, locations=locations, size=size, fps=fps, force=force):
        videos.append(made)
        tell(f"{len(videos)} of {len(chosen)}: {made.trial.name}: {made.trial.cause}")
        for warning in dict.fromkeys(made.warnings):
            warn(warning if made.path else f"it has no video: {warning}")
    rows = [
        made.trial.model_dump(exclude={"status"}) | {"path": made.path and str(made.path), "warnings": made.warnings}
        for made in videos
    ]
    count = sum(made.path is not None for made in videos)
    line = f"{counted(count, 'video')} of {counted(len(failures), 'failure')}: {folder}"
    return {"path": str(folder), "failures": len(failures), "videos": rows}, [line if failures else "No trial failed."]
