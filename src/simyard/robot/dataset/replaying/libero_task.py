"""Finds the task of one of LIBERO's HDF5 files."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import h5py

from simyard.config.text_files import read_text
from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.own_tasks import MAX_BDDL_BYTES
from simyard.robot.benchmarks.libero.tasks import LiberoTask, find_task, list_tasks
from simyard.robot.specs.suites import names_files


@dataclass(frozen=True)
class TaskChoice:
    """What the user says of the task, as `robot run` takes it."""

    suite: str | None = None
    task: str | None = None


def task_of_file(file: Path, data: h5py.Group, choice: TaskChoice) -> tuple[str, str]:
    """Gives the task's name and its BDDL: the user's choice, else the file's own copy, else LIBERO's of that name."""
    if choice.task and names_files(choice.task):
        own = Path(choice.task).expanduser()
        return own.stem, read_text(own, MAX_BDDL_BYTES)
    if choice.suite and choice.task:
        return _name_and_text(find_task(choice.suite, choice.task))
    stated = PureWindowsPath(text_of(data, "bddl_file_name"))  # which reads both kinds of separator
    name = stated.stem or file.stem.removesuffix("_demo")
    content = text_of(data, "bddl_file_content")
    if "(define" in content:  # LIBERO's collecting script stores the file object's repr here
        return name, content
    named = next((task for task in list_tasks(choice.suite) if task.name == name), None)
    if not named:
        raise SimyardError(
            f"it holds no BDDL, and {choice.suite or 'LIBERO'} has no task named {name[:200]!r}; "
            "name its task with --suite and --task, or give its BDDL file as --task"
        )
    return _name_and_text(named)


def text_of(group: h5py.Group, attribute: str) -> str:
    """Reads an attribute as text. It is empty if the group has none of that name."""
    value = group.attrs.get(attribute, "")
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _name_and_text(task: LiberoTask) -> tuple[str, str]:
    return task.name, read_text(task.bddl_file, MAX_BDDL_BYTES)
