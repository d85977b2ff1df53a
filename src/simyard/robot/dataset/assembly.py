"""Numbers the episodes that EpisodeWriter wrote, and lays them out as LeRobot expects."""

import json
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.robot.config import RobotConfig
from simyard.robot.dataset.episode_writer import CONTENTS, TABLE, Contents, Feature
from simyard.robot.dataset.starts import STARTS_FILE, Starts
from simyard.robot.dataset.statistics import statistics_of
from simyard.robot.events import EVENTS, EndEvent
from simyard.runs import Run

VERSION = 2  # of meta/simyard.json; version 1 had no number, and no starts beside it
COUNTERS = ("frame_index", "episode_index", "index", "task_index")
FILES_IN_A_CHUNK = 1000
DATA_PATH = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
VIDEO_PATH = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"


@dataclass(frozen=True)
class WrittenDataset:
    """A finished data set."""

    folder: Path
    episodes: int
    frames: int


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SimyardError(f"{folder} already exists; name a new folder for the data set")


def successes_of(run: Run) -> list[EndEvent]:
    ends = [end for end in run.typed_events(EVENTS) if isinstance(end, EndEvent) and end.outcome == "success"]
    if not ends:
        raise SimyardError(f"no episode of {run.path} succeeded, so there is nothing to write")
    return ends


def assemble(run: Run, config: RobotConfig, episodes: Path, folder: Path) -> WrittenDataset:
    """Writes the data set. `episodes` has a folder for each of the run's successes, named by its number."""
    ends = successes_of(run)
    source = {
        "version": VERSION,
        "policy": sorted({end.policy or "" for end in ends}),
        "stand_in": run.manifest.stand_in,
        "run": run.path.name,
        "action_space": config.action_space,
    }
    with in_place_when_whole(folder.absolute()) as partial:
        assembly = _Assembly(partial)
        for end in ends:
            assembly.add(episodes / str(end.episode))
        assembly.finish(config.benchmark.robot_type, source)
        starts = Starts.of(run, [end.episode for end in ends])
        (partial / STARTS_FILE).write_text(starts.model_dump_json(), "utf-8")
    return WrittenDataset(folder.absolute(), len(ends), assembly.frames)


class _Assembly:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.frames = 0
        self._episodes: list[dict[str, object]] = []
        self._tasks: dict[str, int] = {}
        self._mask_names: dict[str, list[str]] = {}  # by episode
        self._vectors: dict[str, list[np.ndarray]] = defaultdict(list)
        self._levels: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((3, 256), np.int64))

    def add(self, episode: Path) -> None:
        contents = self._last = Contents.model_validate_json((episode / CONTENTS).read_bytes())
        table = pq.read_table(episode / TABLE)
        number = len(self._episodes)
        steps = np.arange(len(contents.instructions))
        chunk, file = divmod(number, FILES_IN_A_CHUNK)
        place = {"chunk_index": chunk, "file_index": file}
        row: dict[str, object] = {"episode_index": number, "length": len(steps)}
        row |= {"tasks": list(dict.fromkeys(contents.instructions)), "data/chunk_index": chunk, "data/file_index": file}
        row |= {"meta/episodes/chunk_index": 0, "meta/episodes/file_index": 0}
        row |= {"dataset_from_index": self.frames, "dataset_to_index": self.frames + len(steps)}
        for key, feature in contents.features.items():
            if feature.dtype == "video":
                shutil.copyfile(episode / f"{key}.mp4", self._new(VIDEO_PATH.format(video_key=key, **place)))
                times = {"from_timestamp": 0.0, "to_timestamp": len(steps) / contents.fps}
                row |= {f"videos/{key}/{name}": value for name, value in (place | times).items()}
        tasks = [self._tasks.setdefault(text, len(self._tasks)) for text in contents.instructions]
        table = table.append_column("timestamp", pa.array(steps / contents.fps, pa.float32()))
        for key, values in zip(COUNTERS, (steps, [number] * len(steps), self.frames + steps, tasks), strict=True):
            table = table.append_column(key, pa.array(values, pa.int64()))
        pq.write_table(table, self._new(DATA_PATH.format(**place)))
        row |= self._episode_statistics(contents, table)
        self._mask_names |= {str(number): contents.mask_names} if contents.mask_names else {}
        self._episodes.append(row)
        self.frames += len(steps)

    def finish(self, robot: str, source: dict[str, object]) -> None:
        pq.write_table(pa.Table.from_pylist(self._episodes), self._new("meta/episodes/chunk-000/file-000.parquet"))
        pq.write_table(_task_table(list(self._tasks)), self._new("meta/tasks.parquet"))
        features = self._last.features | {"timestamp": Feature(dtype="float32", shape=[1])}
        features |= {key: Feature(dtype="int64", shape=[1]) for key in COUNTERS}
        info = {
            "codebase_version": "v3.0",
            "robot_type": robot,
            "fps": self._last.fps,
            "total_episodes": len(self._episodes),
            "total_frames": self.frames,
            "total_tasks": len(self._tasks),
            "chunks_size": FILES_IN_A_CHUNK,
            "data_files_size_in_mb": 100,
            "video_files_size_in_mb": 200,
            "splits": {"train": f"0:{len(self._episodes)}"},
            "data_path": DATA_PATH,
            "video_path": VIDEO_PATH if any(feature.info for feature in features.values()) else None,
            "features": {
                key: feature.model_dump(exclude=None if feature.info else {"info"}) for key, feature in features.items()
            },
        }
        source = source | ({"mask_names": self._mask_names} if self._mask_names else {})
        vectors = {key: np.vstack(episodes) for key, episodes in self._vectors.items()}
        statistics = statistics_of(vectors, self._levels, self.frames)
        for name, document in (("info", info), ("stats", statistics), ("simyard", source)):
            self._new(f"meta/{name}.json").write_text(json.dumps(document, indent=2))

    def _episode_statistics(self, contents: Contents, table: pa.Table) -> dict[str, object]:
        """Gives the episode's `stats/` columns, from which LeRobot works out a split's, and adds to the whole."""
        # Depth, masks and calibration get none: LeRobot would take `depth.image` for a colour picture, and refuse it.
        keys = [*(key for key, feature in contents.features.items() if len(feature.shape) == 1), "timestamp", *COUNTERS]
        vectors = {key: np.array(table[key].to_pylist(), float).reshape(len(table), -1) for key in keys}
        levels = {key: np.reshape(counts, (3, 256)) for key, counts in contents.levels.items()}
        for key, rows in vectors.items():
            self._vectors[key].append(rows)
        for key, counts in levels.items():
            self._levels[key] += counts
        figures = statistics_of(vectors, levels, len(table))
        return {f"stats/{key}/{name}": values for key, own in figures.items() for name, values in own.items()}

    def _new(self, relative: str) -> Path:
        (self._folder / relative).parent.mkdir(parents=True, exist_ok=True)
        return self._folder / relative


def _task_table(tasks: Sequence[str]) -> pa.Table:
    """Builds the table of tasks. LeRobot reads it with pandas, and takes each task's words from the index."""
    columns = [
        {"name": name, "field_name": name, "pandas_type": kind, "numpy_type": stored, "metadata": None}
        for name, kind, stored in (("task_index", "int64", "int64"), ("task", "unicode", "object"))
    ]
    pandas = json.dumps({"index_columns": ["task"], "column_indexes": [], "columns": columns})
    return pa.table({"task_index": list(range(len(tasks))), "task": list(tasks)}, metadata={"pandas": pandas})
