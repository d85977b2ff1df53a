"""The goal of getting a thing into the picture."""

import math

import numpy as np

from simyard.embodied.camera import Frame
from simyard.spatial.body import point
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, Pose
from simyard.spatial.route import Route
from simyard.twin.config import GoalConfig
from simyard.twin.tasks.goals.base import DrawView, Goal
from simyard.twin.tasks.nearest_viewpoint import ESTIMATE_SLACK, nearest_viewpoint
from simyard.twin.tasks.view_estimates import part_near, view_shares


class SeeGoal(Goal):
    """Is met when the target fills `min_view_share` of the picture. Its region is only an estimate."""

    # Spots this close share one estimate. The way is then found sooner, and may be about that much too long.
    view_spacing_m = 0.0

    @staticmethod
    def wording(config: GoalConfig, things: list[str], *, ends_in_room: bool) -> tuple[str, str]:
        return f"Find {things[0]} and look at it.", "are looking at it"

    def region(self, stop: int, graph: NavGraph, view_margin: float = 1.0) -> np.ndarray:
        return self._estimated_views(graph, view_margin) >= view_margin

    def is_met(self, stop: int, pose: Pose, look: DrawView) -> bool:
        return self._view(look(), pose) >= 1

    def route(self, graph: NavGraph, feet: Point, untried: np.ndarray | None = None) -> Route:
        def measure(spot: int) -> float:
            gaze = self.best_gaze(point(graph.spots[spot]))
            return self._view(self._renderer.render(self._camera, self._body.eye(gaze)), gaze)

        untried = np.ones(len(graph.spots), bool) if untried is None else untried
        end = nearest_viewpoint(graph, feet, self._estimated_views(graph, ESTIMATE_SLACK), measure, untried)
        return Route(graph, [np.arange(len(graph.spots)) == end])

    def best_gaze(self, feet: Point) -> Pose:
        """Returns the pose on this spot that faces most of the target."""
        target = part_near(self.targets[0], np.add(feet, (0, 0, self._body.size.eye_height / 2)))
        x, y, z = target.direction_from(self._body, feet, self._camera)
        lowest, highest = self._body.pitch_range
        pitch = min(max(math.degrees(math.atan2(z, math.hypot(x, y))), lowest), highest)
        return Pose(*feet, round(math.degrees(math.atan2(y, x)), 1), round(pitch, 1))

    def _estimated_views(self, graph: NavGraph, at_least: float) -> np.ndarray:
        (target,) = self.targets
        least_share = self.config.min_view_share * at_least

        def shares() -> list[np.ndarray]:
            return [view_shares(target, self._body, graph.spots, self._camera, least_share, self.view_spacing_m)]

        key = ("see", *target.identity, least_share, self.view_spacing_m, self._body.size.eye_height, self._camera)
        return np.asarray(graph.remembered(key, shares)[0] / self.config.min_view_share)

    def _view(self, frame: Frame, pose: Pose) -> float:
        """Measures how much of the picture the target fills, where 1 is just enough."""
        pixels = self.targets[0].pixels_in(frame, self._body.space.scene, self._camera, self._body.eye(pose))
        return float(pixels.mean()) / self.config.min_view_share
