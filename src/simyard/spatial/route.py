"""The shortest way through a goal's stops."""

import heapq
import math

import numpy as np

from simyard.spatial.body import Body, point
from simyard.spatial.kernels.stride import NOTHING
from simyard.spatial.nav_graph import Lattice
from simyard.spatial.pose import Point

LOOK_AHEAD_SPOTS = 80
NEARBY_SPOTS = 16
# A detour ends this much nearer to the stop than it began, so that the way on does not lead back.
DETOUR_GAIN_M = 0.5
CREEP_M = 0.005
MAX_DETOUR_SPOTS = 3000  # about 50 square metres


class Route:
    """`regions` has, for each stop, which of the lattice's spots meet it."""

    def __init__(self, lattice: Lattice, regions: list[np.ndarray]) -> None:
        self._lattice = lattice
        self._legs: list[tuple[np.ndarray, np.ndarray]] = []
        # Worked backwards, so that each stop is entered where it best suits the stops after it.
        remaining = np.zeros(len(lattice.spots))
        for region in reversed(regions):
            remaining, onward = lattice.distances_to(np.where(region, remaining, np.inf))
            self._legs.insert(0, (remaining, onward))

    @property
    def lattice_lengths_m(self) -> np.ndarray:
        """From each spot, in steps between neighbouring spots: up to 8% longer than the straightened path."""
        return self._legs[0][0]

    def waypoint(self, feet: Point, stop: int) -> Point | None:
        """The farthest spot on the way to a stop that the body can go straight to. None if there is no way."""
        return self._waypoint(feet, stop)[0]

    def shortest_m(self, start: Point) -> float | None:
        """The lattice path, pulled straight wherever the body itself gets through, and led round where it does not."""
        body, length, feet = self._lattice.body, 0.0, start
        for stop in range(len(self._legs)):
            for _ in self._lattice.spots:
                waypoint, is_last = self._waypoint(feet, stop)
                if waypoint is None:
                    return None
                if not _can_get_to(body, feet, waypoint):
                    if not (way := self.detour(feet, stop)):
                        return None
                    length += _straightened_m(body, feet, way)
                    feet = way[-1]
                    continue
                length += body.travelled(feet, waypoint)
                if is_last or waypoint == feet:
                    feet = waypoint
                    break
                feet = waypoint
        return length

    def detour(self, feet: Point, stop: int) -> list[Point]:
        """The spots of a way round a step that the lattice has and the body cannot take. Empty if there is none.

        The body fits on both ends of each step, but may not get from one to the other, as at the side of a stair.
        """
        lattice, (costs, onward) = self._lattice, self._legs[stop]
        nearby = lattice.nearest(feet, NEARBY_SPOTS).tolist()
        wanted = costs[nearby].min() - DETOUR_GAIN_M
        # An A* search that tries each step on the body. A spot of -1 is where the body stands.
        waiting: list[tuple[float, float, int, int]] = []
        before: dict[int, int] = {}
        for spot in nearby:
            walked = math.dist(feet, lattice.spots[spot])
            heapq.heappush(waiting, (walked + costs[spot], walked, spot, -1))
        while waiting and len(before) < MAX_DETOUR_SPOTS:
            _, walked, spot, last = heapq.heappop(waiting)
            here, origin = point(lattice.spots[spot]), feet if last < 0 else point(lattice.spots[last])
            if spot in before or math.isinf(costs[spot]) or not can_creep(lattice.body, origin, here):
                continue
            before[spot] = last
            if costs[spot] <= wanted or onward[spot] < 0:
                way = [spot]
                while before[way[-1]] >= 0:
                    way.append(before[way[-1]])
                return [point(lattice.spots[each]) for each in reversed(way)]
            for other in lattice.neighbours(spot):
                farther = walked + lattice.body.travelled(here, point(lattice.spots[other]))
                heapq.heappush(waiting, (farther + costs[other], farther, other, spot))
        return []

    def _waypoint(self, feet: Point, stop: int) -> tuple[Point | None, bool]:
        lattice, (costs, onward) = self._lattice, self._legs[stop]
        nearby = [spot for spot in lattice.nearest(feet, NEARBY_SPOTS) if math.isfinite(costs[spot])]
        # Even the nearest spot could be on the far side of a thin wall.
        entry = next((s for s in nearby if lattice.body.can_go_straight(feet, point(lattice.spots[s]))), None)
        if entry is None:
            return (point(lattice.spots[nearby[0]]), False) if nearby else (None, False)
        path = [entry]
        while onward[path[-1]] >= 0 and len(path) < LOOK_AHEAD_SPOTS:
            path.append(onward[path[-1]])
        beyond = (spot for spot in reversed(path[1:]) if lattice.body.can_go_straight(feet, point(lattice.spots[spot])))
        farthest = next(beyond, path[min(1, len(path) - 1)])
        return point(lattice.spots[farthest]), onward[farthest] < 0


def _can_get_to(body: Body, start: Point, end: Point) -> bool:
    """True if one move gets there, even by sliding past something."""
    if body.can_go_straight(start, end):
        return True
    feet, _ = body.move(start, point(np.subtract(end, start) * (1, 1, body.flies)))
    is_level = abs(feet[2] - end[2]) < body.hull.step_height
    return is_level and body.travelled(feet, end) <= body.travelled(start, end) / 2


def _straightened_m(body: Body, feet: Point, way: list[Point]) -> float:
    """The length of a way through these spots that skips each one that it can."""
    length, passed = 0.0, 0
    while passed < len(way):
        clear = (index for index in reversed(range(passed, len(way))) if body.can_go_straight(feet, way[index]))
        reached = next(clear, passed)
        length += body.travelled(feet, way[reached])
        feet, passed = way[reached], reached + 1
    return length


def can_creep(body: Body, start: Point, end: Point) -> bool:
    """Stricter than `can_go_straight`, whose strides can skip a snag that the short ticks of a short move meet."""
    steps = max(math.ceil(body.travelled(start, end) / CREEP_M), 1)
    shift, feet = point(np.subtract(end, start) * (1, 1, body.flies) / steps), start
    for _ in range(steps):
        feet, obstacle = body.move(feet, shift)
        if obstacle != NOTHING:
            return False
    return abs(feet[2] - end[2]) < body.hull.step_height
