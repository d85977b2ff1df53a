"""An outside agent's own commands, as policies."""

from collections import deque

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.skills import poses
from simyard.robot.skills.hand import LOOK_AHEAD_M
from simyard.robot.specs.actions import steering_action

NEAR_M = 0.003
NEAR_RADIANS = np.radians(1.5)
SETTLED_STEPS = 3  # a hand that is near for fewer may be swinging past
TURN_GAIN = 0.25  # at full gain, the wrist swings the hand about its goal by up to a centimetre
STUCK_TURN_GAIN = 0.6  # overcomes the joints' friction, which holds the wrist a few degrees off
PATIENCE = 20  # steps without progress, after which it gives up
GRIPPER_STEPS = 10
STILL_M_PER_S = 0.005
MAX_COORDINATE_M = 10


def checked_pose(position: list[float], orientation: list[float]) -> np.ndarray:
    """Gives the pose that an agent's numbers mean."""
    if not all(len(vector) == 3 and np.isfinite(vector).all() for vector in (position, orientation)):
        raise SimyardError("position and orientation are each 3 numbers")
    if np.abs(position).max() > MAX_COORDINATE_M:
        raise SimyardError(f"position is in metres, and {position} is far out of reach")
    return poses.from_degrees(np.array(position), np.array(orientation))


class RepeatedAction(RobotPolicy):
    """The caller's own action, so many times."""

    uses_images = False
    provider_name = "outside agent"
    horizon = None

    def __init__(self, action: np.ndarray, times: int) -> None:
        self._chunk = [action] * times

    def act(self, observation: Observation) -> list[np.ndarray]:
        return self._chunk


class MoveToPose(RobotPolicy):
    """Steers along a path, by the arm's own readings, and then works the gripper."""

    uses_images = False
    gives_delta_poses = True
    provider_name = "outside agent"

    def __init__(self, path: list[np.ndarray], on_the_way: float, at_the_end: float) -> None:
        """Takes the poses to pass through. `on_the_way` and `at_the_end` are the gripper's commands."""
        self._path = deque(path)
        self._gripper = on_the_way
        self._at_the_end = at_the_end
        self._nearest_m = np.inf
        self._waited = 0
        self._steps_near = 0
        self._ending: Report | None = None

    def act(self, observation: Observation) -> list[np.ndarray]:
        sensors = observation.sensors
        hand = poses.of_the_hand(sensors)
        self._waited += 1
        if not self._ending:
            self._note_progress(hand)
        elif self._waited > GRIPPER_STEPS and np.abs(sensors["robot0_gripper_qvel"]).max() < STILL_M_PER_S:
            self.report = self._ending
        shift, rotation = poses.difference(hand, self._path[0])
        gain = STUCK_TURN_GAIN if self._waited > PATIENCE / 2 and not self._ending else TURN_GAIN
        return [steering_action(shift, gain * rotation, self._gripper)]

    def _note_progress(self, hand: np.ndarray) -> None:
        """Keeps the pose that the hand chases a little ahead of it, and sees whether it has arrived or is stuck."""
        while len(self._path) > 1 and poses.distance(hand, self._path[0]) < LOOK_AHEAD_M:
            self._path.popleft()
            self._nearest_m = np.inf
        gap_m = poses.distance(hand, self._path[0])
        if gap_m < self._nearest_m - NEAR_M / 5:
            self._nearest_m = gap_m
            self._waited = 0
        distance_m, angle = map(poses.length, poses.difference(hand, self._path[-1]))
        is_near = len(self._path) == 1 and distance_m < NEAR_M and angle < NEAR_RADIANS
        self._steps_near = self._steps_near + 1 if is_near else 0
        if self._steps_near >= SETTLED_STEPS:
            self._ending = Report(ReportCode.DONE, "arrived")
        elif self._waited > PATIENCE and not is_near:
            miss = f"{1000 * distance_m:.0f} mm and {np.degrees(angle):.1f} degrees"
            self._ending = Report(ReportCode.FAILED, f"stopped short by {miss}")
        if self._ending:
            self._waited = GRIPPER_STEPS if self._gripper == self._at_the_end else 0
            self._gripper = self._at_the_end
