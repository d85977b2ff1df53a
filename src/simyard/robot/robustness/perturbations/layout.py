"""Slides the task's objects to other places, where the instruction still describes them."""

from collections import Counter

import numpy as np

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.robustness.moved_items import anchors_a_region, names_item

DISTANCES_M = {1: (0.01, 0.03), 2: (0.03, 0.05), 3: (0.05, 0.08), 4: (0.08, 0.11), 5: (0.11, 0.15)}
DIRECTIONS = 24
FINGER_ROOM_M = 0.04  # between two things, unless they had less before
DOOR_ROOM_M = 0.16  # the same, beside something with a drawer or a door
REACH_M = (0.42, 0.76)  # from the robot's base


def move_objects(simulator: LiberoSimulator, level: int, rng: np.random.Generator) -> None:
    for group in _groups(simulator):
        angles = rng.uniform(0, 2 * np.pi) + np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
        distance_m = rng.uniform(*DISTANCES_M[level])
        names = [item.name for item in group]
        shifts = distance_m * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(DIRECTIONS)])
        # The first direction that lacks no room, or else the one that lacks least.
        for shift in shifts[np.argsort(_room_lacking_m(simulator, group, shifts).round(3), kind="stable")].tolist():
            if not simulator.items.would_disturb(names, shift):
                for name in names:
                    simulator.items.shift(name, shift)
                break


def _groups(simulator: LiberoSimulator) -> list[list[SceneItem]]:
    """Lists what moves as one: each loose object or fixture of the goal, with whatever rests on it."""
    items = {item.name: item for item in simulator.items.layout.items}
    goal = simulator.goal.predicates
    words = [word for predicate in goal for word in predicate.split()[1:]]
    named = [item for item in items.values() if any(names_item(word, item.name) for word in words)]
    stacks = list[list[SceneItem]]()
    taken = set[str]()
    for name in sorted(items, key=lambda name: simulator.items.position_of(name)[2]):
        if stack := [items[member] for member in simulator.items.with_its_load(name) if member not in taken]:
            taken |= {item.name for item in stack}
            stacks += [] if any(anchors_a_region(item.name, goal) for item in stack) else [stack]
    # Only its place among the rest tells one of two like objects from the other, as in "the bowl next to the plate".
    kinds = Counter(item.kind for item in items.values())
    named_kinds = {item.kind for item in named}
    if any(kinds[kind] > 1 for kind in named_kinds):
        return [[item for stack in stacks for item in stack]] if stacks else []
    return [stack for stack in stacks if any(item.movable or item in named for item in stack)]


def _room_lacking_m(simulator: LiberoSimulator, group: list[SceneItem], shifts: np.ndarray) -> np.ndarray:
    """Measures by how much more than now each shift would crowd other things, or leave the arm's reach."""
    ways = np.vstack([[0, 0], shifts[:, :2]])
    base = simulator.physics.data.body("robot0_base").xpos[:2]
    lacking = np.zeros(len(ways))
    obstacles = [
        (_footprint(simulator, item), _room_m(item)) for item in simulator.items.layout.items if item not in group
    ]
    obstacles += [(patch, FINGER_ROOM_M) for patch in _goal_patches(simulator)]
    for item in group:
        low, high = _footprint(simulator, item)
        reach_m = np.linalg.norm((low + high) / 2 + ways - base, axis=1)
        excesses = [REACH_M[0] - reach_m, reach_m - REACH_M[1]]
        for (other_low, other_high), room_m in obstacles:
            gap_m = np.maximum(other_low - (high + ways), low + ways - other_high).max(axis=1)
            excesses.append(max(room_m, _room_m(item)) - gap_m)
        lacking += sum((excess - max(excess[0], 0)).clip(0) for excess in excesses)
    return lacking[1:]


def _room_m(item: SceneItem) -> float:
    return DOOR_ROOM_M if "open" in item.joint_ranges else FINGER_ROOM_M


def _footprint(simulator: LiberoSimulator, item: SceneItem) -> tuple[np.ndarray, np.ndarray]:
    """Gives the least and the greatest x and y of an item's solid parts."""
    model = simulator.physics.model
    data = simulator.physics.data
    is_own = model.body_rootid[model.geom_bodyid] == model.body(item.root_body).id
    geoms = np.flatnonzero(is_own & ((model.geom_contype | model.geom_conaffinity) != 0))
    turns = data.geom_xmat[geoms].reshape(-1, 3, 3)
    centres = data.geom_xpos[geoms] + np.einsum("gij,gj->gi", turns, model.geom_aabb[geoms, :3])
    halves = np.einsum("gij,gj->gi", np.abs(turns), model.geom_aabb[geoms, 3:])
    return (centres - halves).min(axis=0)[:2], (centres + halves).max(axis=0)[:2]


def _goal_patches(simulator: LiberoSimulator) -> list[tuple[np.ndarray, np.ndarray]]:
    """Lists the parts of the table on which the goal wants something put."""
    places = {predicate.split()[-1] for predicate in simulator.goal.predicates}
    sites = [
        place
        for place in sorted(places)
        if not any(names_item(place, item.name) for item in simulator.items.layout.items)
    ]
    boxes = (
        (simulator.physics.data.site(name).xpos[:2], simulator.physics.model.site(name).size[:2]) for name in sites
    )
    return [(centre - half, centre + half) for centre, half in boxes]
