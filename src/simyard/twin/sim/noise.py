"""Draws one agent's errors of depth, pose and motion."""

import math
import zlib
from dataclasses import replace
from enum import IntEnum

import numpy as np

from simyard.embodied.language.command import Command
from simyard.spatial.pose import Pose, wrapped
from simyard.twin.sensors.noise import NoiseConfig

# A shorter move or a smaller turn has its error in proportion, so that a body can still make fine adjustments.
FULL_ERROR_M, FULL_ERROR_DEG = 0.25, 30.0
MAX_DEVIATIONS = 3.0


class _Stream(IntEnum):
    """Each kind of noise has its own numbers, so that setting one does not change another."""

    DEPTH = 0
    DROPOUT = 1
    POSE = 2
    DRIFT = 3
    MOTION = 4


class AgentNoise:
    """One agent's noise. The seed, the agent's name and the step decide it, so asking again gives the same."""

    def __init__(self, settings: NoiseConfig, seed: int, name: str) -> None:
        self.settings = settings
        self._key = seed, zlib.crc32(name.encode(errors="replace"))
        self._drift = np.zeros(3)  # x, y and heading

    def depth(self, depth: np.ndarray, step: int, *, drops_pixels: bool = True) -> np.ndarray:
        """Returns the depth as a camera reads it. Its error is in the disparity, which is one over the depth."""
        if self.settings.depth_error_m:
            disparity = self._generator(_Stream.DEPTH, step).standard_normal(depth.shape, np.float32)
            disparity *= self.settings.depth_error_m
            disparity += 1 / depth
            is_read = (disparity > 0) & np.isfinite(depth)
            depth = np.divide(1, disparity, out=np.full_like(depth, np.inf), where=is_read)
        if self.settings.depth_dropout and drops_pixels:
            chances = self._generator(_Stream.DROPOUT, step).random(depth.shape, np.float32)
            depth = np.where(chances < self.settings.depth_dropout, np.float32(np.inf), depth)
        return depth

    def pose(self, true: Pose, step: int) -> Pose:
        """Returns where the agent takes itself to be. The error is on the plan: in x, y and the heading."""
        settings = self.settings
        if not settings.in_pose:
            return true
        spread = settings.pose_error_m, settings.pose_error_m, settings.pose_error_deg
        x, y, yaw = (self._drift + self._deviations(_Stream.POSE, step, 3) * spread).tolist()
        return replace(true, x=true.x + x, y=true.y + y, yaw=wrapped(true.yaw + yaw))

    def add_drift(self, start: Pose, end: Pose, step: int) -> None:
        """Lets the pose drift over one decision. A heading that has drifted bends all the way after it."""
        settings = self.settings
        if not (settings.pose_drift_m or settings.pose_drift_deg):
            return
        way = complex(end.x - start.x, end.y - start.y)
        bend = way * (np.exp(1j * math.radians(self._drift[2])) - 1)
        spread = np.array([settings.pose_drift_m, settings.pose_drift_m, settings.pose_drift_deg]) * math.sqrt(abs(way))
        self._drift += self._deviations(_Stream.DRIFT, step, 3) * spread + (bend.real, bend.imag, 0)

    def carried_out(self, command: Command, step: int) -> Command:
        """Returns what the body does when it is given the command."""
        settings = self.settings
        if not settings.in_motion:
            return command
        along, across, veer, turn = self._deviations(_Stream.MOTION, step, 4).tolist()
        move_share = min(command.distance / FULL_ERROR_M, 1.0)
        turn_share = min(abs(command.yaw_delta) / FULL_ERROR_DEG, 1.0)
        ahead_m = max(command.distance + along * settings.move_error_m * move_share, 0.0)
        aside_m = across * settings.move_error_m * move_share
        veer_deg = veer * settings.move_error_deg * move_share
        return replace(
            command,
            distance=math.hypot(ahead_m, aside_m),
            # The veer changes where it faces at the end, and not the way that it goes.
            bearing=command.bearing + math.degrees(math.atan2(aside_m, ahead_m)) - veer_deg,
            yaw_delta=command.yaw_delta + turn * settings.turn_error_deg * turn_share + veer_deg,
        )

    def _deviations(self, stream: _Stream, step: int, count: int) -> np.ndarray:
        return self._generator(stream, step).standard_normal(count).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)

    def _generator(self, stream: _Stream, step: int) -> np.random.Generator:
        return np.random.default_rng((*self._key, int(stream), step))
