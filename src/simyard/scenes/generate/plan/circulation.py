"""Sets aside the floor that stairs, doors, the exit and the pallets need, before any furniture comes in."""

import random
from dataclasses import dataclass

from simyard.scenes.generate.plan.doors import EXIT_WAY_M, Door, Doorway, choose_doors, doors_on_loops, possible_exits
from simyard.scenes.generate.plan.floor_plan import RUN_M, STAIR_WIDTH_M, FloorPlan, PlannedRoom
from simyard.scenes.generate.plan.floor_space import FloorSpace, Prism
from simyard.scenes.generate.plan.geometry import HALF_WALL_M, LocalFrame, NoFit, steps

PALLET_M = (1.2, 0.8)  # a European pallet
RAILING_M = 0.09
STAIR_LANDING_M = 1.0
GATE_M = 0.45  # how far from a door, a step or a pallet a body must be able to stand
PALLET_FROM_WALL_M = HALF_WALL_M + 0.04
MAX_EXITS_TRIED = 30


@dataclass(frozen=True)
class Circulation:
    """A building's doors, its exit and the floor that is left for furniture.

    The furniture is the same in every variant, so each pallet's place stays free in all of them.
    """

    doors: list[Door]
    exit: Doorway
    pallets: dict[str, tuple[PlannedRoom, LocalFrame]]  # by variant
    spaces: dict[PlannedRoom, FloorSpace]


def plan_circulation(rng: random.Random, plan: FloorPlan, exit_width: float) -> Circulation:
    """Chooses the doors, the exit and the pallets' places. Raises NoFit where they get in each other's way."""
    spaces = {room: FloorSpace(room.outline) for room in plan.rooms}
    for hall, *_ in plan.storeys:
        if plan.stairwell_in(hall):
            _claim_stairs(spaces[hall], plan, hall.storey)
    doors = choose_doors(rng, plan)
    blocked = _doorway_to_block(rng, plan, doors)
    for side in (side for door in doors for side in door if side is not blocked):
        if not spaces[side.room].claim([], [Prism(side.way())], [side.frame.point(0, -HALF_WALL_M - GATE_M)]):
            raise NoFit
    if blocked and not _claim_pallet(spaces[blocked.room], blocked.frame, Prism(blocked.way())):
        raise NoFit
    exits = possible_exits(rng, plan, exit_width)[:MAX_EXITS_TRIED]
    exit = next((way for way in exits if _claim_pallet(spaces[way.room], way.frame, Prism(way.way(EXIT_WAY_M)))), None)
    if exit is None:
        raise NoFit
    pallets = {
        "pallet_at_exit": (exit.room, exit.frame),
        "pallet_beside_exit": (exit.room, _claim_beside(spaces[exit.room], exit)),
    }
    if blocked:
        pallets["pallet_in_doorway"] = (blocked.room, blocked.frame)
    placed = {name: (room, frame.shifted(0, -PALLET_FROM_WALL_M)) for name, (room, frame) in pallets.items()}
    return Circulation(doors, exit, placed, spaces)


def _claim_stairs(space: FloorSpace, plan: FloorPlan, storey: int) -> None:
    stairs = plan.stairs
    clear = []
    gates = []
    if storey < len(plan.storeys) - 1:
        clear.append(Prism(stairs.rect(-STAIR_LANDING_M, -STAIR_WIDTH_M, 0, 0)))
        gates.append(stairs.point(-RAILING_M - GATE_M, -STAIR_WIDTH_M / 2))
    if storey > 0:
        clear.append(Prism(stairs.rect(RUN_M, -STAIR_WIDTH_M, RUN_M + STAIR_LANDING_M, 0)))
        gates.append(stairs.point(RUN_M + GATE_M, -STAIR_WIDTH_M / 2))
    if not space.claim([Prism(stairs.rect(-RAILING_M, -STAIR_WIDTH_M - RAILING_M, RUN_M + 0.04, 0))], clear, gates):
        raise NoFit


def _doorway_to_block(rng: random.Random, plan: FloorPlan, doors: list[Door]) -> Doorway | None:
    """Picks a door on a loop for the pallet: a hall's if it can, as most paths use those, and the side away from it."""
    on_loops = doors_on_loops(doors)
    from_halls = [door for door in on_loops if door[0].room is plan.storeys[door[0].room.storey][0]]
    return rng.choice(from_halls or on_loops)[1] if on_loops else None


def _claim_pallet(space: FloorSpace, wall: LocalFrame, *clear: Prism) -> bool:
    half = PALLET_M[0] / 2
    front = -PALLET_FROM_WALL_M - PALLET_M[1]
    pallet = Prism(wall.rect(-half, front, half, -HALF_WALL_M))
    return space.claim([pallet], clear, [wall.point(0, front - GATE_M)])


def _claim_beside(space: FloorSpace, exit: Doorway) -> LocalFrame:
    """Claims the nearest place for a pallet along a wall that is well out of the exit's way."""
    margin = PALLET_M[0] / 2 + 0.1
    walls = exit.room.walls
    frames = [wall.frame.shifted(along, 0) for wall in walls for along in steps(margin, wall.length - margin, 0.25)]
    frames.sort(key=lambda frame: abs(frame.x - exit.frame.x) + abs(frame.y - exit.frame.y))
    for frame in frames:
        if _claim_pallet(space, frame):
            return frame
    raise NoFit
