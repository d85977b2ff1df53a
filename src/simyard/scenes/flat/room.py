"""A rectangular room: its shell, and the things put in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PIL import Image

from simyard.scenes.flat import pictures
from simyard.scenes.flat.furniture import WHITE
from simyard.scenes.flat.parts import FlatPart, block, mapped, moved
from simyard.scenes.generate.plan.geometry import CEILING_M, DOOR_HEIGHT_M, HALF_SLAB_M, HALF_WALL_M
from simyard.scenes.generate.solids import Span
from simyard.scenes.generate.textures import patterns

# How a thing with its back to each wall is turned.
TURNS = {"north": 0, "west": 90, "south": 180, "east": 270}


class Furnishing(NamedTuple):
    """A named thing in a room, which a goal can ask for."""

    name: str
    parts: list[FlatPart]
    position: tuple[float, float, float]
    turn_deg: float


@dataclass
class FlatRoom:
    """Collects the things in one room, and builds its floor, walls and ceiling."""

    name: str
    x: Span
    y: Span
    storey: int
    paint: str
    flooring: Callable[[float, float], Image.Image]
    doors: dict[str, list[Span]] = field(default_factory=dict)
    # The x span and south edge of a stairwell along the north wall: in the ceiling downstairs, the floor upstairs.
    stairwell: tuple[Span, float] | None = None
    things: list[Furnishing] = field(default_factory=list)
    _rugs: list[tuple[Span, Span, str, str]] = field(default_factory=list)

    def put(self, name: str, parts: list[FlatPart], x: float, y: float, z: float = 0, turn_deg: float = 0) -> None:
        self.things.append(Furnishing(name, parts, (x, y, z), turn_deg))

    def against(self, wall: str, along: float, name: str, parts: list[FlatPart], z: float = 0, gap: float = 0) -> None:
        inner = self._wall_line(wall) + (HALF_WALL_M + gap) * (1 if wall in ("south", "west") else -1)
        x, y = (along, inner) if wall in ("north", "south") else (inner, along)
        self.put(name, parts, x, y, z, TURNS[wall])

    def lay_rug(self, x: Span, y: Span, ground: str, pattern: str) -> None:
        self._rugs.append((x, y, ground, pattern))

    def shell(self) -> list[Furnishing]:
        floor = self._floor_picture()
        ceiling = patterns.plaster("#fffefa")
        floors = [block(x, y, (-HALF_SLAB_M, 0), floor) for x, y in self._slab(holed=self.storey == 1)]
        overhead = (CEILING_M, CEILING_M + HALF_SLAB_M)
        ceilings = [block(x, y, overhead, ceiling) for x, y in self._slab(holed=self.storey == 0)]
        named = {
            "Floor": [mapped(part, (0, 1), self.x, self.y) for part in floors],
            "Ceiling": [mapped(part, (0, 1), self.x, self.y) for part in ceilings],
            **{f"Wall{wall.title()}": self._wall(wall) for wall in TURNS},
        }
        return [Furnishing(name, parts, (0, 0, 0), 0) for name, parts in named.items()]

    def _wall_line(self, wall: str) -> float:
        return {"south": self.y[0], "north": self.y[1], "west": self.x[0], "east": self.x[1]}[wall]

    def _slab(self, *, holed: bool) -> list[tuple[Span, Span]]:
        if not (holed and self.stairwell):
            return [(self.x, self.y)]
        (west, east), south = self.stairwell
        beside = (south, self.y[1])
        return [(self.x, (self.y[0], south)), ((self.x[0], west), beside), ((east, self.x[1]), beside)]

    def _floor_picture(self) -> Image.Image:
        origin, size = np.array([self.x[0], self.y[0]]), np.array([np.ptp(self.x), np.ptp(self.y)])
        width, height = (round(side * patterns.FLOOR_PX_PER_M) for side in size)
        floor = self.flooring(*size).resize((width, height))
        for x, y, ground, pattern in self._rugs:
            box_m = x[0] - self.x[0], self.y[1] - y[1], x[1] - x[0], y[1] - y[0]
            left, top, wide, tall = (round(metres * patterns.FLOOR_PX_PER_M) for metres in box_m)
            floor.paste(patterns.rug(wide, tall, ground, pattern), (left, top))
        footprints = []
        for thing in self.things:
            points = np.concatenate([part.shape.points for part in moved(thing.parts, thing.position, thing.turn_deg)])
            low = (points[points[:, 2] < 0.3, :2] - origin) / size
            if len(low):
                west, south = low.min(axis=0)
                east, north = low.max(axis=0)
                footprints.append((west, south, east, north))
        return pictures.with_shadows(floor, footprints)

    def _wall(self, wall: str) -> list[FlatPart]:
        runs_east = wall in ("north", "south")
        span = self.x if runs_east else self.y
        line = self._wall_line(wall)
        inward = 1 if wall in ("south", "west") else -1

        def piece(along: Span, z: Span, thickness: float, paint: str | Image.Image) -> FlatPart:
            across = (line, line + inward * thickness)
            part = block(along, across, z, paint) if runs_east else block(across, along, z, paint)
            return part if isinstance(paint, str) else mapped(part, (0 if runs_east else 1, 2), span, (0, CEILING_M))

        plaster = patterns.plaster(self.paint)
        doors = sorted(self.doors.get(wall, []))
        edges = [span[0], *(edge for door in doors for edge in door), span[1]]
        low, high = 0.001 - HALF_SLAB_M, CEILING_M + HALF_SLAB_M - 0.001
        parts = []
        for stretch in zip(edges[::2], edges[1::2], strict=True):
            parts.append(piece(stretch, (low, high), HALF_WALL_M, plaster))
            parts.append(piece(stretch, (0, 0.1), HALF_WALL_M + 0.012, WHITE))
        for start, end in doors:
            parts.append(piece((start, end), (DOOR_HEIGHT_M, high), HALF_WALL_M, plaster))
            frame = [
                (post, (0.0, DOOR_HEIGHT_M - 0.01)) for post in ((start - 0.07, start + 0.01), (end - 0.01, end + 0.07))
            ]
            frame.append(((start - 0.07, end + 0.07), (DOOR_HEIGHT_M - 0.01, DOOR_HEIGHT_M + 0.07)))
            parts += [piece(along, z, HALF_WALL_M + 0.018, WHITE) for along, z in frame]
        return parts
