"""What an agent has learnt of obstacles by running into them. It needs only the agent's own pose."""

import math
from collections import deque

import numpy as np

from simyard.embodied.language.command import Command
from simyard.spatial.pose import Pose
from simyard.twin.agents.minds.base import Percept

# A move counts as blocked when the body makes less than this share of it.
OPEN_SHARE = 0.5
# Old ones are forgotten, since the obstacle may have been another agent.
BUMPS_REMEMBERED = 20
# In radii from the body's axis. So near, a bump rules out the ways within 56 degrees of it.
BUMP_DISTANCE = 1.2


class BumpMemory:
    """The places where recent moves were stopped."""

    def __init__(self, radius_m: float) -> None:
        self._radius_m = radius_m
        self._points: deque[np.ndarray] = deque(maxlen=BUMPS_REMEMBERED)
        self._last: tuple[int, Pose, Command] | None = None

    def expect(self, seen: Percept, move: Command) -> None:
        self._last = seen.step, seen.pose, move

    def learn(self, seen: Percept) -> None:
        """Compares where the last move should have led with where the agent is."""
        if not self._last or self._last[0] + 1 != seen.step:
            return
        _, start, move = self._last
        wanted = np.array(move.shift_from(start))
        here = np.array(seen.pose.feet)
        made = (here - start.feet) * (1, 1, 0)
        if made @ wanted < OPEN_SHARE * (wanted @ wanted):
            # The body slides along an obstacle, so the part of the move that is missing points into it.
            missing = wanted - made
            self._points.append(here + missing / np.linalg.norm(missing) * BUMP_DISTANCE * self._radius_m)

    def free_distance_m(self, pose: Pose, move: Command) -> float:
        """Measures how far the move would go before it meets a known bump."""
        way = np.array(move.shift_from(pose)) / (move.distance or 1)
        free_m = move.distance
        for bump in self._points:
            offset = bump - pose.feet
            ahead = float(offset @ way)
            aside = float(np.linalg.norm(offset - ahead * way))
            if ahead > 0 and aside < self._radius_m:
                free_m = min(free_m, max(ahead - math.sqrt(self._radius_m**2 - aside**2), 0))
        return free_m
