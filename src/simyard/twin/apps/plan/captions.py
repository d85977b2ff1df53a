"""Chooses the names that a storey's plan carries."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely

from simyard.scenes.building.names import prims_under_each_path, same_name
from simyard.scenes.building.regions import group_boxes
from simyard.scenes.building.words import in_words
from simyard.scenes.model import FLOOR_SLACK_M, Region, Scene

THING_SIZE_M = (0.15, 3.2)  # from a lamp to a conference table
BESIDE_M = 0.1
# The fabric of a building, and the words with which tools name any mesh.
_NOT_A_THING = re.compile(
    r"\b(?:walls?|floor|ceiling|roof|slab|beam|column|railing|skirting|casing|covering|member"
    r"|mesh|geom?|geometry|material|xform|world|root|default)\b"
)


@dataclass(frozen=True, eq=False)
class Caption:
    """A name, and the shape on the plan that it belongs to."""

    text: str
    kind: Literal["room", "labelled thing", "thing"]
    shape: shapely.Polygon
    heights: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Furniture:
    """A named prim of about the size of furniture."""

    path: str
    prims: list[int]
    box: np.ndarray  # (2, 3)


class SceneNames:
    """The rooms and things of a whole scene."""

    def __init__(self, scene: Scene) -> None:
        groups, boxes = prims_under_each_path(scene), group_boxes(scene)
        sizes = {path: float((box[1] - box[0]).max()) for path, box in boxes.items()}
        floors = {path.rpartition("/")[0]: boxes[path] for path in groups if in_words(path) == "floor"}
        # A small room is no thing, though its contents are.
        sizes |= dict.fromkeys(floors, np.inf)
        # However long a stair is, it is a thing.
        sizes |= {
            path: min(size, THING_SIZE_M[1]) for path, size in sizes.items() if same_name(in_words(path), "stair")
        }
        self.things = [
            Furniture(path, groups[path], boxes[path])
            for path, size in sizes.items()
            if THING_SIZE_M[0] <= size <= THING_SIZE_M[1] < sizes.get(path.rpartition("/")[0], np.inf)
            and not _NOT_A_THING.search(in_words(path))
        ]
        self._captions = [_of_region(region) for region in scene.regions]
        self._captions += [_of_box(thing.path, "thing", thing.box) for thing in self.things]
        if len(floors) > 1 and not scene.storeys:
            # A group with a floor of its own is then a room, unless one is marked.
            marked = [caption for caption in self._captions if caption.kind == "room"]
            guessed = [_of_box(path, "room", box) for path, box in floors.items() if path]
            self._captions += [room for room in guessed if not any(_is_in(caption, room) for caption in marked)]

    def between(self, low: float, high: float, hung: float) -> list[Caption]:
        """Lists those whose foot is on the storey that spans `low` to `high`. A thing above `hung` is on a wall."""
        here = [caption for caption in self._captions if low <= caption.heights[0] + FLOOR_SLACK_M < high]
        # The name of a painting that hangs over a bed would be read as the bed's.
        drawn = shapely.STRtree(
            [caption.shape for caption in here if caption.kind == "thing" and caption.heights[0] <= hung]
        )
        return [
            caption
            for caption in here
            if caption.kind != "thing"
            or caption.heights[0] <= hung
            or not len(drawn.query(caption.shape, "dwithin", BESIDE_M))
        ]


def _is_in(inner: Caption, outer: Caption) -> bool:
    is_level = abs(inner.heights[0] - outer.heights[0]) <= FLOOR_SLACK_M
    return bool(is_level and outer.shape.contains(inner.shape.centroid))


def _of_region(region: Region) -> Caption:
    shape = shapely.Polygon(region.outline)
    return Caption(region.name, "room" if region.kind == "room" else "labelled thing", shape, region.heights)


def _of_box(path: str, kind: Literal["room", "thing"], box: np.ndarray) -> Caption:
    foot = box[1, 2] if kind == "room" else box[0, 2]
    return Caption(in_words(path), kind, shapely.box(*box[:, :2].ravel()), (float(foot), float(box[1, 2])))
