"""Finds a way for the hand from where it is to a pose, over whatever lies between."""

from collections.abc import Iterator

import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import ArmChecker, Load
from simyard.robot.skills.scene_model import SceneModel

CHECK_EVERY_M = 0.025  # less than the hand is thick
WANTED_GAP_M = 0.016  # the hand strays from its path by about this much
LIFTS_M = (0.0, 0.05, 0.1, 0.16, 0.24)
OUT_OF_REACH = 1.0  # a lack of clearance that is worse than any overlap
PASSING_ELBOW = -0.95  # straighter than it may be where the hand stops


def line_clearance(checker: ArmChecker, start: np.ndarray, end: np.ndarray, load: Load, enough: float) -> float:
    """Measures the free-floating hand's narrowest gap along a line. It stops looking once that is under `enough`."""
    narrowest = np.inf
    for hand in poses.through([start, end], CHECK_EVERY_M):
        narrowest = min(narrowest, checker.clearance(hand, load))
        if narrowest < enough:
            break
    return narrowest


def route(scene: SceneModel, checker: ArmChecker, goal: np.ndarray, load: Load) -> list[np.ndarray]:
    """Finds the corners of the first route that is clear, or else of the least blocked one."""
    return best_route(scene.hand, scene.joints, checker, goal, load)[0]


def best_route(
    start: np.ndarray, joints: np.ndarray, checker: ArmChecker, goal: np.ndarray, load: Load
) -> tuple[list[np.ndarray], float]:
    """Gives the corners of the best route, and how much clearance it lacks: none, if it is clear."""
    ends = [(hand, checker.clearance(hand, load)) for hand in (start, goal)]
    best = [goal]
    least = np.inf
    for corners in _routes(start, goal, checker.rest_pose):
        lack = _lack_of_clearance(checker, [start, *corners], joints, load, ends, least)
        if lack < least:
            best = corners
            least = lack
        if least <= 0:
            break
    return best, least


def _routes(start: np.ndarray, goal: np.ndarray, rest: np.ndarray) -> Iterator[list[np.ndarray]]:
    def at_height(hand: np.ndarray, height: float) -> np.ndarray:
        return poses.shifted(hand, poses.UP * (height - hand[2, 3]))

    yield [goal]
    for lift in LIFTS_M:
        height = max(start[2, 3], goal[2, 3]) + lift
        over_start = at_height(start, height)
        over_goal = at_height(goal, height)
        yield from ([over_goal, goal], [over_start, goal], [over_start, over_goal, goal])
    # By way of the resting pose, the wrist turns the long way round where the short way meets its limit.
    for lift in (0.0, 0.1):
        via = at_height(rest, max(rest[2, 3], start[2, 3], goal[2, 3]) + lift)
        backed = [poses.shifted(hand, 0.08 * (poses.UP - hand[:3, 2])) for hand in (start, goal)]
        yield from ([via, goal], [backed[0], via, backed[1], goal])


def _lack_of_clearance(
    checker: ArmChecker,
    corners: list[np.ndarray],
    joints: np.ndarray,
    load: Load,
    ends: list[tuple[np.ndarray, float]],
    to_beat: float,
) -> float:
    worst = 0.0
    for hand in poses.through(corners, CHECK_EVERY_M):
        reached = checker.joints_for(hand, joints, PASSING_ELBOW)
        if reached is None:
            return OUT_OF_REACH
        joints = reached
        # Near either end, a path cannot have more room than the end itself has.
        wanted = min(WANTED_GAP_M, *(room - 0.003 + 0.2 * poses.distance(hand, end) for end, room in ends))
        worst = max(worst, wanted - checker.clearance(hand, load, joints))
        if worst >= to_beat:
            break
    return worst
