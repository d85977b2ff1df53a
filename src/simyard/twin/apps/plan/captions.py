"""Chooses the names that a storey's plan carries."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely

from simyard.scenes.building.categories import says_nothing
from simyard.scenes.building.model import building_of
from simyard.scenes.building.names import group_boxes
from simyard.scenes.building.things import Thing
from simyard.scenes.building.words import in_words
from simyard.scenes.model import FLOOR_SLACK_M, CategorySource, Scene

THING_SIZE_M = (0.15, 3.2)  # from a lamp to a conference table
BESIDE_M = 0.1
_SHOWN_FABRIC = frozenset({"door", "window", "stair", "lift", "ramp"})


@dataclass(frozen=True, eq=False)
class Caption:
    """A name, and the shape on the plan that it belongs to."""

    text: str
    kind: Literal["room", "labelled thing", "thing"]
    shape: shapely.Geometry
    heights: tuple[float, float]
    source: CategorySource | None = None  # of a thing's category


class SceneNames:
    """The rooms and things of a whole scene."""

    def __init__(self, scene: Scene) -> None:
        building = building_of(scene)
        self.things = [thing for thing in building.things if len(thing.instances) and _is_shown(thing)]
        rooms = [Caption(room.label, "room", room.shape, room.heights) for room in building.rooms if room.regions]
        self._captions = [*rooms, *(_of_thing(thing) for thing in building.things if thing.region)]
        self._captions += [_of_thing(thing) for thing in self.things if not thing.region]
        floors = {path.rpartition("/")[0]: box for path, box in group_boxes(scene).items() if in_words(path) == "floor"}
        if len(floors) > 1 and not scene.storeys:
            # A group with a floor of its own then gets its name on the plan, unless a room is marked there.
            groups = [_of_group(path, floor) for path, floor in floors.items() if path]
            self._captions += [group for group in groups if not any(_is_in(room, group) for room in rooms)]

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


def _is_shown(thing: Thing) -> bool:
    size = np.ptp(thing.box, axis=0).max()
    if thing.category is None:
        return bool(THING_SIZE_M[0] <= size <= THING_SIZE_M[1] and not says_nothing(thing.element.name))
    return bool(size >= THING_SIZE_M[0] and not (thing.is_fabric and _SHOWN_FABRIC.isdisjoint(thing.categories)))


def _is_in(inner: Caption, outer: Caption) -> bool:
    is_level = abs(inner.heights[0] - outer.heights[0]) <= FLOOR_SLACK_M
    return bool(is_level and outer.shape.contains(inner.shape.centroid))


def _of_thing(thing: Thing) -> Caption:
    if thing.region:
        return Caption(thing.title, "labelled thing", thing.region.polygon, thing.region.heights, "label")
    shape = shapely.box(*thing.box[:, :2].ravel())
    return Caption(thing.category or f"{thing.title}?", "thing", shape, tuple(thing.box[:, 2].tolist()), thing.source)


def _of_group(path: str, floor: np.ndarray) -> Caption:
    return Caption(in_words(path), "room", shapely.box(*floor[:, :2].ravel()), (float(floor[1, 2]),) * 2)
