"""simyard video"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.viewer import Episodes, Force, MovedScene, RunFolder, destination
from simyard.cli.output import AsJson, plain_errors, show, tell, warn
from simyard.cli.robot.options import Assets
from simyard.wording import counted

Side = Annotated[int | None, typer.Option(min=120, max=4096, help="In pixels. Give both --width and --height.")]


def video(
    run: RunFolder,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: video.mp4, in the run.")] = None,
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
    """Make an H.264 MP4 of any run. It needs no browser, display or ffmpeg."""
    with plain_errors(as_json):
        from simyard.viewer.pages import open_view
        from simyard.viewer.video import checked_size, write_video
        from simyard.worlds import Locations

        size, view = checked_size(width, height), open_view(run, Locations(scene, assets), episode or ())
        path = (run / "replay").absolute() if frames_only else destination(output, run / "video.mp4", force)
        if frames_only and path.exists() and not force:
            tell(f"{path} already holds frames; --force draws them again.")
            frames = sum(1 for _ in path.glob("*.png"))
        else:
            frames = write_video(view, path, size, fps, as_frames=frames_only)
    for warning in dict.fromkeys(view.warnings):
        warn(warning)
    result = {"path": str(path), "frames": frames, "stand_in": view.run.stand_in}
    show(result, [f"{counted(frames, 'frame')}: {path}"], as_json)
