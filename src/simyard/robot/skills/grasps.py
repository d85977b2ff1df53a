"""Ways to pinch a shape that is made of boxes or points, best first."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import ArmChecker, Load
from simyard.robot.skills.paths import line_clearance
from simyard.robot.skills.poses import UP
from simyard.robot.skills.scene_model import Box

FULLY_OPEN_M = 0.08
WIDEST_M = 0.07  # leaves half a centimetre on each side
FINGER_HALF_WIDTH_M = 0.009
DEPTH_M = 0.02  # the palm is 3 cm behind the fingertips
FINGER_FITS_M = 0.025  # a gap in a shape that a finger can enter
APPROACH_M = 0.06  # the straight last stretch, longer than the fingers
POINT_SPACING_M = 0.007  # under a finger's half-width, so that no pinch misses a box
TILTS = np.radians([0, 25, -25, 50, -50, 75, -75, 90, -90])
# Rolls and leans of the hand on a handle, in radians, squarest first.
HANDLE_ANGLES = ((0, 0), (0.6, 0), (-0.6, 0), (0.95, 0), (-0.95, 0), (0, 0.5), (0, -0.5), (0, 0.9), (0, -0.9))
HALF_TURN = np.diag([-1.0, -1.0, 1.0, 1.0])


@dataclass(frozen=True)
class Grasp:
    """A pose of the hand on a shape. A lower cost is better."""

    hand: np.ndarray
    width: float  # of what lies between the fingers
    opening: float  # of the fingers, on the way in
    cost: float

    @property
    def standoff(self) -> np.ndarray:
        return poses.shifted(self.hand, -APPROACH_M * self.hand[:3, 2])


def grasps_to_lift(boxes: list[Box], hand_now: np.ndarray) -> list[Grasp]:
    cloud = np.vstack([box.points(POINT_SPACING_M) for box in boxes])
    middle = np.average([box.centre for box in boxes], axis=0, weights=[box.half.prod() for box in boxes])
    return ranked_pinches(cloud, middle, (tried for box in boxes for tried in _across(box)), hand_now)


def ranked_pinches(
    cloud: np.ndarray, middle: np.ndarray, tries: Iterable[tuple[np.ndarray, np.ndarray]], hand_now: np.ndarray
) -> list[Grasp]:
    """Fits the hand to a shape's points, at each place and rotation in `tries`, and sorts the grasps for lifting."""
    grasps = []
    for hand, width in _distinct(_pinch(cloud, at, rotation) for at, rotation in tries):
        lever = hand[:3, 3] - middle
        # Fingers resist a turn about their closing axis least.
        sag = abs(poses.cross(lever, UP) @ hand[:3, 0])
        tilt = math.acos(np.clip(-hand[2, 2], -1, 1))
        cost = 0.5 * tilt + 2 * poses.length(lever[:2]) + 5 * sag + 15 * max(0, width - 0.055) - lever[2]
        grasps += _both_ways_round(hand, width, cost, hand_now)
    return sorted(grasps, key=lambda grasp: grasp.cost)


def grasps_of_handles(boxes: list[Box], hand_now: np.ndarray) -> list[Grasp]:
    """Lists grasps of the bars and ridges of a drawer, door or knob, best first."""
    grasps = []
    for box in boxes:
        thinnest, second, longest = np.argsort(box.half)
        if box.half[second] > 0.026 or box.half[thinnest] < 0.006 or box.half[longest] < 0.02:
            continue
        bar = box.axes[:, longest]
        flat = box.axes[:, thinnest]
        is_round = box.half[second] < 1.5 * box.half[thinnest]
        for angle in np.radians(np.arange(0, 360, 15 if is_round else 180)):
            closing = poses.turn(angle * bar) @ flat
            pointing = poses.cross(bar, closing)
            square = poses.hand_rotation(closing, pointing)
            for roll, lean in HANDLE_ANGLES:
                rotation = poses.turn(roll * pointing) @ poses.turn(lean * closing) @ square
                if rotation[2, 2] < 0.05:
                    at = box.centre + pointing * min(0.002, DEPTH_M - box.reach(pointing))
                    width = 2 * (box.reach(closing) / math.cos(roll) + FINGER_HALF_WIDTH_M * abs(math.tan(roll)))
                    cost = 0.4 * abs(roll) + 0.3 * abs(lean) + 0.2 * rotation[2, 2] - 2 * box.half[longest]
                    grasps += _both_ways_round(poses.pose(at, rotation), width, cost, hand_now)
    return sorted((grasp for grasp in grasps if grasp.width < WIDEST_M), key=lambda grasp: grasp.cost)


def with_clearance(checker: ArmChecker, grasp: Grasp, needed: float) -> Grasp | None:
    """Gives the grasp if the hand has a clear way in, with the fingers less far apart if need be."""
    for opening in dict.fromkeys((grasp.opening, min(grasp.opening, _opening(grasp.width, 0.014)))):
        load = Load(opening)
        fits = checker.clearance(grasp.hand, load) >= needed
        if fits and line_clearance(checker, grasp.hand, grasp.standoff, load, needed) >= needed:
            return replace(grasp, opening=opening)
    return None


def _opening(width: float, spare: float) -> float:
    """Rounds an opening up to a centimetre, which is how far the fingers move in a step."""
    return min(FULLY_OPEN_M, math.ceil((width + spare) * 100) / 100)


def turnings(hand: np.ndarray, hand_now: np.ndarray) -> list[tuple[np.ndarray, float]]:
    """Gives a pose both ways round, each with the angle by which the hand must turn to reach it."""
    return [(pose, poses.length(poses.difference(hand_now, pose)[1])) for pose in (hand, hand @ HALF_TURN)]


def untried(grasps: list[Grasp], failed: list[Grasp]) -> Iterator[Grasp]:
    return (grasp for grasp in grasps if all(poses.distance(grasp.hand, other.hand) > 0.02 for other in failed))


def _both_ways_round(hand: np.ndarray, width: float, cost: float, hand_now: np.ndarray) -> list[Grasp]:
    return [Grasp(pose, width, _opening(width, 0.028), cost + 0.12 * angle) for pose, angle in turnings(hand, hand_now)]


def _across(box: Box) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Points in a box, and hands that would close across it there."""
    for axis in range(3):
        normal = box.axes[:, axis]
        others = [other for other in range(3) if other != axis]
        is_edge_on = box.half.min() < 0.006 and box.half[axis] > box.half.min()
        if 2 * box.half[axis] > WIDEST_M or is_edge_on or abs(normal[2]) > 0.85:
            continue
        along = [sign * (box.half[o] - 0.02) * box.axes[:, o] for o in others if box.half[o] > 0.04 for sign in (1, -1)]
        for closing in [poses.unit(normal * (1, 1, 0)), *([normal] if abs(normal[2]) > 0.25 else [])]:
            down = poses.unit(closing * closing[2] - UP)
            for tilt in TILTS:
                rotation = poses.hand_rotation(closing, poses.turn(tilt * closing) @ down)
                yield from ((box.centre + offset, rotation) for offset in (np.zeros(3), *along))


def _pinch(cloud: np.ndarray, at: np.ndarray, rotation: np.ndarray) -> tuple[np.ndarray, float] | None:
    """Slides the hand onto the part of the shape that lies on its line through `at`, and centres it."""
    points = (cloud - at) @ rotation
    points = points[np.abs(points[:, 1]) < FINGER_HALF_WIDTH_M]
    ahead = points[np.abs(points[:, 0]) < 0.012, 2]
    if not len(ahead):
        return None
    depth = min(ahead.min() + DEPTH_M, ahead.max() - 0.004, points[:, 2].max() - 0.012)
    across = np.sort(points[(points[:, 2] < depth + 0.008) & (points[:, 2] > depth - 0.03), 0])
    if not len(across) or depth < ahead.min():
        return None
    part = min(np.split(across, np.flatnonzero(np.diff(across) > FINGER_FITS_M) + 1), key=lambda xs: np.abs(xs).min())
    if part[-1] - part[0] > WIDEST_M:
        return None
    return poses.pose(at + rotation @ ((part[0] + part[-1]) / 2, 0, depth), rotation), float(part[-1] - part[0])


def _distinct(pinches: Iterator[tuple[np.ndarray, float] | None]) -> list[tuple[np.ndarray, float]]:
    def likeness(hand: np.ndarray) -> tuple[int, ...]:
        return (*np.rint(hand[:3, 3] / 0.012), *np.rint(hand[:3, 2] * 4), *np.rint(np.abs(hand[:3, 0]) * 4))

    return list({likeness(pinch[0]): pinch for pinch in pinches if pinch}.values())
