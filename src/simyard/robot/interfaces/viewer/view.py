"""A robot run's resources: its episodes, and both cameras at any step."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import platformdirs
from PIL import Image, ImageDraw, ImageOps

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.robot.episode.playback import recorded_config
from simyard.robot.events import EndEvent, FaultEvent, InstructionEvent, RobotDetails, StartEvent
from simyard.robot.interfaces.viewer.episodes import EpisodeIndex, EpisodeRow, RecordedEpisode
from simyard.robot.interfaces.viewer.redrawing import Readings, redrawer
from simyard.robot.interfaces.viewer.video import frames
from simyard.robot.specs.action_spaces import ABSOLUTE_POSE, ACTION_SPACES, JOINT_POSITIONS
from simyard.runs import Run
from simyard.runs.format import RecordModel
from simyard.worlds.panel import NIGHT, label
from simyard.worlds.views import THUMBNAIL_SIZE, RunView, Size, Video, is_number
from simyard.worlds.world import Locations

EPISODES_EXPORTED = 10  # with pictures, which take most of an exported page's size
EXPORTED_EVERY = 2  # steps: ten pictures a second look smooth


class RobotSummary(RecordModel):
    """The run's episodes so far, and what stopped the reading of its record, if anything did."""

    episodes: list[EpisodeRow]
    damage: str | None


@dataclass(frozen=True)
class EpisodeTimeline:
    """An episode as the page plots it."""

    start: StartEvent
    end: EndEvent | None
    actions: list[list[float]]
    action_parts: dict[str, tuple[str, ...]]
    action_bounds: tuple[float, ...]
    predicates: list[str]
    notes: list[InstructionEvent | FaultEvent]
    steps_per_second: int


BROWSER_TYPES = (RobotSummary, EpisodeTimeline, Readings)


class RobotView(RunView):
    """Serves `episode/N`, `readings/N` and `picture/N/STEP`."""

    def __init__(self, run: Run, locations: Locations) -> None:
        super().__init__(run, locations)
        self._config = recorded_config(run, locations.assets)
        self._index = EpisodeIndex(run)
        self._space = ACTION_SPACES[self._config.action_space]
        self._steps_per_second = self._config.benchmark.steps_per_second

    def summary(self) -> RobotSummary:
        return RobotSummary(episodes=self._index.rows(), damage=self._index.damage)

    def resource(self, name: list[str]) -> object:
        kind, *numbers = name
        if numbers and all(map(is_number, numbers)):
            episode = self._index.episode(int(numbers[0]))
            match kind, len(numbers):
                case "episode", 1:
                    return self._timeline(episode)
                case "readings", 1:
                    return redrawer.readings(self._config, episode)
                case "picture", 2 if int(numbers[1]) <= len(episode.actions):
                    return self._picture(episode, int(numbers[1]))
        return super().resource(name)

    def exported_names(self) -> Iterator[str]:
        rows = self._index.rows()
        yield from (f"episode/{number}" for number in range(len(rows)))
        failures_first = sorted(range(len(rows)), key=lambda number: rows[number].outcome == "success")
        drawn = sorted(self.episodes or failures_first[:EPISODES_EXPORTED])
        if len(drawn) < len(rows):
            self.warnings.append(f"Only episodes {', '.join(map(str, drawn))} have pictures; --episode picks others.")
        for number in drawn:
            steps = len(self._index.episode(number).actions)
            yield from (f"picture/{number}/{step}" for step in sorted({*range(0, steps, EXPORTED_EVERY), steps}))
            yield f"readings/{number}"

    def thumbnail(self) -> Image.Image:
        """Gives a picture of the task if one was ever drawn, or else the hand's path: loading a scene takes seconds."""
        picture = Image.new("RGB", THUMBNAIL_SIZE, NIGHT)
        with suppress(SimyardError):
            episode = self._index.episode(0)
            if poster := _opened_or_dropped(self._poster(episode)):
                return poster
            if self._space is JOINT_POSITIONS or not episode.actions:
                return picture
            actions = np.array(episode.actions)
            path = -actions[:, 1:3] if self._space is ABSOLUTE_POSE else -np.cumsum(actions[:, 1:3], axis=0)
            middle = (path.min(axis=0) + path.max(axis=0)) / 2
            path = (path - middle) * 130 / max(np.ptp(path, axis=0).max(), 1e-9) + (160, 85)
            for step, action in enumerate(actions):
                colour = "#ffd257" if action[-1] > 0 else "#8fd0c0"
                ImageDraw.Draw(picture).line(path[step : step + 2].ravel().tolist(), colour, 4)
            label(picture, "the hand's commanded path", 160, 192, 14)
        return picture

    def video(self, size: Size) -> Video:
        episodes = map(self._index.episode, self.episodes or range(len(self._index.rows())))
        policy = self.run.typed_details(RobotDetails).policy
        return Video(self._steps_per_second, frames(episodes, self._picture, policy, self._space, size))

    def _timeline(self, episode: RecordedEpisode) -> EpisodeTimeline:
        return EpisodeTimeline(
            start=episode.start,
            end=episode.end,
            actions=np.round(episode.actions, 3).tolist(),
            action_parts=self._space.parts,
            action_bounds=self._space.bounds,
            predicates=episode.predicates,
            notes=episode.notes,
            steps_per_second=self._steps_per_second,
        )

    def _picture(self, episode: RecordedEpisode, step: int) -> Image.Image:
        picture = redrawer.picture(self._config, episode, step)
        with suppress(OSError, SimyardError):
            if not step and not (poster := self._poster(episode)).exists():
                with in_place_when_whole(poster) as partial:
                    ImageOps.fit(picture.crop((0, 0, 256, 256)), THUMBNAIL_SIZE, centering=(0.5, 0.7)).save(partial)
        return picture

    def _poster(self, episode: RecordedEpisode) -> Path:
        scene = f"{episode.task}{episode.start.file_sha256}{self._config.mock_environment}{self._config.perturb}"
        name = hashlib.sha256(scene.encode()).hexdigest()[:20]
        return platformdirs.user_cache_path("simyard") / "posters" / f"{name}.jpg"


def _opened_or_dropped(poster: Path) -> Image.Image | None:
    """Opens a cached poster. A damaged one leaves the cache, so that it is drawn again."""
    with suppress(OSError), Image.open(poster) as picture:
        return picture.convert("RGB")
    with suppress(OSError):
        poster.unlink()
    return None
