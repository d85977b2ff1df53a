"""Finds a place in a room for each arrangement of furniture."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from simyard.scenes.generate.furnishing.arrangements import HANGING_GAP_M, SKIRTING_GAP_M, Arrangement, PlacedThing
from simyard.scenes.generate.plan.floor_plan import FloorPlan, PlannedRoom
from simyard.scenes.generate.plan.floor_space import FloorSpace, Prism
from simyard.scenes.generate.plan.geometry import HALF_WALL_M, LocalFrame, Rect, steps

MAX_PLACES_TRIED = 150
# Kept clear in front of a thing, or all round a free-standing one, so that nothing hides it.
IN_FRONT_M, ALL_ROUND_M = 0.6, 0.3
HEAD_HEIGHT_M = 1.8
DAYLIGHT_M = 2.0  # open air outside a window


@dataclass
class Furnisher:
    """Fills one room. `items` are in the building's coordinates, with heights from the room's floor."""

    plan: FloorPlan
    room: PlannedRoom
    space: FloorSpace
    items: list[PlacedThing] = field(default_factory=list)

    def place(self, rng: random.Random, arrangement: Arrangement) -> bool:
        """Puts the arrangement somewhere in the room, and returns whether a place was found."""
        extent = arrangement.box
        frames = list(self._in_the_open(extent.rect) if arrangement.place == "open" else self._at_walls(arrangement))
        rng.shuffle(frames)
        if faced := next((item.frame for item in self.items if item.name == arrangement.faces), None):
            frames.sort(key=lambda frame: _looking_away(faced, frame))
        return any(self._claim(arrangement, extent, frame) for frame in frames[:MAX_PLACES_TRIED])

    def _claim(self, arrangement: Arrangement, extent: Prism, frame: LocalFrame) -> bool:
        west, south, east, _ = extent.rect
        if arrangement.place == "open":
            clear = Prism(frame.rect(*extent.rect.grown(ALL_ROUND_M)), 0, HEAD_HEIGHT_M)
        else:
            in_front = frame.rect(west, south - IN_FRONT_M, east, south)
            clear = Prism(in_front, extent.low, max(extent.high, HEAD_HEIGHT_M))
        if arrangement.place == "outer wall":
            outside = frame.rect(west, HALF_WALL_M + HANGING_GAP_M, east, DAYLIGHT_M)
            if not self.plan.is_outdoors(outside, self.room.storey):
                return False
        items = arrangement.at(frame)
        boxes = [item.box for item in items]
        goals = [box.rect for item, box in zip(items, boxes, strict=True) if item.is_goal]
        if not self.space.claim(boxes, [clear], goals=goals):
            return False
        self.items += items
        return True

    def _at_walls(self, arrangement: Arrangement) -> Iterator[LocalFrame]:
        (west, _, east, _), low, _ = arrangement.box
        margin = HALF_WALL_M + (0.25 if low > 0 else SKIRTING_GAP_M)
        back = arrangement.off_wall_m
        for wall in self.room.walls:
            for along in steps(margin - west, wall.length - margin - east, 0.2):
                yield wall.frame.shifted(along, -back)

    def _in_the_open(self, extent: Rect) -> Iterator[LocalFrame]:
        west, south, east, north = self.room.outline.bounds
        for turns in (0, 1):
            reach = LocalFrame(turns=turns).rect(*extent.grown(HALF_WALL_M + ALL_ROUND_M))
            for x in steps(west - reach.west, east - reach.east, 0.25):
                for y in steps(south - reach.south, north - reach.north, 0.25):
                    yield LocalFrame(x, y, turns)


def _looking_away(seat: LocalFrame, thing: LocalFrame) -> float:
    """Scores a place for a thing, lowest where it is straight ahead of the seat and turned towards it."""
    across, ahead = seat.local(thing.x, thing.y)
    is_opposite = (seat.turns - thing.turns) % 4 == 2 and ahead < 0
    return abs(across) if is_opposite else 100.0
