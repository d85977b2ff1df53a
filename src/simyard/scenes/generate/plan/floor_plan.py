"""Draws the outlines of the rooms: a hall first, and then each room against those already there."""

import random
from dataclasses import dataclass
from functools import cached_property

import shapely

from simyard.scenes.generate.plan.geometry import (
    HALF_WALL_M,
    STOREY_M,
    LocalFrame,
    NoFit,
    Rect,
    Wall,
    corners_of,
    inset,
    steps,
    walls_of,
)
from simyard.scenes.generate.plan.room_types import RoomType

GRID_M = 0.5  # exact in binary, so that no outline depends on rounding
CANDIDATES = 40
MIN_WING_M = 2.5  # no part of a room is narrower
MIN_SHARED_WALL_M = 2.0  # enough for a door
RISERS, TREAD_M, STAIR_WIDTH_M = 16, 0.28, 1.1
RUN_M = (RISERS - 1) * TREAD_M  # the last riser is the edge of the floor above
# Before the first step there is room for the way to an exit, and after the last for a door.
STAIR_FOOT_M, STAIR_HALL_M = 2.25, 8.0


@dataclass(frozen=True, eq=False)
class PlannedRoom:
    """A room on the floor plan. Its outline follows the centre lines of the walls."""

    type: RoomType
    storey: int  # 0 is the ground
    outline: shapely.Polygon

    @cached_property
    def walls(self) -> list[Wall]:
        return walls_of(self.outline)

    @property
    def elevation(self) -> float:
        return round(self.storey * STOREY_M, 3)


@dataclass(frozen=True)
class FloorPlan:
    """The rooms of each storey, and the stairs.

    The flights lie one above another. Each climbs along the X of `stairs`, with a wall at its Y = 0.
    """

    storeys: list[list[PlannedRoom]]  # each begins with its hall
    stairs: LocalFrame

    @property
    def rooms(self) -> list[PlannedRoom]:
        return [room for storey in self.storeys for room in storey]

    def stairwell_in(self, room: PlannedRoom) -> Rect | None:
        if len(self.storeys) == 1 or room is not self.storeys[room.storey][0]:
            return None
        return self.stairs.rect(0, -STAIR_WIDTH_M, RUN_M, HALF_WALL_M)

    def is_outdoors(self, rect: Rect, storey: int) -> bool:
        area = rect.grown(-0.01).polygon
        return not any(room.outline.intersects(area) for room in self.storeys[storey])


def draw_plan(rng: random.Random, types: list[list[RoomType]]) -> FloorPlan:
    """Lays out rooms of these types. Raises NoFit where the rooms drawn first leave no place for a later one."""
    frame = LocalFrame(0, 0, rng.randrange(4))
    length = GRID_M * round(rng.uniform(2.5, 4.5) / GRID_M) + len(types[0]) * 0.5
    width = rng.choice((2.5, 3.0, 3.5))
    if len(types) > 1:
        length, width = max(length, STAIR_HALL_M), max(width, 3.0)
    ground = [PlannedRoom(types[0][0], 0, frame.rect(0, -width, length, 0).polygon)]
    # Most halls keep one end free for the front door.
    porch = frame.rect(-20, -width, 0, 0).polygon if rng.random() < 0.7 else shapely.Polygon()
    for room_type in sorted(types[0][1:], key=lambda room_type: -room_type.sides_m[0]):
        ground.append(PlannedRoom(room_type, 0, _next_outline(rng, ground, room_type, porch)))
    storeys = [ground]
    for upper in types[1:]:
        storeys.append(_storey_above(rng, storeys[-1], upper))
    return FloorPlan(storeys, frame.shifted(STAIR_FOOT_M, -HALF_WALL_M))


def _next_outline(
    rng: random.Random, rooms: list[PlannedRoom], new: RoomType, porch: shapely.Polygon
) -> shapely.Polygon:
    """Picks, of some random outlines for a new room, that which shares most wall, above all with the hall."""
    built = shapely.union_all([room.outline for room in rooms])
    hosts = [room for room in rooms if not room.type.is_private]
    corners = [corner for room in rooms for corner in corners_of(room.outline)]
    scored = []
    for _ in range(CANDIDATES):
        wall = rng.choice((rooms[0] if rng.random() < 0.5 else rng.choice(hosts)).walls)
        width, depth = (rng.choice(steps(*new.sides_m, GRID_M)) for _ in range(2))
        # One side lines up with a corner that is already there.
        start = wall.frame.local(*rng.choice(corners))[0] - rng.choice((0, width))
        has_notch = rng.random() < 0.3
        luck = rng.uniform(0, 0.15)
        if min(start + width, wall.length) - max(start, 0) < MIN_SHARED_WALL_M:
            continue
        outline = wall.frame.rect(start, 0, start + width, depth).polygon.difference(built)
        if has_notch and min(width, depth) >= 5:
            outline = outline.difference(wall.frame.rect(start, depth - 1.5, start + 2, depth).polygon)
        if _is_usable(outline, new) and outline.intersection(porch).area == 0 and _is_whole(built.union(outline)):
            shared = outline.boundary.intersection(built).length / outline.length
            is_on_hall = outline.intersection(rooms[0].outline).length >= MIN_SHARED_WALL_M
            scored.append((shared + (0.2 if is_on_hall else 0) + luck, outline))
    if not scored:
        raise NoFit
    return max(scored, key=lambda pair: pair[0])[1]


def _is_whole(outline: shapely.Geometry) -> bool:
    return isinstance(outline, shapely.Polygon) and not outline.is_empty and not outline.interiors


def _is_usable(outline: shapely.Geometry, room_type: RoomType) -> bool:
    if not _is_whole(outline) or outline.area < room_type.sides_m[0] ** 2:
        return False
    margin = MIN_WING_M / 2 - 0.125
    core = inset(outline, margin)
    return _is_whole(core) and bool(inset(core, -margin).area > outline.area - 0.01)


def _storey_above(rng: random.Random, below: list[PlannedRoom], types: list[RoomType]) -> list[PlannedRoom]:
    """Lays out an upper storey. Walls stand on walls, so each room takes an outline below, of about the right size."""
    storey = below[0].storey + 1
    free = [room.outline for room in below[1:]]
    rooms = [PlannedRoom(types[0], storey, below[0].outline)]
    for room_type in sorted(types[1:], key=lambda room_type: -room_type.sides_m[0]):
        built = shapely.union_all([room.outline for room in rooms])
        adjoining = [outline for outline in free if outline.intersection(built).length >= MIN_SHARED_WALL_M]
        if not adjoining:
            raise NoFit
        wanted_m2 = room_type.sides_m[0] * room_type.sides_m[1]
        outline = min(adjoining, key=lambda outline: abs(outline.area - wanted_m2) + rng.uniform(0, 4))
        free.remove(outline)
        rooms.append(PlannedRoom(room_type, storey, outline))
    return rooms
