"""Reads LIBERO's HDF5 files: a group for each demonstration, with its actions, its states and the scene's XML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree

import h5py
import numpy as np
from pydantic import BaseModel, ValidationError

from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.bddl import problem as bddl
from simyard.robot.benchmarks.libero.bddl.check import SURFACES
from simyard.robot.benchmarks.libero.own_tasks import OWN_SUITE, OwnTask, checked_bddl
from simyard.robot.dataset.replaying.demonstration import ArmPath, Demonstration, Source, Start, rows_of_numbers
from simyard.robot.dataset.replaying.libero_task import TaskChoice, task_of_file, text_of
from simyard.robot.events import FixturePoses
from simyard.robot.specs.action_spaces import JOINT_NAMES
from simyard.robot.specs.actions import METRES_PER_UNIT, RADIANS_PER_UNIT, STEPS_PER_SECOND
from simyard.wording import counted

SUFFIXES = (".hdf5", ".h5")
_FULL_STEP = [METRES_PER_UNIT] * 3 + [RADIANS_PER_UNIT] * 3


class _Controller(BaseModel):
    """The settings that decide what an action means, with LIBERO's values."""

    type: str = "OSC_POSE"
    control_delta: bool = True
    output_max: list[float] | float = _FULL_STEP


class _Environment(BaseModel):
    controller_configs: _Controller = _Controller()
    control_freq: float = STEPS_PER_SECOND


class _EnvArgs(BaseModel):
    env_kwargs: _Environment


@dataclass(frozen=True)
class _Episode:
    actions: np.ndarray
    arm_joints: np.ndarray
    first_action: int
    state: tuple[float, ...]  # before that action
    fixtures: FixturePoses


def read_libero_files(files: Sequence[Path], root: Path, choice: TaskChoice, assets: str | None) -> Source:
    """Reads each file as one task. Demonstrations are named by their file's path within `root`."""
    source = Source()
    for number, file in enumerate(files):
        try:
            with h5py.File(file, "r") as opened:
                data = opened.get("data")
                if not isinstance(data, h5py.Group):
                    raise SimyardError("it has no group `data`, so it is no file of LIBERO's demonstrations")
                _require_liberos_controller(data)
                name, text = task_of_file(file, data, choice)
                text, state_size = checked_bddl(text, assets)
                task = OwnTask(OWN_SUITE, number, name, text, ())
                _add_file(source, file.relative_to(root).as_posix(), data, task, state_size)
        except SimyardError as error:
            raise SimyardError(f"{file}: {error}") from None
        except OSError as error:
            raise SimyardError(f"{file} is not a whole HDF5 file: {error}") from None
    return source


def _add_file(source: Source, label: str, data: h5py.Group, task: OwnTask, state_size: int) -> None:
    problem = bddl.parse(task.text)
    fixtures = [str(name) for name in problem.fixtures if name != SURFACES[problem.name][0]]
    episodes: dict[str, _Episode] = {}
    for key in sorted(data, key=_in_natural_order):
        try:
            episodes[f"{label} {key}"] = _read_episode(data.get(key), state_size, fixtures)
        except SimyardError as error:
            source.skipped[f"{label} {key}"] = str(error)
    task = replace(
        task,
        states=tuple(episode.state for episode in episodes.values()),
        fixtures=tuple(episode.fixtures for episode in episodes.values()),
    )
    for number, (name, episode) in enumerate(episodes.items()):
        start = Start(task, number, first_action=episode.first_action)
        source.demonstrations.append(Demonstration(name, episode.actions, start, ArmPath(episode.arm_joints, "rad")))
    if unplaced := [poses for poses in task.fixtures if len(poses) < len(fixtures)]:
        lacking = ", ".join(name for name in fixtures if name not in unplaced[0])
        source.warnings.append(
            f"{label}: no `model_file` says where {lacking} stood in {counted(len(unplaced), 'demonstration')}, "
            "so each got a random place in its region, which may make them fail"
        )


def _read_episode(group: object, state_size: int, fixtures: list[str]) -> _Episode:
    if not isinstance(group, h5py.Group):
        raise SimyardError("it is not a group")
    actions = rows_of_numbers(group.get("actions", ()), "`actions`")
    states = rows_of_numbers(group.get("states", ()), "`states`")
    if states.shape[1] != state_size:
        raise SimyardError(
            f"a state of this task's scene is {state_size} numbers, and its states have {states.shape[1]}; "
            "if it is of another task, name that with --suite and --task"
        )
    # Files that were made again for OpenVLA waited after their first state, and left those steps out.
    has_waited = min(len(states), len(actions)) > 1 and (states[1, 0] - states[0, 0]) * STEPS_PER_SECOND > 1.5
    first = int(has_waited)
    arm_joints = states[:, 1 : 1 + len(JOINT_NAMES)].copy()
    poses = _fixture_poses(text_of(group, "model_file"), fixtures)
    return _Episode(actions, arm_joints, first, tuple(states[first].tolist()), poses)


def _fixture_poses(xml: str, fixtures: list[str]) -> FixturePoses:
    """Reads where the fixtures stand. They have no joints that place them, so a state does not say."""
    if not (xml and fixtures):
        return {}
    try:
        bodies = {body.get("name"): body for body in ElementTree.fromstring(xml).iterfind("worldbody/body")}
    except ElementTree.ParseError as error:
        raise SimyardError(f"its `model_file` is not XML: {error}") from None
    poses = {}
    for name in fixtures:
        if (body := bodies.get(f"{name}_main")) is not None:
            words = f"{body.get('pos', '0 0 0')} {body.get('quat', '1 0 0 0')}".split()
            if len(words) != 7:
                raise SimyardError(f"its `model_file` gives {name} no position and quaternion")
            poses[name] = tuple(rows_of_numbers([words], "fixtures' poses")[0].tolist())
    return poses


def _require_liberos_controller(data: h5py.Group) -> None:
    """Refuses actions that were meant for another controller. A file as it was collected has `env_info`."""
    try:
        if arguments := text_of(data, "env_args"):
            found = _EnvArgs.model_validate_json(arguments).env_kwargs
        else:
            found = _Environment.model_validate_json(text_of(data, "env_info") or "{}")
    except ValidationError as error:
        raise SimyardError(f"its environment's settings cannot be read: {error.errors()[0]['msg']}") from None
    if found.model_dump() != _Environment().model_dump():
        raise SimyardError(
            f"it was recorded with {found.controller_configs} at {found.control_freq:g} Hz; "
            f"only LIBERO's own controller can be played, which is {_Controller()} at {STEPS_PER_SECOND} Hz"
        )


def _in_natural_order(key: str) -> list[str]:
    """Sorts demo_2 before demo_10."""
    return [part.zfill(12) for part in re.split(r"(\d+)", key)]
