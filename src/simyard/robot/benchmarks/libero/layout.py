"""What a privileged policy may know of a scene: its shapes, names and poses, and nothing of the task's goal."""

import re
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np

from simyard.robot.benchmarks.libero.own_tasks import OWN_SUITE
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.specs.suites import SUITES

_SECTION_START = r"\(\s*:(?=(?:language|regions|fixtures|objects|obj_of_interest|init|goal)\b)"
_TASK_SECTIONS = ("language", "obj_of_interest", "init", "goal")


@dataclass(frozen=True)
class SceneItem:
    """A loose object, or a fixture such as a cabinet."""

    name: str  # akita_black_bowl_1
    kind: str  # akita_black_bowl
    root_body: str
    movable: bool
    # The joint positions that LIBERO counts as `open`, `close`, `turnon` and `turnoff`, for this kind of thing.
    joint_ranges: dict[str, tuple[float, float]]


@dataclass(frozen=True)
class SceneLayout:
    """What stays the same in every episode of a scene."""

    # The suite, and its first task with these shapes. It lets a policy server load them.
    scene_id: tuple[str, int]
    mjcf: str
    items: tuple[SceneItem, ...]
    table_origin: tuple[float, float, float]

    @classmethod
    def of(cls, env: Any, task: LiberoTask) -> "SceneLayout":
        things = env.objects_dict | env.fixtures_dict
        declared = (*env.parsed_problem["objects"].items(), *env.parsed_problem["fixtures"].items())
        kinds = {name: kind for kind, names in declared for name in names}
        items = (_item(thing, kinds[name], name in env.objects_dict) for name, thing in things.items())
        return cls(_scene_id(task), env.model.get_xml(), tuple(items), tuple(env.workspace_offset))


@dataclass(frozen=True)
class SceneState:
    """Where everything is at one step. It holds copies, so that a policy cannot move anything through them."""

    layout: SceneLayout
    qpos: np.ndarray
    fixture_poses: np.ndarray  # for each fixed item, its position and quaternion
    commanded_width: float  # between the fingers

    @classmethod
    def of(cls, layout: SceneLayout, model: mujoco.MjModel, data: mujoco.MjData) -> "SceneState":
        fixed = [model.body(item.root_body).id for item in layout.items if not item.movable]
        poses = np.hstack([model.body_pos[fixed], model.body_quat[fixed]])
        return cls(layout, data.qpos.copy(), poses, float(data.ctrl[-2] - data.ctrl[-1]))


def _scene_id(task: LiberoTask) -> tuple[str, int]:
    if task.suite not in SUITES:
        return OWN_SUITE, task.index
    shapes = _shapes(task)
    return task.suite, next(other.index for other in list_tasks(task.suite) if _shapes(other) == shapes)


def _shapes(task: LiberoTask) -> list[str]:
    """Lists the words of a task's BDDL file, less the sections that say what is to be done and where things start."""
    sections = re.split(_SECTION_START, task.bddl_file.read_text())
    return [word for section in sections if not section.startswith(_TASK_SECTIONS) for word in section.split()]


def _item(thing: Any, kind: str, movable: bool) -> SceneItem:
    ranges = thing.object_properties.get("articulation", {})
    named = {key.split("_")[1]: (min(limits), max(limits)) for key, limits in ranges.items() if limits}
    return SceneItem(thing.name, kind, thing.root_body, movable, named)
