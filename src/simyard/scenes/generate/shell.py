"""Builds each room's floor, walls, ceiling, doors, signs and stairs."""

import itertools
from random import Random

import numpy as np
import shapely
from PIL import Image

from simyard.scenes.generate.furnishing.arrangements import PlacedThing
from simyard.scenes.generate.generate import GeneratedBuilding
from simyard.scenes.generate.palette import FABRICS, WHITE, WOODS
from simyard.scenes.generate.plan.floor_plan import PlannedRoom
from simyard.scenes.generate.plan.geometry import (
    CEILING_M,
    DOOR_HEIGHT_M,
    HALF_SLAB_M,
    HALF_WALL_M,
    Rect,
    Wall,
    corners_of,
)
from simyard.scenes.generate.solids import Part, Span, block, moved
from simyard.scenes.generate.textures import surfaces
from simyard.scenes.generate.thing_model import ThingModel
from simyard.scenes.generate.things import stores, ways

# A wall stops this far inside a door's casing, so that their faces do not flicker against each other.
BEHIND_CASING_M = 0.01
WALL_COLOURS = ("#f3e9d6", "#dde6ea", "#d5dfcb", "#f5e6b8", "#e6e7dc", "#ecd5c8", "#c9dbe6", "#ddd6e6", "#d9cdb8")
FLOOR_COLOURS = {
    "planks": ("#c99f6d", "#9b7048", "#dcc39a", "#a8988a", "#b57f52"),
    "carpet": ("#cfc4b2", "#a9bab6", "#8e99a8", "#a89a94", "#9aa08a"),
    "tiles": ("#a9c3cc", "#c4bba8", "#7c8088", "#c08f72", "#d6d3ca"),
}
SIGN_COLOURS = ("#27506e", "#33363c", "#5a3a28", "#4b3566")
ON_RUGS = ("coffee table", "bed")


class Shell:
    """Builds the rooms' fixed parts. Their colours come from the seed, and have no bearing on where anything stands."""

    def __init__(self, building: GeneratedBuilding) -> None:
        self._building = building
        self._rng = Random(f"looks {building.seed}")
        self._wood = self._rng.choice(WOODS)
        self._sign_colour = self._rng.choice(SIGN_COLOURS)
        self._casing = self._rng.choice((WHITE, WHITE, self._wood))

    def of(self, room: PlannedRoom) -> list[PlacedThing]:
        return [*self._slabs(room), self._walls(room), *self._doors(room), *self._stairs(room)]

    def pallets(self) -> dict[str, tuple[PlannedRoom, PlacedThing]]:
        """The same pallet in each variant's place."""
        model = ThingModel(stores.pallet(self._rng))
        places = self._building.circulation.pallets
        return {variant: (room, PlacedThing("pallet", model, frame)) for variant, (room, frame) in places.items()}

    def _slabs(self, room: PlannedRoom) -> list[PlacedThing]:
        plan = self._building.plan
        extent = Rect(*room.outline.bounds)
        items = self._building.items[room]
        style = "tiles" if room.type.is_tiled else self._rng.choice(("planks", "planks", "carpet"))
        rugs = [(item.box.rect.grown(0.45), self._rng.choice(FABRICS)) for item in items if item.name in ON_RUGS]
        shadows = [item.box.rect for item in items if item.box.low < 0.1]
        shadows += [wall.frame.rect(0, -0.08, wall.length, 0) for wall in room.walls]
        picture = surfaces.floor(
            style, self._rng.choice(FLOOR_COLOURS[style]), extent, rugs[0] if rugs else None, shadows
        )
        well = plan.stairwell_in(room)
        plaster = surfaces.wall("plaster", "#fffefa")
        floor = _slab(room, well if room.storey > 0 else None, (-HALF_SLAB_M, 0), picture)
        is_open_above = room.storey < len(plan.storeys) - 1
        ceiling = _slab(room, well if is_open_above else None, (CEILING_M, CEILING_M + HALF_SLAB_M), plaster)
        return [
            PlacedThing("floor", ThingModel(floor, shaded=False)),
            PlacedThing("ceiling", ThingModel(ceiling, shaded=False)),
        ]

    def _walls(self, room: PlannedRoom) -> PlacedThing:
        styles = (
            ("tiles",) if room.type.is_tiled else ("plaster", "plaster", "plaster", "stripes", "panelling", "brick")
        )
        style = self._rng.choice(styles)
        colour = self._rng.choice(WALL_COLOURS)
        circulation = self._building.circulation
        parts = []
        doorways = [side for door in (*circulation.doors, [circulation.exit]) for side in door if side.room is room]
        for wall, following in zip(room.walls, room.walls[1:] + room.walls[:1], strict=True):
            openings = []
            for doorway in doorways:
                along, off = wall.frame.local(doorway.frame.x, doorway.frame.y)
                if abs(off) < HALF_WALL_M and 0 < along < wall.length:
                    half = doorway.width / 2 + BEHIND_CASING_M
                    openings.append((along - half, along + half))
            # Where the room turns outwards, one of the two walls fills the corner.
            turns_outwards = (following.frame.turns - wall.frame.turns) % 4 == 1
            length = wall.length + (HALF_WALL_M if turns_outwards else 0)
            parts += _wall(Wall(wall.frame, length), sorted(openings), style, colour)
        return PlacedThing("walls", ThingModel(parts, shaded=False))

    def _doors(self, room: PlannedRoom) -> list[PlacedThing]:
        circulation = self._building.circulation
        things = []
        for door in circulation.doors:
            if door[0].room is room:
                things.append(("door", ways.casing(door[0].width, self._casing, both_sides=True), door[0]))
            for near, far in (door, door[::-1]):
                if near.room is room:
                    things.append(("sign", ways.sign(far.room.type.name, self._sign_colour), near))
        way = circulation.exit
        if way.room is room:
            things.append(("exit", ways.exit_door(self._rng, way.width), way))
            things.append(("casing", ways.casing(way.width, self._casing, both_sides=False), way))
            things.append(("exit sign", ways.sign("exit", ways.EXIT_GREEN), way))
        return [
            PlacedThing(name, ThingModel(parts, shaded=name == "exit"), doorway.frame)
            for name, parts, doorway in things
        ]

    def _stairs(self, room: PlannedRoom) -> list[PlacedThing]:
        plan = self._building.plan
        items = []
        is_top = room.storey == len(plan.storeys) - 1
        if plan.stairwell_in(room) and not is_top:
            items.append(
                PlacedThing("stairs", ThingModel(ways.flight(self._wood, is_solid=room.storey == 0)), plan.stairs)
            )
        if plan.stairwell_in(room) and room.storey > 0:
            items.append(PlacedThing("railing", ThingModel(ways.well_railing(self._wood, is_top=is_top)), plan.stairs))
        return items


def _mapped(part: Part, axes: tuple[int, int], u: Span, v: Span) -> Part:
    """Stretches the part's picture over the given spans of two axes."""
    low, high = np.transpose([u, v])
    return part._replace(uvs=(part.points[:, axes] - low) / (high - low))


def _slab(room: PlannedRoom, hole: Rect | None, z: Span, picture: Image.Image) -> list[Part]:
    """The room's outline less the hole, cut into rectangles."""
    west, south, east, north = room.outline.bounds
    area = room.outline.difference(hole.polygon) if hole else room.outline
    corners = [*corners_of(room.outline), *((hole[:2], hole[2:]) if hole else ())]
    xs, ys = (sorted({round(corner[axis], 6) for corner in corners}) for axis in (0, 1))
    cells = itertools.product(itertools.pairwise(xs), itertools.pairwise(ys))
    blocks = [block(x, y, z, picture) for x, y in cells if shapely.contains_xy(area, sum(x) / 2, sum(y) / 2)]
    return [_mapped(part, (0, 1), (west, east), (south, north)) for part in blocks]


def _wall(wall: Wall, openings: list[Span], style: str, colour: str) -> list[Part]:
    picture = surfaces.wall(style, colour)
    thick = (-HALF_WALL_M, 0)
    low, high = 0.001 - HALF_SLAB_M, CEILING_M + HALF_SLAB_M - 0.001
    edges = [0, *itertools.chain(*openings), wall.length]
    stretches = list(zip(edges[::2], edges[1::2], strict=True))
    pieces = [block(x, thick, (low, high), picture) for x in stretches]
    pieces += [block(x, thick, (DOOR_HEIGHT_M + BEHIND_CASING_M, high), picture) for x in openings]
    across = (0, wall.length if style == "plaster" else surfaces.PATTERN_M)
    parts = [_mapped(piece, (0, 2), across, (0, CEILING_M)) for piece in pieces]
    parts += [block(x, (-HALF_WALL_M - 0.012, -HALF_WALL_M), (0, 0.1), WHITE) for x in stretches]
    return moved(parts, (wall.frame.x, wall.frame.y, 0), 90 * wall.frame.turns)
