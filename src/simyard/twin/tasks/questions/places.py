"""The separate things of one name, and the rooms that they are in."""

from dataclasses import dataclass

import numpy as np
import shapely

from simyard.scenes.building.names import prims_under_each_path, suggest_name, things_named
from simyard.scenes.building.regions import regions_named
from simyard.scenes.building.words import in_words
from simyard.scenes.model import FLOOR_SLACK_M, Region, Scene, SceneError

IN_A_WALL_M = 0.2  # a door or a window lies just outside the room that it belongs to


@dataclass(frozen=True, eq=False)
class NamedThing:
    """A prim with all below it, or a labelled region."""

    reference: str  # its prim path, or its region's name
    box: np.ndarray  # (2, 3)
    instances: np.ndarray  # empty for a region
    region: Region | None = None


def things(scene: Scene, name: str) -> list[NamedThing]:
    """Finds the things of a name. Labelled things win over prims, as they do in a goal."""
    if regions := _regions(scene, name, "thing"):
        return [NamedThing(region.name, _box_of(region), np.zeros(0, int), region) for region in regions]
    groups = prims_under_each_path(scene)
    found = []
    for path in things_named(scene, name):
        instances = np.flatnonzero(np.isin(scene.instance_prims, groups[path]))
        # A point instancer draws one prim many times, and each is a thing of its own.
        prims = scene.instance_prims[instances]
        copies = [instances[prims == prim] for prim in np.unique(prims)]
        is_repeated = len({len(copy) for copy in copies}) == 1
        for own in np.transpose(copies) if is_repeated else [instances]:
            boxes = scene.instance_boxes[own]
            found.append(NamedThing(path, np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]), own))
    return found


def rooms(scene: Scene, name: str) -> list[Region]:
    """Finds the rooms of a name."""
    return _regions(scene, name, "room")


def room_of(scene: Scene, thing: NamedThing) -> str | None:
    """Names the room that holds a thing, by its middle.

    Where the scene marks out no rooms, the group that holds it is taken for one.
    """
    marked = [region for region in scene.regions if region.kind == "room"]
    if marked or thing.region:
        middle = thing.box.mean(axis=0)
        level = [room for room in marked if room.heights[0] - FLOOR_SLACK_M <= middle[2] <= room.heights[1]]
        gaps = {room: shapely.distance(shapely.Polygon(room.outline), shapely.Point(middle[:2])) for room in level}
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        return nearest.name if nearest and gaps[nearest] <= IN_A_WALL_M else None
    parent = thing.reference.rpartition("/")[0]
    return in_words(parent) if parent.count("/") > 1 else None


def room_names(scene: Scene) -> list[str]:
    if marked := [region.name for region in scene.regions if region.kind == "room"]:
        return sorted(set(marked))
    return sorted({in_words(path.split("/")[2]) for path in scene.prim_paths if path.count("/") > 2})


def things_in(scene: Scene, name: str, room: str) -> list[NamedThing]:
    if regions := rooms(scene, room):
        return [thing for thing in things(scene, name) if room_of(scene, thing) in {room.name for room in regions}]
    if not (groups := things_named(scene, room)):
        raise SceneError(f"task.question: the scene has no room {room}; {suggest_name(room, room_names(scene))}")
    return [thing for thing in things(scene, name) if thing.reference.startswith(tuple(f"{path}/" for path in groups))]


def known_names(scene: Scene) -> list[str]:
    return sorted({*map(in_words, prims_under_each_path(scene)), *(region.name for region in scene.regions)})


def _regions(scene: Scene, name: str, kind: str) -> list[Region]:
    return [region for region in regions_named(scene, name) if region.kind == kind]


def _box_of(region: Region) -> np.ndarray:
    return np.column_stack([[region.outline.min(axis=0), region.outline.max(axis=0)], region.heights])
