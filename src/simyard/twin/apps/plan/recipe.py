"""Writes the config and the command for a run from a picked start to a picked goal."""

import shlex

from pydantic import Field

from simyard.config.settings import Settings
from simyard.config.yaml_writer import as_yaml
from simyard.runs.format import RecordModel
from simyard.scenes.config import SceneConfig
from simyard.twin.config import BodySettings, TargetRef

CONFIG_NAME = "picked.yaml"
BODY_KEYS = {"eye_height", "wall_clearance", "step_height", "movement"}
_SCENE_FLAGS = {"usd_path": "--usd", "labels": "--labels", "up_axis": "--up-axis", "scale": "--scale"}


class Picked(Settings):
    """What was picked on the plan.

    A start is a room's name or the place of the feet. A goal is a name, a prim path or a point.
    """

    start: TargetRef | None = None
    yaw: float = Field(0, ge=-360, le=360)
    goal: TargetRef | None = None


class PickedCommand(RecordModel):
    """The command that runs what was picked. It needs the config, saved as `config_name`, only if `needs_config`."""

    command: str
    config: str
    config_name: str = CONFIG_NAME
    needs_config: bool


def recipe(scene: SceneConfig, body: BodySettings, picked: Picked) -> PickedCommand:
    own = {"usd_path": scene.usd_path} | scene.model_dump(mode="json", exclude_defaults=True)
    agents = body.model_dump(include=BODY_KEYS, exclude_defaults=True)
    if body.movement == "walk":  # as a record has it, and as `auto` gives wherever there is a floor
        del agents["movement"]
    needs_config = bool(agents or own.keys() - _SCENE_FLAGS) or tuple in (type(picked.start), type(picked.goal))
    if isinstance(picked.start, tuple):
        agents |= dict(zip(("start_x", "start_y", "start_z", "start_yaw"), (*picked.start, picked.yaw), strict=True))
    elif picked.start:
        agents["start"] = picked.start
    goal = picked.model_dump(mode="json")["goal"]
    sections = {"scene": own, "agents": agents, "task": {"goal": {"reach": goal}} if goal else {}}
    config = as_yaml({name: keys for name, keys in sections.items() if keys})
    flags = {flag: own.get(key) for key, flag in _SCENE_FLAGS.items()} | {"--start": picked.start, "--goal": goal}
    words = ["-c", CONFIG_NAME] if needs_config else [str(word) for pair in flags.items() if pair[1] for word in pair]
    return PickedCommand(
        command=shlex.join(["simyard", "twin", "run", *words]), config=config, needs_config=needs_config
    )
