"""What a data set keeps so that its episodes can be played again."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import JsonValue

from simyard.robot.episode.playback import recorded_config
from simyard.robot.events import EVENTS, RecordedTask, StartEvent
from simyard.runs import Run
from simyard.runs.format import RecordModel

STARTS_FILE = "meta/simyard_starts.json"
# The settings that decide where things start and how they move. The rest may name a user's folders and servers.
_SCENE_SETTINGS = {"suite", "preset", "seed", "fresh_starts", "perturb", "faults", "action_space", "mock_environment"}


class Starts(RecordModel):
    """Each episode's start, in the order of the episodes, and the settings that made them."""

    version: Literal[1] = 1
    settings: dict[str, JsonValue]
    episodes: list[StartEvent]
    task_files: dict[str, RecordedTask]  # a user's own tasks, by their starts' `file`

    @classmethod
    def of(cls, run: Run, numbers: Iterable[int]) -> Self:
        """Gathers the starts of these episodes of a run."""
        starts = {event.episode: event for event in run.typed_events(EVENTS) if isinstance(event, StartEvent)}
        episodes = [starts[number] for number in numbers]
        files = dict.fromkeys(start.file for start in episodes if start.file)
        config = recorded_config(run, None)
        return cls(
            settings=config.model_dump(mode="json", include=_SCENE_SETTINGS),
            episodes=episodes,
            task_files={name: RecordedTask.model_validate_json(run.read(name)) for name in files},
        )
