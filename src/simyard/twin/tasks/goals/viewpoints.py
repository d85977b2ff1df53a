"""The goal of reaching a thing, by Habitat's rule: stand next to one of its viewpoints."""

import functools
import math

import numpy as np
from scipy.spatial import KDTree

from simyard.embodied.language.description import Description
from simyard.scenes.model import SceneError
from simyard.spatial.body import point
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, Pose
from simyard.spatial.reachable import reachable_from
from simyard.spatial.route import Route
from simyard.twin.tasks.goals.base import DrawView
from simyard.twin.tasks.goals.reach import ReachGoal
from simyard.twin.tasks.targets import Target

# Habitat's viewpoints lie on its navigation mesh, which floats above the floor by up to a few of its cells.
SAME_FLOOR_M = 0.5
SPOT_REACH_M = 0.25  # a viewpoint may be nearer to a wall than any of the graph's spots is
NEAR_SPOTS = 8


class ViewpointGoal(ReachGoal):
    """Is met less than `success_distance` from a viewpoint, along the floor.

    Viewpoints are listed in the config. Otherwise they are the points of a grid, half the body's radius apart, where
    the body fits, and the thing is within `within_m` and in sight. A room has none, and is reached by standing in it.
    """

    def region(self, stop: int, graph: NavGraph, view_margin: float = 1.0) -> np.ndarray:
        if self._listed is None:
            return super().region(stop, graph, view_margin)
        nearby = graph.nearest_to_each(self._listed.data, NEAR_SPOTS)
        offsets = graph.spots[nearby] - self._listed.data[:, None]
        gaps = np.where(np.abs(offsets[..., 2]) < SAME_FLOOR_M, np.linalg.norm(offsets[..., :2], axis=2), np.inf)
        nearest = nearby[np.arange(len(nearby)), gaps.argmin(axis=1)]
        region = np.zeros(len(graph.spots), bool)
        region[nearest[gaps.min(axis=1) <= SPOT_REACH_M]] = True
        return region

    def is_met(self, stop: int, pose: Pose, look: DrawView) -> bool:
        if self._listed is None and self.targets[stop].is_room:
            return super().is_met(stop, pose, look)
        feet = pose.feet
        near = self._viewpoints_near(stop, feet)
        if self._straight_m(feet, near) is not None:
            return True
        if not near:
            return False
        graph = reachable_from(self._body, feet)
        length_m = Route(graph, [self.region(stop, graph)]).shortest_m(feet)
        return length_m is not None and length_m < self.config.success_distance

    def distance_m(self, graph: NavGraph, feet: Point) -> float | None:
        if self._listed is None:
            return super().distance_m(graph, feet)
        straight_m = self._straight_m(feet, self._viewpoints_near(0, feet))
        return self._way_m(graph, feet) if straight_m is None else straight_m

    def _target(self, reference: str | Description | Point) -> Target:
        """Finds the thing. With listed viewpoints the scene need not name it, as a bare scan does not."""
        try:
            return super()._target(reference)
        except SceneError:
            if self._listed is None:
                raise
        points = np.array(self.config.positions or self._listed.data, float)
        return Target(np.zeros(0, int), points, np.zeros_like(points), 0.0)

    @functools.cached_property
    def _listed(self) -> KDTree | None:
        return KDTree(self.config.listed_viewpoints) if self.config.listed_viewpoints else None

    def _viewpoints_near(self, stop: int, feet: Point) -> list[Point]:
        """Lists the viewpoints that are near enough as the crow flies, the nearest first."""
        reach_m = self.config.success_distance
        if self._listed is None:
            found = self._generated_near(stop, feet)
        else:
            found = self._listed.data[self._listed.query_ball_point(feet, math.hypot(reach_m, SAME_FLOOR_M))]
        gaps = np.linalg.norm(found[:, :2] - feet[:2], axis=1)
        is_near = (gaps < reach_m) & (np.abs(found[:, 2] - feet[2]) < SAME_FLOOR_M)
        return [point(found[index]) for index in np.argsort(gaps, kind="stable") if is_near[index]]

    def _generated_near(self, stop: int, feet: Point) -> np.ndarray:
        spacing_m = self._body.size.radius / 2
        cells = math.ceil(self.config.success_distance / spacing_m)
        offsets = np.indices((2 * cells + 1,) * 2).reshape(2, -1).T - cells
        grid = (offsets + np.round(np.divide(feet[:2], spacing_m))) * spacing_m
        grid = grid[np.linalg.norm(grid - feet[:2], axis=1) < self.config.success_distance]
        level = np.c_[grid, np.full(len(grid), feet[2])]
        in_reach = level[self.targets[stop].is_reached_from(self._body, level, self.config.within_m)]
        return np.array([spot for near in in_reach if (spot := self._body.settled(point(near)))]).reshape(-1, 3)

    def _straight_m(self, feet: Point, viewpoints: list[Point]) -> float | None:
        """Measures the way to the first viewpoint that has nothing before it. No wall fits inside the body's radius."""
        for x, y, _ in viewpoints:
            gap_m = math.dist(feet[:2], (x, y))
            if gap_m <= self._body.size.radius or self._body.can_go_straight(feet, (x, y, feet[2])):
                return gap_m
        return None
