"""A user's own tasks: BDDL files, each with sampled starts or with a file of initial states beside it."""

import functools
import hashlib
import pickle
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import platformdirs

from simyard.atomic import in_place_when_whole
from simyard.config.text_files import read_text
from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.bddl import problem as bddl
from simyard.robot.benchmarks.libero.bddl.check import check_problem
from simyard.robot.benchmarks.libero.bddl.syntax import BddlError
from simyard.robot.benchmarks.libero.tasks import LiberoTask, read_torch_array
from simyard.robot.events import FixturePoses

OWN_SUITE = "own"
STATES_SUFFIXES = (".npy", ".pruned_init", ".init")
MAX_BDDL_BYTES = 200_000

States = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class OwnTask(LiberoTask):
    """A user's task. It holds its files' content, so that a record can do without them."""

    text: str = field(repr=False)  # as `Problem.as_text` writes it
    states: States = field(repr=False)  # with none, starts are sampled
    fixtures: tuple[FixturePoses, ...] = field(default=(), repr=False, hash=False)  # for each demonstration's state

    @functools.cached_property
    def instruction(self) -> str:
        return bddl.parse(self.text).language

    @property
    def bddl_file(self) -> Path:
        """The text as a file in the cache, since LIBERO reads only files."""
        digest = hashlib.sha256(self.text.encode()).hexdigest()
        file = platformdirs.user_cache_path("simyard") / "tasks" / f"{digest}.bddl"
        # LIBERO reads in the locale's encoding, and only the instruction can be other than ASCII.
        content = self.text.encode("ascii", "replace")
        if not (file.is_file() and file.read_bytes() == content):
            with in_place_when_whole(file) as partial:
                partial.write_bytes(content)
        return file

    def init_states(self) -> np.ndarray:
        return np.array(self.states)


def bddl_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.iterdir() if file.suffix.lower() == ".bddl" and not file.name.startswith("."))
    if not files:
        raise SimyardError(f"{path} holds no .bddl file")
    return files


def states_file(bddl_file: Path) -> Path | None:
    return next((file for suffix in STATES_SUFFIXES if (file := bddl_file.with_suffix(suffix)).is_file()), None)


def read_own_tasks(path: str, assets: str | None) -> list[OwnTask]:
    return [_read(file, index, assets) for index, file in enumerate(bddl_files(Path(path).expanduser()))]


def _read(file: Path, index: int, assets: str | None) -> OwnTask:
    try:
        text, state_size = checked_bddl(read_text(file, MAX_BDDL_BYTES), assets)
    except BddlError as error:
        raise SimyardError(f"{file}, {error}") from None
    given = states_file(file)
    return OwnTask(OWN_SUITE, index, file.stem, text, _read_states(given, state_size) if given else ())


@functools.lru_cache(1000)
def checked_bddl(text: str, assets: str | None) -> tuple[str, int]:
    """Gives the text that LIBERO gets, and how many numbers a state has."""
    from simyard.robot.benchmarks.libero.assets import assets_folder
    from simyard.robot.benchmarks.libero.stock import import_libero

    problem = bddl.parse(text)
    libero = import_libero()
    libero._assets_path_cache = str(assets_folder(assets))
    return problem.as_text(), check_problem(problem, libero.envs.objects.get_object_dict())


def _read_states(file: Path, size: int) -> States:
    try:
        states = np.atleast_2d(np.load(file) if file.suffix == ".npy" else read_torch_array(file)).astype(float)
    except (OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile, pickle.UnpicklingError):
        raise SimyardError(f"{file} does not hold one numpy array of numbers") from None
    if states.shape[1:] != (size,) or not len(states):
        raise SimyardError(
            f"{file}: a state of this scene is {size} numbers (the time, qpos and qvel), "
            f"and the array has the shape {states.shape}"
        )
    if not np.isfinite(states).all():
        raise SimyardError(f"{file}: state {np.isfinite(states).all(axis=1).argmin()} holds NaN or infinity")
    return tuple(map(tuple, states.tolist()))
