"""One episode's frames, in a folder of its own, until it is known where the episode stands in the data set."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image
from pydantic import BaseModel

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.config import RobotConfig
from simyard.robot.specs import observations
from simyard.robot.specs.action_spaces import ACTION_SPACES, JOINT_NAMES, JOINT_POSITIONS
from simyard.runs.video import VideoWriter

TABLE = "frames.parquet"
CONTENTS = "contents.json"
# A trainer reads frames in any order, and each read decodes from the key frame before it.
ENCODING = {"preset": "ultrafast", "crf": "20", "g": "5", "bf": "0", "threads": "1"}
_KEYS = {observations.FRONT: "image", observations.WRIST: "image2"}
_PNG = pa.struct({"bytes": pa.binary(), "path": pa.string()})


class Feature(BaseModel):
    """An entry of `features` in LeRobot's info.json."""

    dtype: str
    shape: list[int]
    names: list[str] | None = None
    info: dict[str, object] | None = None


class Contents(BaseModel):
    """What the data set's own tables need to know of an episode."""

    fps: int = 0
    instructions: list[str] = []  # one for each frame
    features: dict[str, Feature] = {}
    levels: dict[str, list[int]] = {}  # for each camera, how often red, green and blue had each of their 256 levels
    mask_names: list[str] | None = None


class EpisodeWriter:
    """Writes an episode's pictures and table, frame by frame."""

    def __init__(self, folder: Path, config: RobotConfig, as_png: bool) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._as_png = as_png
        self._contents = Contents()
        self._has_pushes = any(fault.kind == "push" for fault in config.faults)
        self._space = ACTION_SPACES[config.action_space]
        # LeRobot's relative actions find the gripper by its name.
        self._names = {
            "observation.state": config.benchmark.state_names,
            "action": self._space.names,
            "joints": JOINT_NAMES,
            "pushed": ("pushed",),
        }
        self._videos: dict[str, VideoWriter] = {}
        self._pngs: dict[str, list[dict[str, bytes]]] = defaultdict(list)
        self._arrays: dict[str, list[np.ndarray]] = defaultdict(list)
        self._levels: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3 * 256, np.int64))

    def add(self, simulator: Simulator, action: np.ndarray, instruction: str) -> None:
        """Adds a frame. Call it before the action is taken."""
        contents = self._contents
        seen = observations.for_policies(simulator.observe(objects=False))
        pictures, arrays = _frame(simulator, seen)
        arrays["action"] = self._space.as_acted(action)
        if self._has_pushes:
            arrays["pushed"] = np.array([simulator.require_items().is_pushed])
        contents.fps = simulator.spec.steps_per_second
        contents.instructions.append(instruction)
        if observations.MASK_NAMES in seen:
            contents.mask_names = seen[observations.MASK_NAMES].tolist()
        for key, pixels in pictures.items():
            self._add_picture(key, pixels)
        for key, array in arrays.items():
            self._arrays[key].append(array.astype(np.float32) if array.dtype == np.float64 else array)

    def finish(self) -> None:
        self.close()
        columns = {key: pa.array(pngs, _PNG) for key, pngs in self._pngs.items()}
        for key, arrays in self._arrays.items():
            first = arrays[0]
            columns[key] = _column(arrays)
            names = list(self._names[key]) if first.ndim == 1 else None
            self._contents.features[key] = Feature(dtype=first.dtype.name, shape=list(first.shape), names=names)
        pq.write_table(pa.table(columns), self._folder / TABLE)
        self._contents.levels = {key: counts.tolist() for key, counts in self._levels.items()}
        (self._folder / CONTENTS).write_text(self._contents.model_dump_json(), "utf-8")

    def _add_picture(self, key: str, pixels: np.ndarray) -> None:
        if key not in self._levels:
            self._begin_camera(key, *pixels.shape[:2])
        self._levels[key] += Image.fromarray(pixels).histogram()
        if self._as_png:
            self._pngs[key].append({"bytes": observations.png(pixels)})
        else:
            self._videos[key].add(pixels)

    def _begin_camera(self, key: str, height: int, width: int) -> None:
        feature = Feature(dtype="image", shape=[height, width, 3])
        fps = self._contents.fps
        feature.names = ["height", "width", "channel"]
        if not self._as_png:
            video = {"height": height, "width": width, "codec": "h264", "pix_fmt": "yuv420p", "fps": fps, "channels": 3}
            feature.dtype = "video"
            feature.info = {f"video.{name}": value for name, value in video.items()}
            feature.info |= {"video.is_depth_map": False, "has_audio": False}
            self._videos[key] = VideoWriter(self._folder / f"{key}.mp4", width, height, fps, ENCODING)
        self._contents.features[key] = feature

    def close(self) -> None:
        while self._videos:
            self._videos.popitem()[1].close()


def _frame(simulator: Simulator, seen: observations.Sensors) -> tuple[observations.Sensors, observations.Sensors]:
    """Gives the colour pictures and the other arrays, under LeRobot's keys.

    LeRobot's trainer takes every other key under `observation.` for part of the state, so the extras are not there.
    """
    pictures = {}
    arrays = {"observation.state": observations.training_state(seen)}
    if simulator.physics.action_space is JOINT_POSITIONS:
        arrays["joints"] = seen["robot0_joint_pos"]
    for camera in simulator.cameras.names:
        key = _KEYS.get(f"{camera}_image", camera)
        pictures[f"observation.images.{key}"] = seen[f"{camera}_image"]
        kinds = (kind for kind in ("depth", "mask", "intrinsics", "extrinsics") if f"{camera}_{kind}" in seen)
        arrays |= {f"{kind}.{key}": seen[f"{camera}_{kind}"] for kind in kinds}
    return pictures, arrays


def _column(arrays: list[np.ndarray]) -> pa.Array:
    """Builds a column as LeRobot does: one number stands alone, vectors have a fixed size, and matrices are lists."""
    stacked = np.stack(arrays)
    column = pa.array(stacked.ravel())
    if stacked.shape[1:] == (1,):
        return column
    if stacked.ndim == 2:
        return pa.FixedSizeListArray.from_arrays(column, stacked.shape[1])
    for size in stacked.shape[:0:-1]:
        column = pa.ListArray.from_arrays(np.arange(0, len(column) + 1, size, dtype=np.int32), column)
    return column
