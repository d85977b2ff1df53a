"""Opens whatever holds demonstrations, and works out where each starts and under which settings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from simyard.config.layers import given
from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.tasks import list_tasks
from simyard.robot.benchmarks.task import BenchmarkTask, tasks_called
from simyard.robot.config import RobotConfig, load_config
from simyard.robot.dataset.replaying import finding_starts
from simyard.robot.dataset.replaying.demonstration import Source
from simyard.robot.dataset.replaying.lerobot_sets import INFO_FILE, read_lerobot_set
from simyard.robot.dataset.replaying.libero_files import SUFFIXES, read_libero_files
from simyard.robot.dataset.replaying.libero_task import TaskChoice
from simyard.robot.dataset.replaying.runs import read_run
from simyard.robot.episode.loading import benchmark_of
from simyard.robot.specs.action_spaces import ACTION_SPACES
from simyard.robot.specs.suites import names_files
from simyard.runs.format import MANIFEST


@dataclass(frozen=True)
class ReplayOptions:
    """The flags of `simyard robot replay`."""

    starts_from: Path | None = None
    standard_starts: bool = False
    suite: str | None = None
    task: str | None = None
    preset: str | None = None
    action_space: str | None = None
    episodes: int | None = None  # the most for each task
    conventions: Mapping[str, object] = field(default_factory=dict)
    assets: str | None = None
    output_dir: str | None = None


def playable(path: Path, options: ReplayOptions) -> tuple[Source, RobotConfig]:
    """Gives the demonstrations that have a start and fit the robot, and the config to play them under."""
    if options.starts_from and options.standard_starts:
        raise SimyardError("give --starts-from or --standard-starts, and not both")
    if options.task and not (options.suite or names_files(options.task)):
        raise SimyardError("--task needs --suite, unless it is a BDDL file")
    # Only these two come from the environment's variables, since the demonstrations decide the rest.
    folders = load_config(None, {"assets": options.assets, "output_dir": options.output_dir})
    options = replace(options, assets=folders.assets, output_dir=folders.output_dir)
    source, config = _with_starts(path, options)
    _keep_those_that_fit(source, config, options.episodes)
    if not source.demonstrations:
        reason = next((f"{name}: {why}" for name, why in source.skipped.items()), "it holds none")
        raise SimyardError(f"no demonstration of {path} can be played; {reason}")
    source.warnings += _doubts(source, config)
    return source, config


def _with_starts(path: Path, options: ReplayOptions) -> tuple[Source, RobotConfig]:
    source = _read(path, options)
    if source.starts:
        if options.starts_from or options.standard_starts:
            raise SimyardError(f"{path} stores its own starts; leave out --starts-from and --standard-starts")
        return source, _config_of_stored(path, source, options)
    if options.starts_from:
        originals = _read(options.starts_from, options)
        if not originals.starts:
            raise SimyardError(f"{options.starts_from} stores no starts either")
        config = _config_of_stored(options.starts_from, originals, options)
        return finding_starts.matched(source, originals, ACTION_SPACES[config.action_space]), config
    if not options.standard_starts:
        origin = f"the folder of the run {source.run}" if source.run else "the HDF5 files that it was made from"
        raise SimyardError(
            f"{path} does not say where its episodes start. Give {origin} as --starts-from, "
            "or add --standard-starts if each task's episodes began at its initial states 0, 1, 2 and so on"
        )
    chosen = {key: getattr(options, key) for key in ("suite", "task", "preset", "action_space")}
    config = _config(source.settings | given(chosen), options)
    tasks = _chosen_tasks(config, options)
    return finding_starts.assumed(source, lambda words: tasks if options.task else tasks_called(tasks, words)), config


def _read(path: Path, options: ReplayOptions) -> Source:
    if not path.exists():
        raise SimyardError(
            f"{path} does not exist; name an HDF5 file, a folder of them, or a LeRobot data set's folder"
        )
    if (path / INFO_FILE).is_file():
        return read_lerobot_set(path)
    if (path / MANIFEST).is_file():
        return read_run(path)
    files = sorted(file for file in path.rglob("[!.]*") if file.suffix.lower() in SUFFIXES) if path.is_dir() else [path]
    if not files:
        raise SimyardError(f"{path} holds no .hdf5 file, and no {INFO_FILE} as a LeRobot data set does")
    if options.task and len(files) > 1:
        raise SimyardError(f"--task names the task of one file, and {path} holds {len(files)}; name one of them")
    root = path if path.is_dir() else path.parent
    return read_libero_files(files, root, TaskChoice(options.suite, options.task), options.assets)


def _config_of_stored(path: Path, source: Source, options: ReplayOptions) -> RobotConfig:
    """Refuses a flag that the file decides. One of LIBERO's has no settings, and may need its task named."""
    for key in ("preset", "action_space", *(("suite", "task") if source.settings else ())):
        if getattr(options, key):
            raise SimyardError(f"{path} says how its episodes were played; leave out --{key.replace('_', '-')}")
    return _config(source.settings, options)


def _config(settings: Mapping[str, object], options: ReplayOptions) -> RobotConfig:
    own = {"conventions": dict(options.conventions), "assets": options.assets, "output_dir": options.output_dir}
    return check(RobotConfig, {**settings, **own}, "settings")


def _chosen_tasks(config: RobotConfig, options: ReplayOptions) -> Sequence[BenchmarkTask]:
    return benchmark_of(config).select_tasks(config) if options.suite or options.task else list_tasks()


def _keep_those_that_fit(source: Source, config: RobotConfig, most: int | None) -> None:
    """Leaves out demonstrations whose actions are of another size, and those past the most for a task."""
    size = ACTION_SPACES[config.action_space].size
    counts = Counter[BenchmarkTask]()
    kept = []
    for demonstration in source.demonstrations:
        assert demonstration.start
        counts[demonstration.start.task] += 1
        if most and counts[demonstration.start.task] > most:
            continue
        if (numbers := demonstration.actions.shape[1]) == size:
            kept.append(demonstration)
        else:
            source.skipped[demonstration.name] = (
                f"its actions have {numbers} numbers, and {config.action_space} has {size}"
            )
    source.demonstrations = kept


def _doubts(source: Source, config: RobotConfig) -> list[str]:
    """Lists signs that the actions mean something other than they are played as."""
    doubts = []
    pace = config.benchmark.steps_per_second
    if source.fps not in (None, pace):
        doubts.append(f"the data set says {source.fps:g} frames a second; each was played as one step, at {pace}")
    grips = np.concatenate([demonstration.actions[:, -1] for demonstration in source.demonstrations])
    may_be_recoded = source.starts != "stored" and config.conventions.gripper == "as_is"
    if may_be_recoded and grips.min() == 0 < grips.max():
        doubts.append(
            "the gripper's commands never go below 0, and it takes -1 to open it; if they run from 0 to 1, add "
            "--convention gripper=zero_closes or gripper=zero_opens"
        )
    return doubts
