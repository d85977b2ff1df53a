"""Rectangles, walls and quarter turns on a floor plan, in metres. No trigonometry, so every machine agrees."""

from typing import NamedTuple

import shapely

CEILING_M, STOREY_M, DOOR_HEIGHT_M = 2.6, 2.8, 2.1
# Each room builds its own half of a shared wall or floor, so that each side has its own paint.
HALF_WALL_M = 0.06
HALF_SLAB_M = (STOREY_M - CEILING_M) / 2
TOUCHING_M = 1e-6
_AXES = ((1, 0), (0, 1), (-1, 0), (0, -1))

Corner = tuple[float, float]


class NoFit(Exception):
    """What has been drawn so far leaves no room for something that the building must have."""


class Rect(NamedTuple):
    """A rectangle along the axes."""

    west: float
    south: float
    east: float
    north: float

    def grown(self, margin: float) -> "Rect":
        return Rect(self.west - margin, self.south - margin, self.east + margin, self.north + margin)

    def overlaps(self, other: "Rect") -> bool:
        """True if the rectangles share some area. Touching is not overlapping."""
        across = min(self.east, other.east) - max(self.west, other.west)
        return across > TOUCHING_M and min(self.north, other.north) - max(self.south, other.south) > TOUCHING_M

    @property
    def polygon(self) -> shapely.Polygon:
        return shapely.box(*self)


class LocalFrame(NamedTuple):
    """An origin, and a number of quarter turns anticlockwise. What stands in a frame faces its -Y."""

    x: float = 0.0
    y: float = 0.0
    turns: int = 0

    def point(self, x: float, y: float) -> Corner:
        cos, sin = _AXES[self.turns]
        return self.x + cos * x - sin * y, self.y + sin * x + cos * y

    def local(self, x: float, y: float) -> Corner:
        """Converts a point on the plan into this frame: the inverse of `point`."""
        cos, sin = _AXES[self.turns]
        return cos * (x - self.x) + sin * (y - self.y), cos * (y - self.y) - sin * (x - self.x)

    def rect(self, west: float, south: float, east: float, north: float) -> Rect:
        (x0, y0), (x1, y1) = self.point(west, south), self.point(east, north)
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def shifted(self, x: float, y: float, turns: int = 0) -> "LocalFrame":
        return LocalFrame(*self.point(x, y), (self.turns + turns) % 4)


class Wall(NamedTuple):
    """A wall's centre line runs along its frame's X, with the room on the -Y side."""

    frame: LocalFrame
    length: float


def corners_of(outline: shapely.Polygon) -> list[Corner]:
    """Lists the corners clockwise from the least, whichever order the geometry library keeps them in."""
    ring = list(outline.exterior.coords)[:-1]
    if outline.exterior.is_ccw:
        ring.reverse()
    neighbours = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
    corners = [here for before, here, after in neighbours if before[0] != after[0] and before[1] != after[1]]
    first = corners.index(min(corners))
    return corners[first:] + corners[:first]


def walls_of(outline: shapely.Polygon) -> list[Wall]:
    corners = corners_of(outline)
    walls = []
    for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True):
        length = abs(next_x - x) + abs(next_y - y)
        heading = (round((next_x - x) / length), round((next_y - y) / length))
        walls.append(Wall(LocalFrame(x, y, _AXES.index(heading)), length))
    return walls


def inset(outline: shapely.Polygon, margin: float) -> shapely.Polygon:
    return outline.buffer(-margin, join_style="mitre")


def steps(low: float, high: float, step: float) -> list[float]:
    """Lists the numbers from `low` to `high` with both ends, or none if `high` is the lesser."""
    if high < low:
        return []
    return [*(low + step * number for number in range(int((high - low) / step + TOUCHING_M))), high]
