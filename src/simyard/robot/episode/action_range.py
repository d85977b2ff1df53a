"""Counts the actions that a policy gives outside their range, which the arm cannot follow."""

from dataclasses import dataclass

import numpy as np

from simyard.robot.specs.action_spaces import ActionSpace

# Of a number's whole range. A trained policy often overshoots by less, and loses nothing by it.
FAR_OUTSIDE = 0.05


@dataclass
class RangeTally:
    """One episode's actions."""

    actions: int = 0
    outside: int = 0
    far_outside: int = 0  # in a number that moves the arm; the gripper does the same at any size

    def add(self, action: np.ndarray, space: ActionSpace) -> None:
        excess = space.excess(action)
        self.actions += 1
        self.outside += bool(excess.any())
        self.far_outside += bool(excess[:-1].max() > FAR_OUTSIDE)

    @property
    def share(self) -> float:
        return self.outside / self.actions if self.actions else 0.0

    @property
    def explains_a_failure(self) -> bool:
        """True if, at most steps, the arm did something other than what the policy asked for."""
        return 2 * self.far_outside > self.actions


def share_in_words(share: float, space: ActionSpace) -> str:
    percent = f"{share:.1%}" if share >= 0.001 else "under 0.1%"
    return f"{percent} of the actions were outside {space.range_in_words}"
