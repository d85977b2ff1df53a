"""Steers the hand through keyposes, several steps ahead of what it has sensed."""

from dataclasses import dataclass, replace

import numpy as np

from simyard.robot.policies.learned.keyposes import SQUEEZE, Keypose
from simyard.robot.policies.learned.turns import as_vector, from_vector, twist
from simyard.robot.specs.actions import CLOSE, METRES_PER_UNIT, OPEN, RADIANS_PER_UNIT

CHUNK = 5
WIDEST_M, FINGER_STEP_M = 0.08, 0.01
# One step of LIBERO's controller, roughly: the shift and the new speed, from the goal and the old speed.
_RESPONSE = ((0.095, 0.033), (3.2, 0.4))
_COASTING_S, _GAIN = 0.06, 2.8
_LIMITS = np.array([METRES_PER_UNIT, 0.7 * RADIANS_PER_UNIT])
METRES_PER_RADIAN = 0.08  # how a wrong turn counts against a keypose's tolerance
OVERHEAD_M = 0.03  # this near to the first keypose, seen from above, the hand comes down to it
STILL_M = 0.0007  # in one step
SHORT_M = 0.035  # a hand that is stopped farther than this from its work has hit something else
JUMP_M = 0.1  # between two observations, which no action explains
VIA_M = 0.015  # a keypose with more tolerance than this is passed without a look
PATIENCE, LONGEST = 10, 90  # steps without moving, and steps for one keypose


@dataclass(frozen=True)
class Hand:
    """The hand as it was sensed, or as it is expected to be."""

    position: np.ndarray
    axes: np.ndarray
    width: float

    @property
    def pose(self) -> np.ndarray:
        return np.column_stack([self.axes, self.position])

    def gap(self, keypose: "Keypose | Hand") -> float:
        cosine = (np.vdot(self.axes, keypose.axes) - 1) / 2
        turn = METRES_PER_RADIAN * np.arccos(min(1, max(-1, cosine)))
        return float(max(np.linalg.norm(keypose.position - self.position), turn))


@dataclass(frozen=True)
class _Forecast:
    hand: Hand
    speeds: np.ndarray  # in metres and radians a second
    command: float  # the width that the fingers are told
    index: int  # of the keypose that it heads for


class Stalled(Exception):
    """Something keeps the hand from a keypose that it must reach."""


class Arm:
    """Follows one list of keyposes at a time. The caller may move them while it does."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self._speeds = np.zeros((2, 3))
        self._command = round(hand.width, 2)
        self._forecasts: list[_Forecast] = []
        self._finger_speed = 0.0
        self.begin()

    def begin(self, index: int = 0) -> None:
        """Sets off for a keypose."""
        self.index, self._still, self._spent = index, 0, 0

    def sense(self, hand: Hand, steps: int) -> None:
        """Takes in where the hand is, after this many of the last actions."""
        self._finger_speed = abs(hand.width - self.hand.width) / steps
        if self._forecasts:
            forecast = self._forecasts[min(steps, len(self._forecasts)) - 1]
            is_on_course = np.linalg.norm(forecast.hand.position - hand.position) < 0.015
            self._speeds, self._command = forecast.speeds * is_on_course, forecast.command
            if forecast.index != self.index:
                self.begin(forecast.index)
        self._still = self._still + steps if hand.gap(self.hand) < STILL_M * steps else 0
        self.hand, self._spent = hand, self._spent + steps

    def rest(self) -> None:
        """Notes that the hand is told to keep still."""
        self._forecasts, self._speeds = [], np.zeros((2, 3))

    def has_jumped(self, hand: Hand) -> bool:
        """True if the hand is open, and so far from wherever it could have got to that it must have been reset."""
        places = [self.hand.position, *(forecast.hand.position for forecast in self._forecasts)]
        distance = np.linalg.norm(np.array(places) - hand.position, axis=1).min()
        return bool(hand.width > 0.035 and distance > (JUMP_M if self._forecasts else JUMP_M / 2))

    def advance(self, keyposes: list[Keypose]) -> bool:
        """Passes the keyposes that are reached, and says whether that is all of them."""
        while self.index < len(keyposes):
            keypose = keyposes[self.index]
            gap = self.hand.gap(keypose)
            is_stopped = self._still >= (CHUNK if keypose.may_stall or gap < 2 * keypose.tolerance else PATIENCE)
            is_there = self._fingers_are_set(keypose) and (gap < keypose.tolerance or is_stopped)
            if not is_there and self._spent < LONGEST:
                return False
            is_at_the_work = self.index == 1 and keypose.tolerance < VIA_M
            if gap > (SHORT_M if is_at_the_work else np.inf if keypose.may_stall else 2.5 * keypose.tolerance):
                raise Stalled
            self.begin(self.index + 1)
        return True

    def actions(self, keyposes: list[Keypose], floor: float) -> np.ndarray:
        """Gives the next actions. On its way to the first keypose, the hand rises to `floor` before it travels."""
        now = _Forecast(self.hand, self._speeds, self._command, self.index)
        actions, self._forecasts = [], []
        for _ in range(CHUNK):
            keypose = keyposes[now.index]
            is_via = keypose.tolerance > VIA_M and abs(keypose.width - now.command) < FINGER_STEP_M / 2
            is_same_grip = now.index == 0 or keypose.width == keyposes[now.index - 1].width
            if is_via and is_same_grip and now.index + 1 < len(keyposes) and now.hand.gap(keypose) < keypose.tolerance:
                now = replace(now, index=now.index + 1)
            action, now = _step(now, keyposes, floor)
            actions.append(action)
            self._forecasts.append(now)
        return np.array(actions)

    def _fingers_are_set(self, keypose: Keypose) -> bool:
        if keypose.width == SQUEEZE:
            return self._command <= max(SQUEEZE, self.hand.width - 0.02) + 1e-6 and self._finger_speed < 0.0045
        is_told = abs(self._command - keypose.width) < FINGER_STEP_M / 2
        return is_told and (self.hand.width > keypose.width - 0.015 or self._finger_speed < 0.002)


def _step(now: _Forecast, keyposes: list[Keypose], floor: float) -> tuple[np.ndarray, _Forecast]:
    keypose, hand = keyposes[now.index], now.hand
    turn = as_vector(keypose.axes @ hand.axes.T)
    if abs(spin := twist(keypose.axes) - twist(hand.axes)) > 2.5:  # the shorter way may be past the wrist's limit
        turn = np.array([0, 0, spin])
    shift = keypose.position - hand.position
    if now.index == 0:
        across = float(np.linalg.norm(shift[:2]))
        rise = max(shift[2], floor - hand.position[2]) if across > OVERHEAD_M else shift[2]
        share = np.clip(1 - (floor - hand.position[2] - 0.005) / 0.02, 0, 1) if across > OVERHEAD_M else 1
        shift = np.append(share * _limited(shift[:2], 0.025), np.clip(rise, -0.02, 0.02))
        turn *= share
    else:
        shift = _along_the_line(shift, keypose.position - keyposes[now.index - 1].position, keypose.tolerance, turn)
    goals = _GAIN * (np.array([shift, turn]) - _COASTING_S * now.speeds)
    goals /= np.maximum(1, np.abs(goals).max(axis=1) / _LIMITS)[:, None]
    moves, speeds = (by_goal * goals + by_speed * now.speeds for by_goal, by_speed in _RESPONSE)

    excess = now.command - keypose.width
    grip = CLOSE if excess > FINGER_STEP_M / 2 or keypose.width == SQUEEZE else 0.0
    grip = OPEN if excess < -FINGER_STEP_M / 2 or keypose.width >= WIDEST_M else grip
    command = min(WIDEST_M, max(SQUEEZE, now.command - grip * FINGER_STEP_M))
    after = Hand(hand.position + moves[0], from_vector(moves[1]) @ hand.axes, hand.width)
    action = np.array([*goals[0] / METRES_PER_UNIT, *goals[1] / RADIANS_PER_UNIT, grip])
    return action.clip(-1, 1), _Forecast(after, speeds, command, now.index)


def _along_the_line(shift: np.ndarray, line: np.ndarray, tolerance: float, turn: np.ndarray) -> np.ndarray:
    """Goes on along the line between two keyposes only as far as the hand is on it, and turned the right way."""
    length = float(np.linalg.norm(line))
    if length < 0.01:
        return shift
    along = line * (shift @ line) / length**2
    astray = max(
        float(np.linalg.norm(shift - along)), METRES_PER_RADIAN * float(np.linalg.norm(turn)) * (tolerance < VIA_M)
    )
    share = np.clip(2 - astray / max(tolerance, 0.008), 0.1, 1)
    return np.asarray(_limited(shift - along, 0.02) + share * _limited(along, 0.022))


def _limited(shift: np.ndarray, most: float) -> np.ndarray:
    return np.asarray(shift / max(1, float(np.linalg.norm(shift)) / most))
