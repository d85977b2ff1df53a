"""Ways for an item to come to rest in a place, and for the hand to bring it there."""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import Load
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.paths import line_clearance
from simyard.robot.skills.poses import UP
from simyard.robot.skills.scene_model import Box, SceneModel

REST_GAP_M = 0.002  # let go just above the surface, so that the item is not pressed into it
EDGE_M = 0.018  # kept from a region's edge, since the item shifts as it settles
WAY_OUT_M = 0.24  # farther than any drawer or shelf is deep
SLANTS = (0.25, 0.5)  # of a way out that passes an overhang, such as the handle of the drawer above
# Heights to let go from, lowest first. The hand may not fit into a basket, so those go higher.
DROPS_ONTO_M = (0.0, 0.012)
DROPS_INTO_M = (0.0, 0.015, 0.03, 0.05, 0.075, 0.1, 0.13)
# Of the room that a region leaves, to either side of its middle.
OFFSET_SHARES = (0, 0.5, -0.5, 1, -1)
FINE_OFFSET_SHARES = (0, 0.15, -0.15, 0.3, -0.3, 0.45, -0.45)
BRUSHING_M = -0.005
MAX_CANDIDATES, MAX_TRIED, MAX_HEIGHTS = 90, 700, 14  # they bound the time that planning takes


@dataclass(frozen=True)
class Spot:
    """Where an item is wanted. Its box has z as the way up."""

    box: Box
    inside: bool  # the item's origin must be within the box; otherwise the item stands on it
    share: float = 0.0  # from -1 to 1 along the box, to leave room for other items

    def holds(self, position: np.ndarray) -> bool:
        x, y, z = (position - self.box.centre) @ self.box.axes
        top = self.box.half[2] + (0 if self.inside else 0.12)
        return bool(abs(x) < self.box.half[0] and abs(y) < self.box.half[1] and -self.box.half[2] - 0.01 < z < top)


@dataclass(frozen=True)
class PlacementCandidate:
    """A pose in which the item would rest, whichever way it is held."""

    item_pose: np.ndarray
    way_out: np.ndarray  # from there to open space
    cost: float


@dataclass(frozen=True)
class Placement:
    """Where the hand lets the item go, and the pose from which it goes in."""

    hand: np.ndarray
    entry: np.ndarray
    item_pose: np.ndarray
    cost: float


def upright(box: Box) -> Box:
    """Gives the same box, with its axes renamed so that z points up. A flat box keeps its face as z."""
    top = int(np.argmin(box.half) if box.half.min() < 0.01 else np.argmax(np.abs(box.axes[2])))
    order = [*sorted((axis for axis in range(3) if axis != top), key=lambda axis: -box.half[axis]), top]
    axes = box.axes[:, order] * np.sign(box.axes[2, top])
    axes[:, 1] = poses.cross(axes[:, 2], axes[:, 0])
    return Box(box.centre, axes, box.half[order])


class PlacementCandidates:
    """Finds resting poses, cheapest first and only as they are asked for, so the scene must stand still meanwhile.

    Where there is no clear way in, it looks more closely, and lets the item brush past.
    """

    def __init__(self, scene: SceneModel, checker: CollisionChecker, item: SceneItem, spot: Spot) -> None:
        self._found: list[PlacementCandidate] = []
        for shares, needed in ((OFFSET_SHARES, 0), (FINE_OFFSET_SHARES, BRUSHING_M)):
            search = _settled(checker, item, spot, _lowest_poses(scene, item, spot, shares), needed)
            self._unfound = itertools.islice(search, MAX_CANDIDATES)
            if cheapest := next(iter(self), None):
                break
        self.least_cost = cheapest.cost if cheapest else math.inf

    def __iter__(self) -> Iterator[PlacementCandidate]:
        yield from self._found
        for candidate in self._unfound:
            self._found.append(candidate)
            yield candidate


def _lowest_poses(
    scene: SceneModel, item: SceneItem, spot: Spot, shares: tuple[float, ...]
) -> Iterator[tuple[float, np.ndarray]]:
    """Costs and poses, cheapest first, of the item sunk a little into the spot's floor."""
    now = scene.pose_of(item)
    box = spot.box
    corners = (scene.corners_of(item) - now[:3, 3]) @ now[:3, :3]
    leeway = np.maximum(box.half[:2] - EDGE_M, 0)
    wanted = np.array([spot.share * leeway[0], 0])
    offsets = {tuple(np.trunc(leeway * pair * 200) / 200) for pair in itertools.product(shares, repeat=2)}
    options = [
        (cost + 6 * poses.length(offset - wanted), rotation, offset)
        for rotation, cost in _rotations(scene, item, box)
        for offset in map(np.array, sorted(offsets))
    ]
    floor = -box.half[2] if spot.inside else box.half[2]
    for cost, rotation, offset in sorted(options, key=lambda option: option[0])[:MAX_TRIED]:
        lowest = float((corners @ rotation.T @ box.axes[:, 2]).min())
        yield cost, poses.pose(box.centre + box.axes @ (*offset, floor - lowest - 0.003), rotation)


def _settled(
    checker: CollisionChecker, item: SceneItem, spot: Spot, starts: Iterator[tuple[float, np.ndarray]], needed: float
) -> Iterator[PlacementCandidate]:
    """Raises each pose until it is clear. Raising only adds cost, so a best-first search yields the cheapest first."""
    frontier = [(cost, number, 1, where) for number, (cost, where) in enumerate(starts)]
    while frontier:
        cost, number, tries, where = heapq.heappop(frontier)
        room = checker.item_clearance(item, where)
        if room >= REST_GAP_M - 0.0005:
            is_there = not spot.inside or spot.holds(where[:3, 3] + 0.004 * UP)
            if is_there and (way_out := _way_out(checker, item, where, spot.box, needed)) is not None:
                yield PlacementCandidate(where, way_out, cost)
        elif tries < MAX_HEIGHTS:
            rise = min(max(REST_GAP_M - room, 0.003), 0.012)
            raised = poses.shifted(where, rise * spot.box.axes[:, 2])
            heapq.heappush(frontier, (cost + 12 * rise, number, tries + 1, raised))


def best_placement(
    checker: CollisionChecker,
    options: PlacementCandidates,
    spot: Spot,
    load: Load,
    joints: np.ndarray,
    needed: float,
) -> Placement | None:
    assert load.in_hand is not None
    best = None
    hand_in_item = poses.inverse(load.in_hand)
    drops_m = DROPS_INTO_M if spot.inside else DROPS_ONTO_M
    for rest in options:
        if best and rest.cost >= best.cost:
            break
        hand = rest.item_pose @ hand_in_item
        if hand[2, 2] > 0.2:
            continue
        for drop in drops_m if rest.way_out[2] > 0 else (0.0, 0.006):
            cost = rest.cost + 5 * drop + 0.15 * (1 + hand[2, 2])
            lifted = poses.shifted(hand, drop * UP)
            if best and cost >= best.cost:
                break
            without_item = Load(load.width, load.item, poses.shifted(load.in_hand, 50 * hand[2, :3]))
            if checker.clearance(lifted, without_item) < needed + 0.002:
                continue
            rise = 0.008 if rest.way_out[2] <= 0 else max(0, drop + 0.03 - rest.way_out[2])
            entry = poses.shifted(hand, rest.way_out + UP * rise)
            if _can_enter(checker, entry, lifted, load, joints, needed):
                best = Placement(lifted, entry, lifted @ load.in_hand, cost)
            break
    return best


def _can_enter(
    checker: CollisionChecker, entry: np.ndarray, hand: np.ndarray, load: Load, joints: np.ndarray, needed: float
) -> bool:
    if line_clearance(checker, hand, entry, load, needed - 0.002) < needed - 0.002:
        return False
    for stop in (entry, hand):
        reached = checker.joints_for(stop, joints)
        if reached is None or checker.clearance(stop, load, reached) < needed - 0.002:
            return False
        joints = reached
    return True


def _rotations(scene: SceneModel, item: SceneItem, box: Box) -> Iterator[tuple[np.ndarray, float]]:
    """Yields rotations and their costs: as it stands, turned about the vertical; square to the box; on its side."""
    now = scene.pose_of(item)[:3, :3]
    up = box.axes[:, 2]
    biggest = max(scene.boxes(scene.geoms_of(item)), key=lambda part: part.half.prod())
    own_up = now[:, np.argmax(np.abs(now[2]))]
    own_up = own_up * np.sign(own_up[2])
    level = poses.turn(poses.unit(poses.cross(own_up, up)) * math.acos(np.clip(own_up @ up, -1, 1)))
    side = level @ biggest.axes[:, np.argmin(np.abs(biggest.axes[2]))]
    to_square = math.atan2(side @ box.axes[:, 1], side @ box.axes[:, 0])
    turns = [0.0, *((quarter * math.pi / 4 - to_square + math.pi) % math.tau - math.pi for quarter in range(8))]
    for number, angle in enumerate(turns):
        is_square = number % 2 == 1
        standing = poses.turn(angle * up) @ level @ now
        yield standing, 0.12 * abs(angle) + (0 if is_square else 0.02)
        for axis, sign in itertools.product(range(2), (1, -1)) if is_square else ():
            yield poses.turn(sign * math.pi / 2 * box.axes[:, axis]) @ standing, 1.2 + 0.12 * abs(angle)


def _way_out(
    checker: CollisionChecker, item: SceneItem, resting: np.ndarray, box: Box, needed: float
) -> np.ndarray | None:
    """Upwards if that is open, or else sideways or aslant; as far as it takes to come clear."""
    level = [sign * poses.unit(box.axes[:, axis] * (1, 1, 0)) for axis in (1, 0) for sign in (1, -1)]
    for direction in (UP, *level, *(poses.unit(UP + slant * side) for slant in SLANTS for side in level)):
        is_up = direction[2] > 0
        clear_from = 0.04
        for far in np.arange(0.02, WAY_OUT_M + 0.001, 0.02):
            room = checker.item_clearance(item, poses.shifted(resting, far * direction + (0 if is_up else 0.003) * UP))
            if room < needed:
                break
            if not is_up:  # sideways, it is clear once there is room above it
                room = checker.item_clearance(item, poses.shifted(resting, far * direction + 0.05 * UP))
            if room < (0.02 if is_up else 0.01):
                clear_from = far + 0.03
            elif is_up and far > clear_from + 0.07:
                return np.asarray(clear_from * direction)
        else:
            return np.asarray(clear_from * direction)
    return None
