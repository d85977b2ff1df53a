"""An episode's video: both cameras side by side, named for its outcome."""

import itertools
import re
import secrets
import shutil
import time
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.specs.observations import side_by_side
from simyard.runs import RecordError

MIN_FPS = 30  # the rate of LIBERO's usual videos, which are half as fast again as its 20 steps a second


class EpisodeVideo:
    """Writes a video under `folder`/<date>/ as the episode goes, and names it when that ends."""

    def __init__(self, folder: Path, simulator: Simulator, copy_to: Path | None = None) -> None:
        from simyard.runs.video import VideoWriter

        self._copy_to = copy_to
        partial = folder / time.strftime("%Y_%m_%d") / f"{secrets.token_hex(6)}.part"
        size = simulator.cameras.size
        self._video = VideoWriter(partial, 2 * size, size, max(MIN_FPS, simulator.spec.steps_per_second))

    def add(self, simulator: Simulator) -> None:
        self._video.add(side_by_side(simulator.cameras.pictures(), mirrored=simulator.spec.mirrors_pictures))

    def finish(self, number: int, success: bool, instruction: str) -> Path:
        self._video.close()
        task = re.sub(r"[^\w-]", "_", instruction.lower())[:50].encode()[:150].decode(errors="ignore")
        name = f"{time.strftime('%Y_%m_%d_%H_%M_%S')}--episode={number}--success={success}--task={task}.mp4"
        try:
            path = self._video.path.rename(_unused(self._video.path.with_name(name)))
            if self._copy_to:
                with in_place_when_whole(_unused(self._copy_to)) as partial:
                    shutil.copyfile(path, partial)
        except OSError as error:
            raise RecordError(f"cannot save the video as {error.filename}: {error.strerror}") from None
        return path


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in itertools.count(2))
    return next(candidate for candidate in itertools.chain([path], numbered) if not candidate.exists())
