"""A building's rooms, and the areas that hold rooms."""

import functools
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import shapely

from simyard.scenes.building.categories import room_category_in
from simyard.scenes.model import FLOOR_SLACK_M, Region, Scene, Space

# A space is an area if at least this many others lie in it, and cover this much of it.
MIN_ROOMS_IN_AN_AREA, MIN_COVERED_SHARE = 2, 0.5
INSIDE_SHARE = 0.9
SAME_LEVEL_M = 1.0


@dataclass(frozen=True, eq=False)
class Room:
    """A room, or an area such as a flat or a gross floor area. One that the file gives no shape has no regions."""

    id: str  # IFC's GlobalId, a prim path, or a label's name
    name: str
    number: str | None
    regions: tuple[Region, ...]
    is_area: bool = False

    @property
    def category(self) -> str | None:
        return room_category_in(self.name)

    @property
    def label(self) -> str:
        """Its number and its name, as a plan has them."""
        if self.number is None or self.name.casefold() in self.number.casefold():
            return self.number or self.name
        return f"{self.number} {self.name}"

    @functools.cached_property
    def shape(self) -> shapely.Geometry:
        return shapely.union_all(shapely.make_valid([region.polygon for region in self.regions]))

    @functools.cached_property
    def heights(self) -> tuple[float, float]:
        spans = np.array([region.heights for region in self.regions] or [(np.nan, np.nan)])
        return float(spans[:, 0].min()), float(spans[:, 1].max())

    def spans(self, z: float) -> bool:
        return self.heights[0] - FLOOR_SLACK_M <= z <= self.heights[1]


def rooms_of(scene: Scene) -> tuple[list[Room], list[Room]]:
    """Gathers the file's spaces and the labelled rooms. Returns the rooms, and the areas."""
    regions: dict[str, list[Region]] = defaultdict(list)
    for region in scene.regions:
        regions[region.id].append(region)
    rooms = [_of_space(space, regions) for space in scene.spaces]
    known = {space.id for space in scene.spaces}
    others = [region for region in scene.regions if region.kind == "room" and region.id not in known]
    rooms += [Room(region.id or region.name, region.name, None, (region,)) for region in others]
    shaped = [room for room in rooms if room.regions and not room.is_area]
    tree = shapely.STRtree([room.shape for room in shaped])
    holders = {room for room in shaped if _holds(room, [shaped[near] for near in tree.query(room.shape)])}
    areas = [replace(room, is_area=True) for room in rooms if room.is_area or room in holders]
    return [room for room in rooms if not room.is_area and room not in holders], areas


def _of_space(space: Space, regions: dict[str, list[Region]]) -> Room:
    own = regions.get(space.id) or [region for member in space.members for region in regions.get(member, ())]
    return Room(space.id, space.name, space.number, tuple(own), space.is_area)


def _holds(room: Room, nearby: list[Room]) -> bool:
    inner = [
        other.shape
        for other in nearby
        if other is not room
        and room.heights[0] - SAME_LEVEL_M <= other.heights[0] < room.heights[1] - SAME_LEVEL_M
        and other.shape.area < INSIDE_SHARE * room.shape.area
        and other.shape.intersection(room.shape).area >= INSIDE_SHARE * other.shape.area
    ]
    return len(inner) >= MIN_ROOMS_IN_AN_AREA and shapely.union_all(inner).area >= MIN_COVERED_SHARE * room.shape.area
