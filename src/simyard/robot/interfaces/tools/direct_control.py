"""An outside agent's own commands, as policies, and the hand's pose in the terms that it is told."""

import numpy as np
from scipy.spatial.transform import Rotation

from simyard.errors import SimyardError
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy
from simyard.robot.specs.actions import steering_action
from simyard.robot.specs.observations import Sensors

POINTING_DOWN = Rotation.from_euler("x", 180, degrees=True)
NEAR_M = 0.003
NEAR_RADIANS = np.radians(1.5)
SETTLED_STEPS = 3  # a hand that is near for fewer may be swinging past
TURN_GAIN = 0.25  # at full gain, the wrist swings the hand about its goal by up to a centimetre
METRES_PER_RADIAN = 0.1  # weighs a turn against a move
PATIENCE = 20  # steps without progress, after which it gives up
GRIPPER_STEPS = 10
STILL_M_PER_S = 0.005
MAX_COORDINATE_M = 10


def orientation_deg(sensors: Sensors) -> np.ndarray:
    """Turns about the world's x, y and z, in that order, from pointing straight down."""
    turn = Rotation.from_quat(sensors["robot0_eef_quat"]) * POINTING_DOWN.inv()
    return np.asarray(turn.as_euler("xyz", degrees=True))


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
    """Steers in a straight line, by the arm's own readings, and then works the gripper. It avoids nothing."""

    uses_images = False
    gives_delta_poses = True
    provider_name = "outside agent"

    def __init__(self, position: list[float], orientation: list[float], on_the_way: float, at_the_end: float) -> None:
        """Checks the pose. `on_the_way` and `at_the_end` are the gripper's commands."""
        if not all(len(vector) == 3 and np.isfinite(vector).all() for vector in (position, orientation)):
            raise SimyardError("position and orientation are each 3 numbers")
        if np.abs(position).max() > MAX_COORDINATE_M:
            raise SimyardError(f"position is in metres, and {position} is far out of reach")
        self._place = np.array(position)
        self._turn = Rotation.from_euler("xyz", orientation, True) * POINTING_DOWN
        self._gripper = on_the_way
        self._at_the_end = at_the_end
        self._nearest_m = np.inf
        self._waited = 0
        self._steps_near = 0
        self._ending: Report | None = None

    def act(self, observation: Observation) -> list[np.ndarray]:
        sensors = observation.sensors
        shift = self._place - sensors["robot0_eef_pos"]
        rotation = (self._turn * Rotation.from_quat(sensors["robot0_eef_quat"]).inv()).as_rotvec()
        self._waited += 1
        if not self._ending:
            self._note_progress(float(np.linalg.norm(shift)), float(np.linalg.norm(rotation)))
        elif self._waited > GRIPPER_STEPS and np.abs(sensors["robot0_gripper_qvel"]).max() < STILL_M_PER_S:
            self.report = self._ending
        return [steering_action(shift, TURN_GAIN * rotation, self._gripper)]

    def _note_progress(self, distance_m: float, angle: float) -> None:
        gap_m = distance_m + METRES_PER_RADIAN * angle
        if gap_m < self._nearest_m - NEAR_M / 5:
            self._nearest_m = gap_m
            self._waited = 0
        is_near = distance_m < NEAR_M and angle < NEAR_RADIANS
        self._steps_near = self._steps_near + 1 if is_near else 0
        if self._steps_near >= SETTLED_STEPS:
            self._ending = Report(ReportCode.DONE, "arrived")
        elif self._waited > PATIENCE and not is_near:
            miss = f"{1000 * distance_m:.0f} mm and {np.degrees(angle):.1f} degrees"
            self._ending = Report(ReportCode.FAILED, f"stopped short by {miss}")
        if self._ending:
            self._waited = GRIPPER_STEPS if self._gripper == self._at_the_end else 0
            self._gripper = self._at_the_end
