"""Has bodies step aside for each other, so that a crowd gets through a door."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simyard.spatial.body import as_obstacles, point
from simyard.spatial.kernels import stride
from simyard.spatial.pose import Point
from simyard.twin.agents.embodied import EmbodiedAgent

ELBOW_ROOM_M = 0.01
MAX_CHAIN = 8  # of bodies that each make room for the one before
MIN_PROGRESS = 0.5  # of a stride. A body that gets this far round another needs no room made for it.


class RightOfWay:
    """The order of one tick: those who walk, in the team's order, then those who stand, then those who have finished.

    A body gives way to one before it. One that stands and has not finished does so only in a narrow place.
    """

    def __init__(self, team: Sequence[EmbodiedAgent], walking: set[EmbodiedAgent], playing: set[EmbodiedAgent]) -> None:
        self._order = sorted(team, key=lambda agent: (agent not in walking, agent not in playing))
        self._standing = playing - walking
        self._playing = playing

    def clear_for(self, agent: EmbodiedAgent, shift: Point) -> list[EmbodiedAgent]:
        """Makes room for an agent's stride. Returns those who stepped aside and have no decision to record it in."""
        if not agent.others or not any(shift[:2]):
            return []
        start = agent.pose.feet
        feet, obstacle = agent.body.move(start, shift, agent.obstacles)
        progress = np.dot(np.subtract(feet, start)[:2], shift[:2]) / np.dot(shift[:2], shift[:2])
        if obstacle == stride.NOTHING or progress >= MIN_PROGRESS:
            return []
        before = {other: other.pose for other in self._order}
        firm = self._order[: self._order.index(agent)]
        firm += [other for other in self._standing if not _is_in_a_narrow_place(other)]
        wanted, _ = agent.body.move(start, shift, _obstacles(firm))
        self._make_room(agent, wanted, [*firm, agent], MAX_CHAIN)
        return [other for other in self._order if other.pose != before[other] and other not in self._playing]

    def _make_room(self, mover: EmbodiedAgent, wanted: Point, firm: list[EmbodiedAgent], depth: int) -> None:
        """Moves those who stand where `mover` wants to be, and first those who stand where they must go."""
        for other in [own for own in self._order if own not in firm] if depth else ():
            away = np.subtract(other.pose.feet, wanted)
            distance = math.hypot(*away[:2])
            overlap = mover.body.hull.radius + other.body.hull.radius + ELBOW_ROOM_M - distance
            if overlap <= 0 or distance == 0 or not -other.body.hull.height < away[2] < mover.body.hull.height:
                continue
            shift = point((*(away[:2] / distance * overlap), 0))
            goal, _ = other.body.move(other.pose.feet, shift, _obstacles(firm))
            firm.append(other)
            self._make_room(other, goal, firm, depth - 1)
            x, y, z = other.body.move(other.pose.feet, shift, other.obstacles)[0]
            other.pose = replace(other.pose, x=x, y=y, z=z)


def _obstacles(agents: Sequence[EmbodiedAgent]) -> np.ndarray:
    return as_obstacles([(agent.body, agent.pose.feet) for agent in agents])


def _is_in_a_narrow_place(agent: EmbodiedAgent) -> bool:
    """True if another body could not pass on one of its sides."""
    turns = np.arange(16) * np.pi / 8
    ways = np.c_[np.cos(turns), np.sin(turns), np.zeros(len(turns))]
    reaches = agent.body.space.cast(np.add(agent.pose.feet, (0, 0, agent.body.hull.height / 2)), ways).distances
    return bool(np.maximum(reaches[:8], reaches[8:]).min() < 4 * agent.body.hull.radius)
