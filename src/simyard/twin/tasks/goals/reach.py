"""The goal of getting close to a thing, or into a room."""

import numpy as np

from simyard.scenes.building.regions import grown, is_in_any
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Pose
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
