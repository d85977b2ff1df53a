"""Turns a place to go to, or to look at, into commands that the body can carry out."""

import math
from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np

from simyard.embodied.language.command import Command
from simyard.embodied.language.discrete import DiscreteActions
from simyard.embodied.navigation.voxel_map import Walkable
from simyard.spatial.pose import Pose, heading_to, wrapped

# Low enough to see the floor a stride and a half ahead, and high enough for what hangs on a wall.
WALKING_PITCH_DEG = -17.0
LOWEST_PITCH_DEG, HIGHEST_PITCH_DEG = -58.0, 60.0
FACING_DEG = 10.0  # within this of where it wants to look, it is looking there
LOOK_AHEAD_SPOTS = 30
TURN_COST_M = 0.02  # for each fixed turn

StepKey = tuple[int, int, int]


@dataclass(frozen=True)
class Steering:
    """Steers a body that turns by any angle and strides up to `stride_m`."""

    stride_m: float

    @property
    def walking_pitch_deg(self) -> float:
        return WALKING_PITCH_DEG

    def circle(self, view_width_deg: float) -> tuple[int, float]:
        """Gives how many views make a circle, and the turn between them."""
        views = math.ceil(360 / view_width_deg)
        return views, round(360 / views, 1)

    def walk(self, pose: Pose, path: np.ndarray, walkable: Walkable, blocked: Container[StepKey]) -> Command:
        """Makes one stride toward the farthest spot of the path that it can go straight to."""
        spot = _aim(path, walkable)
        distance = min(math.dist(pose.feet[:2], spot[:2]), self.stride_m)
        return replace(self.gaze(pose, heading_to(pose.feet, tuple(spot))), distance=round(distance, 2))

    def gaze(self, pose: Pose, heading_deg: float) -> Command:
        """Turns to the heading, with the gaze that it walks with."""
        turn = wrapped(heading_deg - pose.yaw)
        return Command(yaw_delta=round(turn, 1), pitch_delta=round(self.walking_pitch_deg - pose.pitch, 1))

    def face(self, pose: Pose, eye_height: float, point: np.ndarray) -> Command | None:
        """Turns towards the point. Returns None once it looks at it."""
        x, y, z = point - pose.feet - (0, 0, eye_height)
        pitch = min(max(math.degrees(math.atan2(z, math.hypot(x, y))), LOWEST_PITCH_DEG), HIGHEST_PITCH_DEG)
        turn, tilt = wrapped(math.degrees(math.atan2(y, x)) - pose.yaw), pitch - pose.pitch
        return None if self._is_slight(turn, tilt) else Command(yaw_delta=round(turn, 1), pitch_delta=round(tilt, 1))

    def in_decisions(self, command: Command) -> list[Command]:
        """Splits a command into what the body does in one decision each."""
        return [command]

    def with_done(self, command: Command | None) -> Command:
        """Gives as much of a command as may go with the word `done`."""
        return command or Command()

    def _is_slight(self, turn_deg: float, tilt_deg: float) -> bool:
        return max(abs(turn_deg), abs(tilt_deg)) <= FACING_DEG


@dataclass(frozen=True)
class DiscreteSteering(Steering):
    """Steers a body that has only whole steps, turns and tilts."""

    actions: DiscreteActions

    @property
    def walking_pitch_deg(self) -> float:
        return math.ceil(WALKING_PITCH_DEG / self.actions.tilt_deg) * self.actions.tilt_deg

    def circle(self, view_width_deg: float) -> tuple[int, float]:
        turn_deg = max(view_width_deg // self.actions.turn_deg, 1) * self.actions.turn_deg
        return math.ceil(360 / turn_deg), turn_deg

    def walk(self, pose: Pose, path: np.ndarray, walkable: Walkable, blocked: Container[StepKey]) -> Command:
        """Takes the one step that ends nearest its aim, of those that stay on open floor."""
        aim = _aim(path, walkable)
        half_circle = math.floor(180 / self.actions.turn_deg)

        def merit(turns: int) -> tuple[bool, bool, float]:
            turned = replace(pose, yaw=pose.yaw + turns * self.actions.turn_deg)
            end = np.add(pose.feet, Command(self.stride_m).shift_from(turned))
            left_m = math.dist(end[:2], aim[:2])
            is_onward = left_m < math.dist(pose.feet[:2], aim[:2]) and walkable.is_straight(path[0], end)
            return step_key(turned) in blocked, not is_onward, left_m + TURN_COST_M * abs(turns)

        turns = min(range(-half_circle, half_circle + 1), key=merit)
        return replace(self.gaze(pose, pose.yaw + turns * self.actions.turn_deg), distance=self.stride_m)

    def in_decisions(self, command: Command) -> list[Command]:
        forward, left, right, up, down = self.actions.moves
        turns = round(command.yaw_delta / self.actions.turn_deg)
        tilts = round(command.pitch_delta / self.actions.tilt_deg)
        moves = [left if turns > 0 else right] * abs(turns) + [up if tilts > 0 else down] * abs(tilts)
        return [*moves, *([forward] if command.distance else [])] or [Command()]

    def with_done(self, command: Command | None) -> Command:
        return Command()

    def _is_slight(self, turn_deg: float, tilt_deg: float) -> bool:
        # A little over half a turn, or noise could swing it to and fro.
        return abs(turn_deg) <= 0.6 * self.actions.turn_deg and abs(tilt_deg) <= 0.6 * self.actions.tilt_deg


def step_key(pose: Pose) -> StepKey:
    """Gives a value that is equal for steps from about one place in about one direction."""
    return round(pose.x / 0.2), round(pose.y / 0.2), round(pose.yaw / 10) % 36


def _aim(path: np.ndarray, walkable: Walkable) -> np.ndarray:
    ahead = path[1 : LOOK_AHEAD_SPOTS + 1]
    spot = next((place for place in ahead[::-1] if walkable.is_straight(path[0], place)), path[min(2, len(path) - 1)])
    return np.asarray(spot)
