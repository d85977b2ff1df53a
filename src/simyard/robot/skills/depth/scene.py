"""One moment as depth shows it, and the grasps and routes that it allows."""

import itertools
from collections.abc import Iterator

import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import Load
from simyard.robot.skills.depth import regions
from simyard.robot.skills.depth.checker import DepthChecker
from simyard.robot.skills.depth.cloud import thinned
from simyard.robot.skills.depth.pinches import pinches
from simyard.robot.skills.grasps import FULLY_OPEN_M, Grasp
from simyard.robot.skills.paths import OUT_OF_REACH, best_route, line_clearance
from simyard.robot.specs.observations import Sensors

WORKSPACE_M = 1.0  # from the arm's base
BASE_RADIUS_M = 0.24  # of the stand that the arm is on
BASE_HEIGHT_M = 0.45  # up to the shoulder's top
BELOW_BASE_M = 0.1  # the floor is left out, or it could be taken for the table
SHUT_M = 0.002  # fingers nearer each other than this have nothing between them
BESIDE_FINGERS_M = 0.02
AROUND_PIXEL_M = 0.15  # on a large thing, grasps are looked for only this near
GRASP_ROOM_M = 0.002
DISTINCT_M = 0.02
MOST_TRIED = 600  # bounds the time that a search for grasps takes
TOUCHING_M = 0.005  # an overlap that the boxes' corners may explain
PATH_SPACING_M = 0.007
SPARE_M = 0.006  # how much of the wanted clearance a route may lack


class DepthScene:
    """The points within the arm's reach, less the arm's own."""

    def __init__(self, seen: np.ndarray, arm: Sensors, model: mujoco.MjModel, *, is_closing: bool) -> None:
        """`arm` has its own readings, `model` is of the robot alone, and `is_closing` is the gripper's command."""
        checker = self._checker = DepthChecker(model)
        self._joints = arm["robot0_joint_pos"]
        self._hand = poses.of_the_hand(arm)
        self._width = float(np.ptp(arm["robot0_gripper_qpos"]))
        points = thinned(seen[_is_in_workspace(seen, checker.base)])
        if not len(points):
            raise SimyardError("the cameras show nothing within the arm's reach")
        self.table_m = regions.table_height(points)
        is_standing = points[:, 2] > self.table_m + regions.ABOVE_M
        standing = points[is_standing]
        self.standing = standing[~checker.is_on_the_arm(standing, self._joints, arm["robot0_gripper_qpos"])]
        is_held = self._held() if is_closing and self._width > SHUT_M else np.zeros(len(self.standing), bool)
        checker.see(np.vstack([points[~is_standing], self.standing[~is_held]]), self.standing[is_held], self._hand)

    def grasps(self, point: np.ndarray, count: int) -> list[Grasp]:
        """Proposes grasps on the thing at this point, which the arm reaches and the open hand has room for."""
        thing = self.standing[regions.thing_at(self.standing, point)]
        thing = thing[np.linalg.norm(thing - point, axis=1) < AROUND_PIXEL_M]
        if len(thing) < regions.FEWEST_POINTS:
            raise SimyardError("that pixel shows the table, the arm, or something too small or too far to grasp")
        return list(itertools.islice(self._feasible(pinches(thing, self._hand)[:MOST_TRIED]), count))

    def path_to(self, goal: np.ndarray) -> list[np.ndarray]:
        """Gives closely spaced poses along a clear way from the hand to a pose, or says why there is none."""
        load = Load(self._width)
        overlap_m = -self._checker.clearance(goal, load)
        if overlap_m > TOUCHING_M:
            raise SimyardError(
                f"at that pose the hand, or what it holds, would be {1000 * overlap_m:.0f} mm or more into what depth "
                "shows; stop short of it, and go on with robot_move_to"
            )
        corners, lack_m = best_route(self._hand, self._joints, self._checker, goal, load)
        if lack_m >= OUT_OF_REACH:
            raise SimyardError("that pose is out of the arm's reach; try one nearer its base, or another orientation")
        if lack_m > SPARE_M:
            raise SimyardError("found no clear way to that pose; try one with more room around it")
        return poses.through([self._hand, *corners], PATH_SPACING_M)

    def _held(self) -> np.ndarray:
        """Says which points are on the thing that is between the fingers."""
        in_hand = (self.standing - self._hand[:3, 3]) @ self._hand[:3, :3]
        distances = np.linalg.norm((np.abs(in_hand) - (self._width / 2, 0, 0)).clip(0), axis=1)
        if distances.min(initial=np.inf) > BESIDE_FINGERS_M:
            return np.zeros(len(in_hand), bool)
        return regions.thing_at(self.standing, self.standing[distances.argmin()])

    def _feasible(self, grasps: list[Grasp]) -> Iterator[Grasp]:
        found: list[Grasp] = []
        for grasp in grasps:
            is_new = all(poses.distance(grasp.hand, other.hand) > DISTINCT_M for other in found)
            if is_new and self._has_room(grasp):
                found.append(grasp)
                yield grasp

    def _has_room(self, grasp: Grasp) -> bool:
        checker = self._checker
        load = Load(FULLY_OPEN_M)
        if line_clearance(checker, grasp.standoff, grasp.hand, load, GRASP_ROOM_M) < GRASP_ROOM_M:
            return False
        joints = self._joints
        for hand in (grasp.standoff, grasp.hand):
            reached = checker.joints_for(hand, joints)
            if reached is None or checker.clearance(hand, load, reached) < GRASP_ROOM_M:
                return False
            joints = reached
        return True


def _is_in_workspace(points: np.ndarray, base: np.ndarray) -> np.ndarray:
    across = np.sqrt((points[:, 0] - base[0]) ** 2 + (points[:, 1] - base[1]) ** 2)
    up = points[:, 2] - base[2]
    is_the_base = (across < BASE_RADIUS_M) & (up < BASE_HEIGHT_M)
    return np.asarray((across < WORKSPACE_M) & (up > -BELOW_BASE_M) & ~is_the_base)
