"""Reads the data sets that `simyard robot record` wrote."""

import json
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch

from simyard.robot.policies.learned import OBJECTS, SENT_SIZE, network_picture

CAMERAS = ("image", "image2")
CLASSES = (*OBJECTS, "basket", "anything else")
EVERY = 3  # neighbouring frames teach a segmenter the same


@dataclass
class Episode:
    folder: Path
    file: str  # such as chunk-000/file-012
    number: int
    wanted: int  # an index into OBJECTS

    def column(self, name):
        return pq.read_table(self.folder / "data" / f"{self.file}.parquet", columns=[name])[name]

    def numbers(self, name):
        return torch.tensor(self.column(name).to_pylist())

    def pictures(self, camera, every=1):
        with av.open(self.folder / "videos" / f"observation.images.{CAMERAS[camera]}" / f"{self.file}.mp4") as video:
            frames = list(video.decode(video=0))[::every]
            return torch.tensor(np.array([network_picture(frame.to_ndarray(format="rgb24")) for frame in frames]))


def episodes_in(folder):
    for row in pq.read_table(folder / "meta" / "episodes").to_pylist():
        file = f"chunk-{row['data/chunk_index']:03d}/file-{row['data/file_index']:03d}"
        wanted = next(index for index, name in enumerate(OBJECTS) if name in row["tasks"][0])
        yield Episode(folder, file, row["episode_index"], wanted)


def segmented_frames(folder, camera, cells):
    """One camera's pictures, and each pixel's class on a grid that is four times as fine as the cells."""
    names, pictures, classes = json.loads((folder / "meta" / "simyard.json").read_text())["mask_names"], [], []
    for episode in episodes_in(folder):
        words = [name.removesuffix("_1").replace("_", " ") for name in names[str(episode.number)]]
        class_of = np.array([CLASSES.index(each) if each in CLASSES else len(CLASSES) - 1 for each in words], np.uint8)
        masks = pc.list_flatten(episode.column(f"mask.{CAMERAS[camera]}"), recursive=True).to_numpy()
        step = SENT_SIZE // (4 * cells)
        classes.append(torch.tensor(class_of[masks.reshape(-1, SENT_SIZE, SENT_SIZE)[::EVERY, ::step, ::step]]))
        pictures.append(episode.pictures(camera, EVERY))
    return torch.cat(pictures), torch.cat(classes)
