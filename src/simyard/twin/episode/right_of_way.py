"""Has bodies step aside for each other, so that a crowd gets through a door."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from simyard.scenes.geometry.shading import unit
from simyard.spatial.body import as_obstacles, point
from simyard.spatial.kernels import stride
from simyard.spatial.pose import Point
from simyard.twin.agents.embodied import EmbodiedAgent

ELBOW_ROOM_M = 0.01
MAX_CHAIN = 10  # of bodies that each make room for the one before
MIN_PROGRESS = 0.5  # of a stride. A body that gets this far round another needs no room made for it.
NARROW_RADII = 5  # how close the two sides of a narrow place are
SIDESTEPS_DEG = (0, 45, -45, 80, -80)  # from straight away


class RightOfWay:
    """Settles who gives way in one tick.

    Of two that go the same way, the one behind does. Where they meet head on, the later in the team does, and so does
    one that stands; but in the open both of those hold their ground.
    """

    def __init__(self, shifts: Mapping[EmbodiedAgent, Point]) -> None:
        """`shifts` has each agent's move, in the team's order."""
        self._shifts = shifts
        self._ranks = {agent: rank for rank, agent in enumerate(shifts)}
        self._gave_way: set[EmbodiedAgent] = set()

    @functools.cached_property
    def _ways(self) -> dict[EmbodiedAgent, np.ndarray]:
        return {agent: unit(np.array(shift[:2])) for agent, shift in self._shifts.items()}

    def stride_of(self, agent: EmbodiedAgent, shift: Point) -> Point:
        """Makes room for an agent's stride, and returns the stride. One that has just stepped aside waits."""
        if agent in self._gave_way:
            return 0.0, 0.0, shift[2]
        if not agent.present or not any(shift[:2]):
            return shift
        start = agent.pose.feet
        feet, obstacle = agent.body.move(start, shift, agent.obstacles)
        progress = np.dot(np.subtract(feet, start)[:2], shift[:2]) / np.dot(shift[:2], shift[:2])
        if obstacle != stride.NOTHING and progress < MIN_PROGRESS:
            reach = agent.body.hull.radius + math.hypot(*shift) + ELBOW_ROOM_M
            others = agent.present.values()
            near = [own for own in others if math.dist(own.pose.feet[:2], start[:2]) < reach + own.body.hull.radius]
            firm = [other for other in near if not self._gives_way(other, agent)]
            wanted, _ = agent.body.move(start, shift, _obstacles(firm))
            self._make_room(agent, wanted, [*firm, agent], MAX_CHAIN)
        return shift

    def _gives_way(self, other: EmbodiedAgent, to: EmbodiedAgent) -> bool:
        way, own = self._ways[to], self._ways[other]
        offset = np.subtract(other.pose.feet, to.pose.feet)[:2]
        is_later = self._ranks[other] > self._ranks[to]
        if own @ way > 0 or (own.any() and own @ offset >= 0):
            ahead = round(float(offset @ (own + way)), 2)
            return ahead < 0 or (ahead == 0 and is_later)
        return (is_later or not own.any()) and (_is_in_a_narrow_place(other) or _is_in_a_narrow_place(to))

    def _make_room(self, mover: EmbodiedAgent, wanted: Point, firm: list[EmbodiedAgent], depth: int) -> None:
        """Moves those who stand where `mover` wants to be, and first those who stand where they must go."""
        for other in mover.present.values() if depth else ():
            away = np.subtract(other.pose.feet, wanted)
            overlap = mover.body.hull.radius + other.body.hull.radius + ELBOW_ROOM_M - math.hypot(*away[:2])
            if other in firm or overlap <= 0 or not -other.body.hull.height < away[2] < mover.body.hull.height:
                continue
            turns = math.atan2(away[1], away[0]) + np.radians(SIDESTEPS_DEG)
            steps = [point((overlap * math.cos(turn), overlap * math.sin(turn), 0)) for turn in turns]
            ends = [other.body.move(other.pose.feet, step, _obstacles(firm))[0] for step in steps]
            best = int(np.argmax([math.dist(end[:2], wanted[:2]) for end in ends]))
            firm.append(other)
            self._make_room(other, ends[best], firm, depth - 1)
            x, y, z = other.body.move(other.pose.feet, steps[best], other.obstacles)[0]
            other.pose = replace(other.pose, x=x, y=y, z=z)
            self._gave_way.add(other)


def _obstacles(agents: Sequence[EmbodiedAgent]) -> np.ndarray:
    return as_obstacles([(agent.body, agent.pose.feet) for agent in agents])


def _is_in_a_narrow_place(agent: EmbodiedAgent) -> bool:
    """True in or at a doorway or a passage: there are walls close by, in directions that are far apart."""
    turns = np.arange(32) * np.pi / 16
    ways = np.c_[np.cos(turns), np.sin(turns), np.zeros(len(turns))]
    reaches = agent.body.space.cast(np.add(agent.pose.feet, (0, 0, agent.body.hull.height / 2)), ways).distances
    is_close = reaches < NARROW_RADII * agent.body.hull.radius
    return bool((is_close & ~np.roll(is_close, 1)).sum() > 1)
