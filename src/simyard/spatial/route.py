"""The shortest way through a goal's stops."""

import heapq
import math

import numpy as np

from simyard.spatial.body import Body, point
from simyard.spatial.kernels.stride import NOTHING
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point

LOOK_AHEAD_SPOTS = 80
NEARBY_SPOTS = 16
# A detour ends this much nearer to the stop than it began, so that the way on does not lead back.
DETOUR_GAIN_M = 0.5
CREEP_M = 0.005
MAX_DETOUR_SPOTS = 3000  # about 50 square metres


class Route:
    """The shortest way through some stops in order.

    `regions` has, for each stop, which of the graph's spots meet it.
    """

    def __init__(self, graph: NavGraph, regions: list[np.ndarray]) -> None:
        self._graph = graph
        self._legs: list[tuple[np.ndarray, np.ndarray]] = []
        # Worked backwards, so that each stop is entered where it best suits the stops after it.
        remaining = np.zeros(len(graph.spots))
        for region in reversed(regions):
            remaining, onward = graph.distances_to(np.where(region, remaining, np.inf))
            self._legs.insert(0, (remaining, onward))

    @property
    def graph_lengths_m(self) -> np.ndarray:
        """The route's length from each spot, along the graph's edges: up to 8% longer than the straightened path."""
        return self._legs[0][0]

    def lengths_m(self, stop: int) -> np.ndarray:
        """Gives those lengths for a body whose next stop is this one. After the last stop they are 0."""
        return self._legs[stop][0] if stop < len(self._legs) else np.broadcast_to(0.0, len(self._graph.spots))

    def waypoint(self, feet: Point, stop: int) -> Point | None:
        """Finds the farthest spot on the way to a stop that the body can go straight to. None if there is no way."""
        return self._waypoint(feet, stop)[0]

    def shortest_m(self, start: Point) -> float | None:
        """Measures the path, pulled straight wherever the body gets through, and led round where it does not."""
        body = self._graph.body
        length = 0.0
        feet = start
        for stop in range(len(self._legs)):
            for _ in self._graph.spots:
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
        """Finds the spots of a way round a step that the graph has and the body cannot take. Empty if there is none.

        The body fits on both ends of each step, but may not get from one to the other, as at the side of a stair.
        """
        graph = self._graph
        costs, onward = self._legs[stop]
        nearby = graph.nearest(feet, NEARBY_SPOTS).tolist()
        wanted = costs[nearby].min() - DETOUR_GAIN_M
        # An A* search that tries each step on the body. A spot of -1 is where the body stands.
        waiting: list[tuple[float, float, int, int]] = []
        before: dict[int, int] = {}
        for spot in nearby:
            walked = math.dist(feet, graph.spots[spot])
            heapq.heappush(waiting, (walked + costs[spot], walked, spot, -1))
        while waiting and len(before) < MAX_DETOUR_SPOTS:
            _, walked, spot, last = heapq.heappop(waiting)
            here = point(graph.spots[spot])
            origin = feet if last < 0 else point(graph.spots[last])
            if spot in before or math.isinf(costs[spot]) or not can_creep(graph.body, origin, here):
                continue
            before[spot] = last
            if costs[spot] <= wanted or onward[spot] < 0:
                way = [spot]
                while before[way[-1]] >= 0:
                    way.append(before[way[-1]])
                return [point(graph.spots[step]) for step in reversed(way)]
            for other in graph.neighbours(spot):
                farther = walked + graph.body.travelled(here, point(graph.spots[other]))
                heapq.heappush(waiting, (farther + costs[other], farther, other, spot))
        return []

    def _waypoint(self, feet: Point, stop: int) -> tuple[Point | None, bool]:
        graph = self._graph
        costs, onward = self._legs[stop]
        nearby = [spot for spot in graph.nearest(feet, NEARBY_SPOTS) if math.isfinite(costs[spot])]
        # Even the nearest spot could be on the far side of a thin wall.
        entry = next((s for s in nearby if graph.body.can_go_straight(feet, point(graph.spots[s]))), None)
        if entry is None:
            return (point(graph.spots[nearby[0]]), False) if nearby else (None, False)
        path = [entry]
        while onward[path[-1]] >= 0 and len(path) < LOOK_AHEAD_SPOTS:
            path.append(onward[path[-1]])
        beyond = (spot for spot in reversed(path[1:]) if graph.body.can_go_straight(feet, point(graph.spots[spot])))
        farthest = next(beyond, path[min(1, len(path) - 1)])
        return point(graph.spots[farthest]), onward[farthest] < 0


def _can_get_to(body: Body, start: Point, end: Point) -> bool:
    """True if one move gets there, even by sliding past something."""
    if body.can_go_straight(start, end):
        return True
    feet, _ = body.move(start, point(np.subtract(end, start) * (1, 1, body.flies)))
    is_level = abs(feet[2] - end[2]) < body.hull.step_height
    return is_level and body.travelled(feet, end) <= body.travelled(start, end) / 2


def _straightened_m(body: Body, feet: Point, way: list[Point]) -> float:
    """Measures the length of a way through these spots that skips each one that it can."""
    length = 0.0
    passed = 0
    while passed < len(way):
        clear = (index for index in reversed(range(passed, len(way))) if body.can_go_straight(feet, way[index]))
        reached = next(clear, passed)
        length += body.travelled(feet, way[reached])
        feet = way[reached]
        passed = reached + 1
    return length


def can_creep(body: Body, start: Point, end: Point) -> bool:
    """True if the body gets there in very short steps.

    Stricter than `can_go_straight`, whose strides can skip a snag that the short ticks of a short move meet.
    """
    steps = max(math.ceil(body.travelled(start, end) / CREEP_M), 1)
    shift = point(np.subtract(end, start) * (1, 1, body.flies) / steps)
    feet = start
    for _ in range(steps):
        feet, obstacle = body.move(feet, shift)
        if obstacle != NOTHING:
            return False
    return abs(feet[2] - end[2]) < body.hull.step_height
