"""What every kind of goal does."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from simyard.embodied.camera import CameraConfig, Frame, Renderer
from simyard.embodied.language.description import Description
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, Pose
from simyard.spatial.route import Route
from simyard.twin.config import GoalConfig
from simyard.twin.sim.body import AgentBody
from simyard.twin.tasks.targets import Target, target_of

DrawView = Callable[[], Frame]  # draws the agent's present view, for a goal that needs it


class Goal(ABC):
    """Checks one agent's goal, and finds the way to it for scores and the oracle."""

    def __init__(self, config: GoalConfig, body: AgentBody, camera: CameraConfig, renderer: Renderer) -> None:
        self.config = config
        self._body = body
        self.targets = [self._target(reference) for reference in config.targets]
        self._camera = camera
        self._renderer = renderer

    @staticmethod
    @abstractmethod
    def wording(config: GoalConfig, things: list[str], *, ends_in_room: bool) -> tuple[str, str]:
        """Returns the order to the agent, and the end of the sentence 'Say "done" when you ...'."""

    @abstractmethod
    def region(self, stop: int, graph: NavGraph, view_margin: float = 1.0) -> np.ndarray:
        """Marks the spots from which a stop can be done."""

    @abstractmethod
    def is_met(self, stop: int, pose: Pose, look: DrawView) -> bool:
        """True if the stop is done at this pose."""

    def stops_done(self, before: int, pose: Pose, look: DrawView) -> int:
        """Counts the stops that are done at this pose, when `before` were done already. Those stay done."""
        done = before
        while done < len(self.targets) and self.is_met(done, pose, look):
            done += 1
        return done

    def route(self, graph: NavGraph, feet: Point, untried: np.ndarray | None = None) -> Route:
        """Finds the shortest way from `feet` to the goal. It ends each leg on one of the `untried` spots."""
        regions = [self.region(stop, graph) for stop in range(len(self.targets))]
        return Route(graph, regions if untried is None else [region & untried for region in regions])

    def best_gaze(self, feet: Point) -> Pose | None:
        """Returns the pose to take on this spot, or None if any heading will do."""
        return None

    def _target(self, reference: str | Description | Point) -> Target:
        return target_of(self._body.space, reference)
