"""Writes a run's video as an MP4 or as numbered pictures, a frame at a time."""

import json
import math
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.outputs import note_written
from simyard.runs import RecordError
from simyard.runs.video import VideoWriter
from simyard.viewer.records import damage_explained, damage_of
from simyard.worlds.views import RunView, Size

FRAME_INDEX = "frames.json"
MIN_FPS, MAX_FPS = 0.01, 1000


def checked_size(width: int | None, height: int | None) -> Size | None:
    if (width is None) != (height is None):
        raise SimyardError("give both --width and --height, or neither")
    if (width or 0) % 2 or (height or 0) % 2:
        raise SimyardError("H.264 needs an even --width and --height")
    return (width, height) if width and height else None


def write_video(view: RunView, path: Path, size: Size | None, fps: float | None, *, as_frames: bool = False) -> int:
    """Returns the number of frames. The size and the pace are the world's own unless they are given."""
    if fps is not None and not (math.isfinite(fps) and MIN_FPS <= fps <= MAX_FPS):
        raise SimyardError(f"--fps must be from {MIN_FPS} to {MAX_FPS}")
    if damage := damage_of(view.run):
        raise RecordError(f"{view.run.path} is damaged: {damage}; `simyard view` shows what is left")
    if view.run.status == "incomplete":
        view.warnings.append("the run was killed or is still going, so the video stops before its end")
    with damage_explained(view.run.path), in_place_when_whole(path) as partial:
        video = view.video(size := size or view.video_size)
        fps = fps or min(video.fps, MAX_FPS)
        count = _save_frames(video.frames, fps, partial) if as_frames else _encode(video.frames, size, fps, partial)
        if not count:
            raise RecordError("the run ended before anything happened, so there is nothing to draw")
        if as_frames:
            shutil.rmtree(path, ignore_errors=True)
    if not as_frames:
        note_written(path)
    return count


def _encode(frames: Iterator[Image.Image], size: Size, fps: float, path: Path) -> int:
    count = 0
    with closing(VideoWriter(path, *size, fps)) as video:
        for frame in frames:
            video.add(np.asarray(frame))
            count += 1
    return count


def _save_frames(frames: Iterator[Image.Image], fps: float, folder: Path) -> int:
    names = []
    folder.mkdir()
    for number, frame in enumerate(frames):
        names.append(f"frame_{number:05d}.png")
        frame.save(folder / names[-1], compress_level=1)
    (folder / FRAME_INDEX).write_text(json.dumps({"fps": fps, "frames": names}))
    return len(names)
