"""What the motion network is asked, and the keyposes of the hand with which it answers."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Protocol

import numpy as np

from simyard.robot.policies.learned.parts import Part

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WAYS, MOST_KEYPOSES = 16, 7
SQUEEZE = 0.0  # a width that the fingers reach only when they hold nothing
# The numbers of a keypose in the network's answer, and the unit of each.
POSITION, SIDEWAYS, POINTING, WIDTH, TOLERANCE, MAY_STALL, IS_USED = slice(3), slice(3, 6), slice(6, 9), 9, 10, 11, 12
UNITS = np.array([0.05] * 3 + [1] * 6 + [0.05, 0.02, 1, 1], np.float32)


class Skill(IntEnum):
    GRASP = 0
    PLACE = auto()
    OPEN = auto()  # also turns a knob on
    CLOSE = auto()


class Spot(IntEnum):
    """Where on, in or by a place something goes."""

    MIDDLE = 0
    SHARED = auto()  # leaving room for another thing
    BESIDE = auto()  # on the table, in the direction of the anchor's heading
    LEFT = auto()
    RIGHT = auto()
    FRONT = auto()
    BACK = auto()


@dataclass(frozen=True)
class Query:
    """One skill to be done to one thing. The answer is in the frame of the place for PLACE, and else of the thing."""

    skill: Skill
    thing: Part
    state: float = 0.0
    place: Part = Part.NOTHING  # where it is going; NOTHING is the table
    spot: Spot = Spot.MIDDLE

    def features(self) -> np.ndarray:
        choices = ((self.skill, Skill), (self.thing, Part), (self.place, Part), (self.spot, Spot))
        return np.concatenate([*(np.arange(len(kind)) == value for value, kind in choices), [self.state]], dtype="f")


@dataclass(frozen=True)
class Keypose:
    position: np.ndarray  # of the fingertips, or in an answer to PLACE of the thing that they hold
    axes: np.ndarray  # the hand's: to its camera, along its fingers' travel, and where it points
    width: float
    tolerance: float  # in metres
    may_stall: bool = False  # it also counts as reached when something stops the hand


@dataclass(frozen=True)
class Way:
    """One way to do a skill. Its first keypose is reached from above, and its second is at the work."""

    number: int
    keyposes: list[Keypose]
    cost: float


class Motions(Protocol):
    def ways(self, query: Query) -> list[Way]: ...


class MotionNetwork:
    """Proposes ways to do a skill."""

    def __init__(self, session: "InferenceSession") -> None:
        self._session = session

    def ways(self, query: Query) -> list[Way]:
        poses, costs, are_used = (each[0] for each in self._session.run(None, {"query": query.features()[None]}))
        poses = (poses * UNITS).astype(float)
        pointing = _unit(poses[..., POINTING])
        forward = _unit(np.cross(poses[..., SIDEWAYS], pointing))
        axes = np.stack([forward, np.cross(pointing, forward), pointing], axis=-1)
        return [
            Way(
                number, [_keypose(*each) for each in zip(rows, axes[number], strict=True) if each[0][IS_USED] > 0], cost
            )
            for number, (rows, cost) in enumerate(zip(poses, costs.tolist(), strict=True))
            if are_used[number] > 0
        ]


def _keypose(row: np.ndarray, axes: np.ndarray) -> Keypose:
    width = round(max(row[WIDTH], SQUEEZE), 2)  # the fingers are commanded in centimetres
    return Keypose(row[POSITION], axes, width, max(row[TOLERANCE], 0.003), row[MAY_STALL] > 0)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))
