"""All the floor that a body can get to from some doors."""

import math
from collections.abc import Iterator

import numpy as np

from simyard.scenes.building.rooms import Room
from simyard.scenes.model import FLOOR_SLACK_M, Doorway, SceneError
from simyard.spatial.body import Body, point
from simyard.spatial.nav_graph import NavGraph, cell_size
from simyard.spatial.pose import Point
from simyard.spatial.reachable import MAX_SHARED_FLOOR_SPOTS

SILL_OFFSETS_M = (0.0, 0.15, 0.3, 0.5)  # where a body stands that cannot stand on the sill itself
JOINING_SPOTS = 9
LOOK_DOWN_FROM_M = 0.5


class Reach:
    """Joins the graphs of a building's separate parts, such as two flats. Spots are numbered through all of them."""

    def __init__(self, body: Body, within: np.ndarray) -> None:
        self.body = body
        self.graphs: list[NavGraph] = []
        self.spots = np.zeros((0, 3))
        self._within = within
        self._order = np.zeros(0, int)
        self._sorted_x = np.zeros(0)

    def spread_from(self, feet: Point) -> tuple[NavGraph, int]:
        """Finds the graph that a place is on, and its spot there. It floods a new one if there is none."""
        for graph in self.graphs:
            for spot in graph.nearest(feet, JOINING_SPOTS).tolist():
                is_near = math.dist(graph.spots[spot], feet) <= 3 * cell_size(self.body)
                if is_near and self.body.can_go_straight(feet, point(graph.spots[spot])):
                    return graph, spot
        graph = NavGraph(self.body, feet, MAX_SHARED_FLOOR_SPOTS, within=self._within)
        if graph.is_partial:
            limit = MAX_SHARED_FLOOR_SPOTS * cell_size(self.body) ** 2
            raise SceneError(f"too large: it passes the limit of {limit:,.0f} m2 of floor; use scene.exclude_prims")
        self.graphs.append(graph)
        self.spots = np.concatenate([self.spots, graph.spots])
        self._order = self.spots[:, 0].argsort()
        self._sorted_x = self.spots[self._order, 0]
        return graph, 0

    def places_at(self, doorway: Doorway) -> Iterator[Point]:
        """Yields where the body can stand in a doorway, or else just before it and just behind it."""
        for sign in (1, -1):
            places = (self.standing_near(doorway.middle + sign * away * doorway.through) for away in SILL_OFFSETS_M)
            if feet := next(filter(None, places), None):
                yield feet

    def standing_near(self, near: np.ndarray) -> Point | None:
        """Puts the body on a floor that may be a screed above or below a point."""
        drop = float(self.body.space.cast(near + (0, 0, LOOK_DOWN_FROM_M), (0, 0, -1)).distances)
        is_near = abs(LOOK_DOWN_FROM_M - drop) <= FLOOR_SLACK_M
        return self.body.settled(point(near + (0, 0, LOOK_DOWN_FROM_M - drop))) if is_near else None

    def spots_in(self, room: Room) -> np.ndarray:
        found = [np.zeros(0, int)]
        for region in room.regions:
            first, last = np.searchsorted(self._sorted_x, (region.outline[:, 0].min(), region.outline[:, 0].max()))
            near = self._order[first:last]
            near = near[
                (region.outline[:, 1].min() <= self.spots[near, 1])
                & (self.spots[near, 1] <= region.outline[:, 1].max())
            ]
            found.append(near[region.contains(self.spots[near])])
        return np.concatenate(found)
