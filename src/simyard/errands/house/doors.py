"""Hangs sliding doors in a building's doorways. They slide into the wall, so an open one is in nobody's way."""

from collections.abc import Iterator

import shapely

from simyard.errands.house.furniture import LeafShape
from simyard.errands.house.model import Joint
from simyard.scenes.generate.generate import GeneratedBuilding
from simyard.scenes.generate.palette import BRASS, WOODS
from simyard.scenes.generate.plan.doors import Doorway
from simyard.scenes.generate.plan.geometry import DOOR_HEIGHT_M
from simyard.scenes.generate.solids import Part, block

SHOWING_M = 0.1  # of an open door, by which it is closed again
PAINT = WOODS[1]


def sliding_doors(building: GeneratedBuilding) -> Iterator[tuple[Doorway, LeafShape]]:
    """Gives a door to each doorway that has enough wall beside it. The others stay open."""
    walls = shapely.union_all([room.outline.boundary for room in building.plan.rooms]).buffer(0.01)
    doorways = [door[0] for door in building.circulation.doors]
    taken = [span_of(doorway) for doorway in (*doorways, building.circulation.exit)]
    for doorway in doorways:
        for side in (-1, 1):
            pocket = span_of(doorway, side * (doorway.width + 0.02))
            if walls.covers(pocket) and not any(pocket.distance(other) < 0.01 for other in taken):
                taken.append(pocket)
                joint = Joint("slide", side * (doorway.width - SHOWING_M))
                yield doorway, LeafShape(_leaf(doorway.width / 2, -side), (0, 0), joint)
                break


def span_of(doorway: Doorway, shift: float = 0.0) -> shapely.LineString:
    """Gives the line from jamb to jamb, moved along the wall by `shift`."""
    return shapely.LineString([doorway.frame.point(shift + side * doorway.width / 2, 0) for side in (-1, 1)])


def _leaf(half: float, leading: int) -> list[Part]:
    heights = ((0.2, 0.9), (1.1, DOOR_HEIGHT_M - 0.2))
    panels = [block((0.16 - half, half - 0.16), (-0.032, 0.032), z, PAINT, 0.012) for z in heights]
    pull = block((leading * (half - 0.075), leading * (half - 0.035)), (-0.04, 0.04), (0.92, 1.12), BRASS, 0.01)
    return [block((-half, half), (-0.02, 0.02), (0, DOOR_HEIGHT_M), PAINT), *panels, pull]
