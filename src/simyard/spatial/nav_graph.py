"""Every place that a body can get to from one start, as a graph of closely spaced spots."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from simyard.disk_cache import Arrays, cached, digest_of
from simyard.render.arrays import new_stacks
from simyard.spatial.body import Body, point
from simyard.spatial.kernels import stride
from simyard.spatial.kernels.any_angle import any_angle_search, follow_line
from simyard.spatial.kernels.flood import flood
from simyard.spatial.pose import Point

# About 6,000 square metres of floor, or 2,000 cubic metres of air, around the start.
MAX_FLOOR_SPOTS, MAX_AIR_SPOTS = 400_000, 130_000
# 1,500 square metres of floor. A smaller graph takes under a second to make, and is not worth a file.
LARGE_SPOTS = 100_000
ANSWERS_REMEMBERED = 6  # enough for the score and the oracle to share the regions and legs of a short visit
# Kept clear above and below a flyer, because commands are rounded to a millimetre.
FLYING_GAP_M = 0.003
SNUG_GAP_M = 0.003  # and on each side of a walker, in a way that is hardly wider than it is


def cell_size(body: Body) -> float:
    """Returns the distance between neighbouring spots, in metres."""
    return min(2 * body.hull.radius, body.hull.height, 0.25) if body.flies else min(body.hull.radius, 0.125)


class NavGraph:
    """The spots that a body can get to from one start, and the steps between them.

    `is_partial` says that the search stopped at its limit, with more of the scene still to reach.
    """

    def __init__(
        self,
        body: Body,
        start: Point,
        max_spots: int | None = None,
        *,
        on_disk: bool = False,
        within: np.ndarray | None = None,
    ) -> None:
        """Floods the scene, or the (2, 3) box `within`, from `start`. With `on_disk`, its results are cached."""
        self.body = body
        cell = cell_size(body)
        limit = max_spots or (MAX_AIR_SPOTS if body.flies else MAX_FLOOR_SPOTS)
        heights = (-1, 0, 1) if body.flies else (0,)
        steps = np.array([step for step in itertools.product((-1, 0, 1), (-1, 0, 1), heights) if any(step)])
        gap = np.array([0, 0, FLYING_GAP_M if body.flies else 0])
        hull = _padded_hull(body, start, cell)._replace(height=body.hull.height + 2 * float(gap[2]))
        if within is not None:
            hull = hull._replace(low=point(within[0]), high=point(within[1]))
        origin = point(start - gap)
        snug = body.hull._replace(radius=body.hull.radius + SNUG_GAP_M)

        def search() -> Arrays:
            return flood(body.space.geometry, new_stacks(), hull, snug, origin, cell, steps, limit)

        self._key = (body.space.digest, hull, origin, cell, limit) if on_disk else None
        spots, self._neighbours = cached(self._key, search, keep=_is_large) if self._key else search()
        self.spots = spots + gap
        self.is_partial = len(spots) == limit
        self._step_lengths = cell * np.linalg.norm(steps, axis=1)
        self._answers: dict[str, Arrays] = {}

    @property
    def is_large(self) -> bool:
        return len(self.spots) > LARGE_SPOTS

    def nearest(self, feet: Point, count: int) -> np.ndarray:
        return np.asarray(self._tree.query(feet, list(range(1, min(count, len(self.spots)) + 1)))[1])

    def nearest_to_each(self, places: np.ndarray, count: int) -> np.ndarray:
        """Finds the nearest spots to each of (places, 3), as (places, count)."""
        return np.asarray(self._tree.query(places, list(range(1, min(count, len(self.spots)) + 1)))[1])

    def neighbours(self, spot: int) -> list[int]:
        return [other for other in self._neighbours[spot].tolist() if other >= 0]

    def straight_ways_to(self, end_costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Finds each spot's least length plus end cost, by lines at any angle, and the next corner on the way."""
        return any_angle_search(self.spots, self._cells, self._neighbours, end_costs)

    def spots_along(self, start: int, end: int) -> np.ndarray:
        """Lists the spots on the line between two corners of such a way."""
        passed = np.empty(np.abs(self._cells[end] - self._cells[start]).max() + 1, np.int64)
        follow_line(self._cells, self._neighbours, start, end, passed)
        return passed

    def remembered(self, question: Iterable[object], work_out: Callable[[], Arrays]) -> Arrays:
        """Caches read-only arrays about the spots, which must follow from the graph and `question` alone."""
        name = digest_of(question)
        if (answer := self._answers.pop(name, None)) is None:
            answer = cached((*self._key, name), work_out) if self._key and self.is_large else work_out()
            for array in answer:
                array.flags.writeable = False
        self._answers = dict([*self._answers.items(), (name, answer)][-ANSWERS_REMEMBERED:])
        return answer

    def distances_to(self, end_costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Finds each spot's least path length plus end cost, and the next spot on that path (-1 at its end)."""
        ends = np.flatnonzero(np.isfinite(end_costs))
        costs, onward = self.remembered(("distances", ends, end_costs[ends]), lambda: self._search(ends, end_costs))
        return costs, onward

    def _search(self, ends: np.ndarray, end_costs: np.ndarray) -> Arrays:
        size = len(self.spots)
        # One extra node leads to every end. The 1 keeps a cost of zero from reading as no edge.
        graph = self._sparse_matrix(ends, end_costs[ends] + 1)
        costs, onward = dijkstra(graph, directed=False, indices=size, return_predecessors=True)
        return costs[:size] - 1, np.where((onward[:size] == size) | (onward[:size] < 0), -1, onward[:size])

    def _sparse_matrix(self, ends: np.ndarray, entry_lengths: np.ndarray) -> csr_array:
        """Builds the edge matrix. It is not kept between searches, because it takes more memory than all the rest."""
        is_step = self._neighbours >= 0
        nodes = len(self.spots) + 1
        row_starts = np.concatenate([[0], is_step.sum(axis=1), [len(ends)]]).cumsum().astype(np.int32)
        lengths = np.append(np.broadcast_to(self._step_lengths, is_step.shape)[is_step], entry_lengths)
        columns = np.append(self._neighbours[is_step], ends.astype(np.int32))
        graph = csr_array((lengths, columns, row_starts), shape=(nodes, nodes))
        graph.sort_indices()  # the order decides between paths of equal length
        return graph

    @functools.cached_property
    def _cells(self) -> np.ndarray:
        return np.asarray(np.round((self.spots[:, :2] - self.spots[0, :2]) / cell_size(self.body)), np.int64)

    @functools.cached_property
    def _tree(self) -> KDTree:
        is_shared = self._key is not None and self.is_large
        return KDTree(self.spots, balanced_tree=not is_shared)  # a balanced tree is slower to build


def _is_large(found: Arrays) -> bool:
    return len(found[0]) > LARGE_SPOTS


def _padded_hull(body: Body, start: Point, cell: float) -> stride.Hull:
    """Widens the hull so that, where it fits on two neighbouring spots, the real body fits all the way between."""
    hull = body.hull
    low, high = body.space.scene.bounds
    margin = 2 * hull.radius + 1
    low = np.minimum(low - margin - (0, 0, hull.height), start)
    high = np.maximum(high + margin, start)
    if hull.mode == stride.BOUNDS:
        low[:2], high[:2] = hull.low[:2], hull.high[:2]
    return hull._replace(radius=math.hypot(hull.radius, cell / math.sqrt(2)), low=point(low), high=point(high))
