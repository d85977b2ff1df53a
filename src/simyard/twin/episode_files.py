"""Turns the episodes of a Habitat file into a config's keys: the scene, the start and the goal."""

import copy
import functools
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import Field

from simyard.config.layers import set_key
from simyard.config.settings import Settings, check
from simyard.errors import SimyardError, require_extra

if TYPE_CHECKING:
    from simyard.scenes.formats.habitat.episodes import Episode, ObjectGoal

MAX_EPISODES = 10_000  # in one entry of an evaluation
KEYS = ("episodes_file", "scenes_dir", "episode")


class _Choice(Settings):
    """The keys of `task` that choose episodes."""

    episodes_file: str
    scenes_dir: str | None = None
    episode: int | None = Field(None, ge=0, le=10**9)
    episodes_per_scene: int | None = Field(None, ge=1)


def with_episode(data: dict[str, Any], keys: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Returns a config's data with the one episode that `keys` choose. Paths are relative to `folder`."""
    choice = check(_Choice, keys, "task")
    (settings,) = _settings(data, choice.model_copy(update={"episode": choice.episode or 0}), folder).values()
    return settings


def episode_tasks(settings: dict[str, Any], folder: Path) -> dict[str, dict[str, Any]]:
    """Gives the settings of each task of an evaluation's entry, by name. Empty if it names no episodes file."""
    task = settings.get("task")
    if not (isinstance(task, dict) and task.get("episodes_file")):
        return {}
    choice = check(_Choice, {key: task[key] for key in task.keys() & _Choice.model_fields}, "settings.task")
    rest = {key: value for key, value in task.items() if key not in _Choice.model_fields}
    return _settings(settings | {"task": rest}, choice, folder)


def _settings(data: dict[str, Any], choice: _Choice, folder: Path) -> dict[str, dict[str, Any]]:
    require_extra("twin")
    from simyard.scenes.formats.habitat.episodes import find_scene, up_axis_of

    if isinstance(data.get("agents"), dict) and data["agents"].get("team"):
        raise SimyardError("task.episodes_file is for one agent; remove agents.team")
    file = folder / Path(choice.episodes_file).expanduser()
    scenes_dir = folder / Path(choice.scenes_dir).expanduser() if choice.scenes_dir else None
    own_scene = data["scene"] if isinstance(data.get("scene"), dict) else {}
    goal_keys = functools.cache(_goal_keys)
    tasks = {}
    for number, episode in _chosen(file, choice):
        scene = folder / own_scene["usd_path"] if isinstance(own_scene.get("usd_path"), str) else None
        own_goal = data["task"].get("goal") if isinstance(data.get("task"), dict) else None
        x, y, z = episode.start
        changes: dict[str, object] = {
            "task.goal": {"needs_done": True}
            | (own_goal if isinstance(own_goal, dict) else {})
            | goal_keys(episode.goal),
            "task.episodes_file": file.name,  # with no folder, so that moving a data set runs no trial again
            "task.episode": number,
            "agents.start": None,
            "agents.start_x": x,
            "agents.start_y": y,
            "agents.start_z": z,
            "agents.start_yaw": episode.yaw_deg,
        }
        if scene is None:
            scene = find_scene(episode, file, scenes_dir)
            changes["scene.usd_path"] = str(scene)
        if scene.is_file() and not own_scene.get("up_axis"):
            changes["scene.up_axis"] = up_axis_of(scene)
        settings = copy.deepcopy(data)
        for key, value in changes.items():
            set_key(settings, key, value)
        tasks[f"{number} {episode.goal.category}"] = settings
    return tasks


def _chosen(file: Path, choice: _Choice) -> "list[tuple[int, Episode]]":
    from simyard.scenes.formats.habitat.episodes import read_episodes

    counts: Counter[str] = Counter()
    chosen = []
    for number, episode in enumerate(read_episodes(file)):
        counts[episode.scene_id] += 1
        if number == choice.episode:
            return [(number, episode)]
        if choice.episode is None and counts[episode.scene_id] <= (choice.episodes_per_scene or counts.total()):
            chosen.append((number, episode))
        if len(chosen) > MAX_EPISODES:
            raise SimyardError(f"{file}: more than the limit of {MAX_EPISODES:,} episodes; set task.episodes_per_scene")
    if not counts:
        raise SimyardError(f"{file}: it has no episodes, and no content folder with any")
    if not chosen:
        raise SimyardError(f"{file}: there is no episode {choice.episode}; its own are 0 to {counts.total() - 1}")
    return chosen


def _goal_keys(goal: "ObjectGoal") -> dict[str, object]:
    viewpoints = dict.fromkeys(f"{x:.3f} {y:.3f} {z:.2f}" for x, y, z in goal.viewpoints)
    positions = [[round(metres, 3) for metres in position] for position in goal.positions]
    return {"reach": goal.category, "viewpoints": ", ".join(viewpoints), "positions": positions}
