"""The goal of getting close to a thing, or into a room."""

import numpy as np

from simyard.scenes.building.regions import grown, is_in_any
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, Pose
from simyard.twin.config import GoalConfig
from simyard.twin.tasks.goals.base import DrawView, Goal

# These keep a spot inside the goal when a command to walk there is rounded to a millimetre.
ROOM_MARGIN_M = 0.015
REACH_SHARE = 0.99


class ReachGoal(Goal):
    """Is met within `within_m` of a thing, or anywhere in a room."""

    @staticmethod
    def wording(config: GoalConfig, things: list[str], *, ends_in_room: bool) -> tuple[str, str]:
        if ends_in_room:
            return f"Find {things[0]} and go into it.", "are in it"
        verb = "touch" if config.markers else "get close to"
        return f"Find {things[0]} and {verb} it.", f"are within {config.within_m:g} m of it"

    def region(self, stop: int, graph: NavGraph, view_margin: float = 1.0) -> np.ndarray:
        target = self.targets[stop]
        if target.is_room:
            return is_in_any([grown(room, -ROOM_MARGIN_M) for room in target.regions], graph.spots)
        within_m = REACH_SHARE * self.config.within_m
        key = ("reach", *target.identity, within_m, self._body.size.eye_height)
        return graph.remembered(key, lambda: [target.is_reached_from(self._body, graph.spots, within_m)])[0]

    def is_met(self, stop: int, pose: Pose, look: DrawView) -> bool:
        return bool(self.targets[stop].is_reached_from(self._body, np.array([pose.feet]), self.config.within_m)[0])

    def distance_m(self, graph: NavGraph, feet: Point) -> float | None:
        """Measures the shortest way from here to a goal of one stop. None if there is no way."""
        is_there = self.targets[0].is_reached_from(self._body, np.array([feet]), self.config.within_m)[0]
        return 0.0 if is_there else self._way_m(graph, feet)

    def _way_m(self, graph: NavGraph, feet: Point) -> float | None:
        route = self.route(graph, feet)
        if (length_m := route.shortest_m(feet)) is not None:
            return length_m
        # A body may end in a nook from which no straightened way is found.
        (spot,) = graph.nearest(feet, 1)
        length_m = float(route.graph_lengths_m[spot] + np.linalg.norm(graph.spots[spot] - feet))
        return length_m if np.isfinite(length_m) else None
