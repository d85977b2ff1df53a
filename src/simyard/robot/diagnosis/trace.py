"""What happened in an episode, as arrays. Row n of each is the state after n steps."""

from dataclasses import dataclass

import numpy as np

LIFTED_M = 0.015
FLICKER_STEPS = 3  # contacts come and go, even in a firm grasp
REACHED_M = 0.025
FALL_M = 0.025
FALL_STEPS = 12


@dataclass(frozen=True, eq=False)
class Track:
    """A loose object, or a part that moves on a joint, such as a drawer."""

    name: str
    is_loose: bool
    position: np.ndarray  # of its middle
    tilt_deg: np.ndarray  # from how it stood at the start
    travel: np.ndarray  # how much of its joint's range a part has moved through; 0 for a loose object
    gap_m: np.ndarray  # from between the fingertips to the box around it
    is_touched: np.ndarray  # by any part of the robot
    is_gripped: np.ndarray  # by both fingers, or still in the hand since it was


@dataclass(frozen=True, eq=False)
class Subgoal:
    """One of the goal's predicates."""

    text: str
    holds: np.ndarray
    subject: Track  # what has to move
    place: np.ndarray | None  # where to, for a loose object
    carrier: Track | None  # the loose object or the drawer that the place is on


@dataclass(frozen=True, eq=False)
class Trace:
    """The hand, everything that can move, and the goal."""

    hand: np.ndarray
    is_closing: np.ndarray  # whether the fingers were last told to close
    tracks: list[Track]
    subgoals: list[Subgoal]

    @property
    def steps(self) -> int:
        return len(self.hand) - 1
