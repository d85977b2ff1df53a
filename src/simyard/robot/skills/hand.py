"""Moves the hand, one 7-number action at a time. Each motion is a generator that is resumed with fresh poses."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.scene_model import SceneModel
from simyard.robot.specs.actions import CLOSE, OPEN, steering_action

T = TypeVar("T")
Motion = Generator[np.ndarray, None, T]

LOOK_AHEAD_M = 0.028  # farther is faster, and cuts more corners
PATIENCE = 8  # steps without progress, after which the hand is blocked
# An elbow that straightens snaps through, for good. Past this angle the hand is drawn back towards the shoulder.
GUARDED_ELBOW = -0.95
PULL_BACK_M_PER_RADIAN = 0.1
SMOOTH_SPEED, SMOOTH_CHANGE = 0.9, 0.3  # shares of the largest action
SMOOTH_GAIN = 0.8  # a hand that cannot brake at once must slow down earlier, or it overshoots its grasp
PUSHED_BACK_M = 0.003  # in one step
SQUEEZE = -1.0  # a width that the fingers never reach


class SkillFailed(Exception):
    """A motion failed. The message says what could not be done."""


def toward(scene: SceneModel, target: np.ndarray, width: float, speed: float = 1.0) -> np.ndarray:
    shift, rotation = poses.difference(scene.hand, target)
    excess_bend = scene.joints[3] - GUARDED_ELBOW
    if excess_bend > 0:
        outward = poses.unit(scene.data.body("robot0_link6").xpos - scene.data.body("robot0_link2").xpos)
        shift = shift - outward * max(0, shift @ outward + PULL_BACK_M_PER_RADIAN * excess_bend)
    excess = scene.commanded_width - width
    grip = OPEN if excess < -0.005 or width > 0.075 else 0.0
    if excess > 0.005:
        grip = CLOSE
    return steering_action(shift, rotation, grip, speed)


def smoothed(action: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Heads the same way, with a limit to the hand's speed and to how fast that changes."""
    parts = SMOOTH_GAIN * action[:6].reshape(2, 3)
    sizes = np.abs(parts).max(axis=1, keepdims=True).clip(1e-9)
    wanted = (parts / sizes * SMOOTH_SPEED * np.tanh(sizes / SMOOTH_SPEED)).ravel()
    return np.append(last[:6] + np.clip(wanted - last[:6], -SMOOTH_CHANGE, SMOOTH_CHANGE), action[6])


def follow(
    scene: SceneModel, corners: list[np.ndarray], width: float, within: float, speed: float = 1.0
) -> Motion[bool]:
    """Chases a point that runs ahead along the path. False if something holds the hand back."""
    path = poses.through([scene.hand, *corners], 0.007)
    index = 0
    nearest = np.inf
    waited = 0
    gap = np.inf
    while waited < PATIENCE:
        while index < len(path) - 1 and poses.distance(scene.hand, path[index]) < LOOK_AHEAD_M:
            index += 1
            nearest = np.inf
        last_gap = gap
        gap = poses.distance(scene.hand, path[index])
        if gap > last_gap + PUSHED_BACK_M:  # pushed off course, and not blocked
            nearest = np.inf
        if index == len(path) - 1 and gap < within:
            return True
        nearest, waited = (gap, 0) if gap < nearest - 0.0007 else (nearest, waited + 1)
        yield toward(scene, path[index], width, speed)
    return False


def set_fingers(scene: SceneModel, at: np.ndarray, width: float) -> Motion[None]:
    """Holds the hand at a pose until the fingers stop moving."""
    for step in range(14):
        before = scene.width
        if abs(before - width) < 0.004:
            return
        yield toward(scene, at, width)
        if width > 0:
            is_commanded = abs(scene.commanded_width - width) < 0.005
        else:
            is_commanded = scene.commanded_width < max(scene.width - 0.015, 0.001)
        if is_commanded and step > 1 and abs(scene.width - before) < 0.0012:
            return
