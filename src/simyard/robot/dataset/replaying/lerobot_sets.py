"""Reads a LeRobot data set of version 2 or 3. It opens no picture, so the videos need not be there."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel, ValidationError

from simyard.errors import SimyardError
from simyard.robot.dataset.replaying.demonstration import ArmPath, Demonstration, Source, rows_of_numbers
from simyard.robot.dataset.replaying.runs import start_of
from simyard.robot.dataset.starts import STARTS_FILE, Starts

INFO_FILE = "meta/info.json"
VERSIONS = ("v2.0", "v2.1", "v3.0")
# LeRobot's own keys, and then openpi's.
ACTION_KEYS = ("action", "actions")
STATE_KEYS = ("observation.state", "state")
_COUNTERS = ("episode_index", "frame_index", "task_index")

Model = TypeVar("Model", bound=BaseModel)


class _Info(BaseModel):
    codebase_version: str
    fps: float
    total_episodes: int
    features: dict[str, object]


class _Task(BaseModel):
    task_index: int
    task: str


class _MadeBySimyard(BaseModel):
    run: str
    action_space: str = "delta_pose"


def read_lerobot_set(folder: Path) -> Source:
    info = _read(_Info, folder / INFO_FILE)
    if info.codebase_version not in VERSIONS:
        raise SimyardError(f"{folder} is a LeRobot data set {info.codebase_version}; {', '.join(VERSIONS)} can be read")
    action_key = next((key for key in ACTION_KEYS if key in info.features), None)
    state_key = next((key for key in STATE_KEYS if key in info.features), None)
    if not action_key:
        raise SimyardError(f"{folder} has no feature `action` or `actions`; it has {', '.join(info.features)}")
    starts = _stored_starts(folder, info)
    source = Source(starts="stored" if starts else None, settings=starts.settings if starts else {}, fps=info.fps)
    if not starts and (folder / "meta/simyard.json").exists():
        made = _read(_MadeBySimyard, folder / "meta/simyard.json")
        source.run = made.run
        source.settings = {"action_space": made.action_space}
    tasks = _tasks(folder, info)
    for number, frames in _episodes(folder, [*_COUNTERS, action_key, *filter(None, [state_key])]):
        name = f"episode {number}"
        if starts and not 0 <= number < len(starts.episodes):
            raise SimyardError(f"{folder / STARTS_FILE} has no start for {name}")
        start = start_of(starts.episodes[number], starts) if starts else None
        try:
            if not np.array_equal(frames["frame_index"], np.arange(len(frames))):
                raise SimyardError("some of its frames are missing, or are there twice")
            actions = rows_of_numbers(frames[action_key].to_pylist(), "actions")
            states = rows_of_numbers(frames[state_key].to_pylist(), "states") if state_key else np.zeros((0, 0))
        except SimyardError as error:
            source.skipped[name] = str(error)
            continue
        path = ArmPath(states[:, :3], "m") if states.shape[1] > 3 else None
        instruction = tasks.get(frames["task_index"][0].as_py(), "")
        source.demonstrations.append(Demonstration(name, actions, start, path, instruction))
    if (found := len(source.demonstrations) + len(source.skipped)) < info.total_episodes:
        source.warnings.append(f"{folder / 'data'} holds only {found} of the data set's {info.total_episodes} episodes")
    return source


def _stored_starts(folder: Path, info: _Info) -> Starts | None:
    file = folder / STARTS_FILE
    if not file.exists():
        return None
    starts = _read(Starts, file)
    if len(starts.episodes) != info.total_episodes:
        raise SimyardError(
            f"{file} has {len(starts.episodes)} starts for {info.total_episodes} episodes, so it is of another data "
            "set; remove it, and give the data set that it came from as --starts-from"
        )
    return starts


def _episodes(folder: Path, columns: list[str]) -> Iterator[tuple[int, pa.Table]]:
    """Yields each episode's number and frames. A file has one episode in version 2, and any number in version 3."""
    for file in sorted(folder.glob("data/*/[!.]*.parquet")):
        table = _table(file, columns)
        for name in _COUNTERS:
            if table[name].null_count or not pa.types.is_integer(table[name].type):
                raise SimyardError(f"{file}: `{name}` is not a whole number in every frame")
        table = table.sort_by("frame_index")
        numbers = table["episode_index"].to_numpy()
        for number in np.unique(numbers):
            yield int(number), table.filter(numbers == number)


def _tasks(folder: Path, info: _Info) -> dict[int, str]:
    """Reads each task's words, by its index."""
    if info.codebase_version.startswith("v2"):
        file = folder / "meta/tasks.jsonl"
        rows = [_parsed(_Task, line, file) for line in file.read_bytes().splitlines() if line.strip()]
        return {row.task_index: row.task for row in rows}
    table = _table(folder / "meta/tasks.parquet")
    # The words are pandas's index, which the first releases left unnamed.
    words = next((name for name in ("task", "__index_level_0__") if name in table.column_names), None)
    if not words or "task_index" not in table.column_names:
        raise SimyardError(f"{folder / 'meta/tasks.parquet'} has no columns `task_index` and `task`")
    return dict(zip(table["task_index"].to_pylist(), map(str, table[words].to_pylist()), strict=True))


def _table(file: Path, columns: list[str] | None = None) -> pa.Table:
    try:
        with pq.ParquetFile(file) as opened:
            table = opened.read(columns)
    except pa.ArrowException as error:
        raise SimyardError(f"{file} is not a whole Parquet file; it may be a Git LFS pointer: {error}") from None
    if missing := [name for name in columns or () if name not in table.column_names]:
        raise SimyardError(f"{file} has no column {', '.join(missing)}")
    return table


def _read(model: type[Model], file: Path) -> Model:
    return _parsed(model, file.read_bytes(), file)


def _parsed(model: type[Model], content: bytes, file: Path) -> Model:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{part}: " for part in first["loc"])
        raise SimyardError(f"{file} is damaged, or of a newer version: {place}{first['msg']}") from None
