"""Chooses which rooms have a door between them, and where the exit is."""

import itertools
import random
from dataclasses import dataclass

from simyard.scenes.generate.plan.floor_plan import FloorPlan, PlannedRoom
from simyard.scenes.generate.plan.geometry import HALF_WALL_M, LocalFrame, NoFit, Rect, inset, steps

EXIT_WIDTHS_M = (0.9, 1.2, 1.5, 1.8)
EXIT_WAY_M = 2.1  # from the wall's centre line, so a little over 2 m from its face
DOOR_WAY_M = 1.0
BESIDE_A_DOOR_M = 0.1  # kept clear on each side, for the frame
FROM_A_CORNER_M = 0.3
FIRST_LOOP_CHANCE, FURTHER_LOOP_CHANCE = 0.95, 0.3


@dataclass(frozen=True)
class Doorway:
    """One side of a door. The frame is at its middle, on the wall's centre line, and faces into `room`."""

    room: PlannedRoom
    frame: LocalFrame
    width: float

    def way(self, depth: float = DOOR_WAY_M) -> Rect:
        """The floor in front of it, which is kept clear."""
        half = self.width / 2 + BESIDE_A_DOOR_M
        return self.frame.rect(-half, -depth, half, -HALF_WALL_M)


Door = tuple[Doorway, Doorway]


def choose_doors(rng: random.Random, plan: FloorPlan) -> list[Door]:
    """Joins every room to its hall, directly where it can, and then adds doors that make loops."""
    doors: list[Door] = []
    for rooms in plan.storeys:
        possible = [door for pair in itertools.combinations(rooms, 2) if (door := _door_between(rng, plan, *pair))]
        rng.shuffle(possible)
        possible.sort(key=lambda door: door[0].room is not rooms[0])
        chosen: list[Door] = []
        loop_chance = FIRST_LOOP_CHANCE
        for door in possible:
            entered = {side.room for earlier in chosen for side in earlier}
            if any(side.room.type.is_private and side.room in entered for side in door):
                continue
            if door[1].room not in _joined_to(door[0].room, chosen):
                chosen.append(door)
            elif rng.random() < loop_chance:
                chosen.append(door)
                loop_chance = FURTHER_LOOP_CHANCE
        if len(_joined_to(rooms[0], chosen)) < len(rooms):
            raise NoFit
        doors += chosen
    return doors


def doors_on_loops(doors: list[Door]) -> list[Door]:
    """The doors that can be blocked with every room still reachable."""
    return [door for door in doors if door[1].room in _joined_to(door[0].room, [d for d in doors if d is not door])]


def possible_exits(rng: random.Random, plan: FloorPlan, width: float) -> list[Doorway]:
    """Lists the places for an exit in the ground floor's outer walls, in random order but with the hall's first."""
    exits = []
    for room in plan.storeys[0]:
        if room.type.is_private:
            continue
        floor = inset(room.outline, HALF_WALL_M - 0.001)
        margin = width / 2 + FROM_A_CORNER_M
        for wall in room.walls:
            for along in steps(margin, wall.length - margin, 0.5):
                doorway = Doorway(room, wall.frame.shifted(along, 0), width)
                outside = doorway.frame.rect(-width / 2, 0, width / 2, EXIT_WAY_M)
                if plan.is_outdoors(outside, 0) and floor.contains(doorway.way(EXIT_WAY_M).polygon):
                    exits.append(doorway)
    rng.shuffle(exits)
    return sorted(exits, key=lambda doorway: doorway.room is not plan.storeys[0][0])


def _joined_to(start: PlannedRoom, doors: list[Door]) -> set[PlannedRoom]:
    joined = {start}
    for _ in doors:
        joined |= {side.room for door in doors if door[0].room in joined or door[1].room in joined for side in door}
    return joined


def _door_between(rng: random.Random, plan: FloorPlan, first: PlannedRoom, second: PlannedRoom) -> Door | None:
    is_private = first.type.is_private or second.type.is_private
    width = rng.choice((0.9, 1.0) if is_private else (0.9, 1.0, 1.0, 1.2, 1.5))
    stairwell = plan.stairwell_in(first)
    margin = width / 2 + FROM_A_CORNER_M
    doors = []
    for wall, other in itertools.product(first.walls, second.walls):
        end, apart = wall.frame.local(other.frame.x, other.frame.y)
        if apart != 0 or (wall.frame.turns - other.frame.turns) % 4 != 2:
            continue
        for along in steps(max(end - other.length, 0) + margin, min(end, wall.length) - margin, 0.25):
            near = Doorway(first, wall.frame.shifted(along, 0), width)
            if not (stairwell and near.way().overlaps(stairwell.grown(0.1))):
                doors.append((near, Doorway(second, wall.frame.shifted(along, 0, 2), width)))
    return rng.choice(doors) if doors else None
