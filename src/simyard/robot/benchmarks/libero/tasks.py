"""LIBERO's suites, tasks and initial states, read without importing LIBERO, which would load torch."""

import functools
import importlib.util
import pickle
import re
import runpy
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simyard.errors import require_extra
from simyard.robot.benchmarks.task import BenchmarkTask, find_among
from simyard.robot.specs.suites import SUITES, suite_named

_ARRAY_PARTS = ("numpy._core.multiarray._reconstruct", "numpy.ndarray", "numpy.dtype", "_codecs.encode")


@dataclass(frozen=True)
class LiberoTask(BenchmarkTask):
    """A LIBERO task: a scene and a goal."""

    @property
    def instruction(self) -> str:
        return words_of_name(self.name)

    @property
    def bddl_file(self) -> Path:
        return _libero_folder() / "bddl_files" / self.suite / f"{self.name}.bddl"

    def init_states(self) -> np.ndarray:
        """Reads one row for each episode: the time, every joint's position, every joint's velocity."""
        return read_torch_array(_libero_folder() / "init_files" / self.suite / f"{self.name}.pruned_init")


def words_of_name(name: str) -> str:
    """Gives the instruction that LIBERO makes of a task's name."""
    return re.sub(r"^[A-Z_]+SCENE\d+_", "", name).replace("_", " ")


def read_torch_array(file: Path) -> np.ndarray:
    with zipfile.ZipFile(file) as archive:
        (member,) = (name for name in archive.namelist() if name.endswith("data.pkl"))
        return np.asarray(_ArrayUnpickler(archive.open(member)).load())


def list_tasks(suite: str | None = None) -> list[LiberoTask]:
    """Lists the tasks of one suite, or of all five."""
    suites = list(SUITES) if suite is None else [suite_named(suite)]
    return [
        LiberoTask(suite_name, index, name)
        for suite_name in suites
        for index, name in enumerate(_task_names()[suite_name])
    ]


def find_task(suite: str, which: int | str) -> LiberoTask:
    """Finds a suite's task by its index, name or instruction."""
    return find_among(list_tasks(suite), which)


@functools.cache
def _libero_folder() -> Path:
    require_extra("robot")
    spec = importlib.util.find_spec("libero")
    assert spec and spec.submodule_search_locations
    return Path(next(iter(spec.submodule_search_locations))) / "libero"


@functools.cache
def _task_names() -> dict[str, list[str]]:
    return dict(runpy.run_path(str(_libero_folder() / "benchmark" / "libero_suite_task_map.py"))["libero_task_map"])


class _ArrayUnpickler(pickle.Unpickler):
    """Reads the one numpy array in a torch archive, and refuses any other object."""

    def find_class(self, module: str, name: str) -> Any:
        module = module.replace("numpy.core", "numpy._core")
        if f"{module}.{name}" not in _ARRAY_PARTS:
            raise pickle.UnpicklingError(f"a file of initial states holds a {module}.{name}, not an array")
        return super().find_class(module, name)
