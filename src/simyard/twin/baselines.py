"""Stand-ins that mark the floor and the ceiling. They write text, which is read and carried out like any model's."""

import math
import random
from collections.abc import Sequence

import numpy as np

from simyard.models import ModelError, Reply, Request
from simyard.models.messages import Embeddings
from simyard.twin.agent import Agent
from simyard.twin.body import point
from simyard.twin.command import Command
from simyard.twin.episodes import VIEW_MARGIN
from simyard.twin.lattice import Lattice
from simyard.twin.pose import Point, heading_to, wrapped
from simyard.twin.route import Route


class _Baseline:
    def prepare(self) -> bool:
        return True

    def chat(self, request: Request, seed: int) -> Reply:
        return Reply(self._command().as_text())

    def embed(self, texts: Sequence[str]) -> Embeddings:
        raise ModelError("a baseline makes no embeddings")

    def _command(self) -> Command:
        raise NotImplementedError


class RandomWalker(_Baseline):
    def __init__(self, agent: Agent, seed: int) -> None:
        self._agent = agent
        self._dice = random.Random(f"{seed}/{agent.config.name}")

    def _command(self) -> Command:
        reach = self._agent.config.max_translation
        vertical = self._dice.uniform(-reach, reach) / 2 if self._agent.body.flies else 0.0
        return Command(self._dice.uniform(0, reach), yaw_delta=self._dice.uniform(-90, 90), vertical=vertical)


class ShortestPathWalker(_Baseline):
    """Privileged: it knows the map and where the goal is, and never looks at the picture."""

    def __init__(self, agent: Agent) -> None:
        assert agent.goal
        self._agent, self._goal = agent, agent.goal
        self._lattice = Lattice(agent.body, agent.pose.feet)
        self._view_margin = VIEW_MARGIN
        self._untried = np.ones(len(self._lattice.spots), bool)
        self._route = self._plan()
        self._has_looked = False

    def _plan(self) -> Route:
        stops = range(len(self._goal.targets))
        regions = [self._goal.region(stop, self._lattice.spots, self._view_margin) for stop in stops]
        return Route(self._lattice, [region & self._untried for region in regions])

    def _command(self) -> Command:
        agent, feet = self._agent, self._agent.pose.feet
        if agent.has_succeeded:
            return Command()
        if self._has_looked:  # and did not see it, so it must be larger in the picture
            self._view_margin *= 2
            self._route, self._has_looked = self._plan(), False
        waypoint = self._route.waypoint(feet, agent.stops_done)
        if waypoint is None:
            return Command()
        if math.dist(feet, waypoint) < 0.01:
            if self._goal.config.see:
                return self._look_at_target()
            if agent.step:  # it has arrived and is not done, so the spot lay on the very edge of the goal
                self._untried[self._lattice.nearest(feet, 1)] = False
                self._route = self._plan()
                waypoint = self._route.waypoint(feet, agent.stops_done) or feet
        distance = math.dist(feet[:2], waypoint[:2])
        turn = round(wrapped(heading_to(feet, waypoint) - agent.pose.yaw), 1) if distance > 1e-3 else 0.0
        yaw_delta = min(max(turn, -agent.config.max_turn), agent.config.max_turn)
        rise = waypoint[2] - feet[2] if agent.body.flies else 0.0
        return agent.body.limited(Command(distance, round(turn - yaw_delta), yaw_delta, vertical=rise), agent.pose)

    def _look_at_target(self) -> Command:
        pose, points = self._agent.pose, self._goal.targets[0].points
        eye: Point = self._agent.body.eye(pose).feet
        visible = self._agent.body.space.cast(eye, points - eye, 0.999).instances < 0
        centre = point(np.median(points[visible] if visible.any() else points, axis=0))
        pitch = math.degrees(math.atan2(centre[2] - eye[2], math.dist(centre[:2], eye[:2])))
        wanted = Command(yaw_delta=wrapped(heading_to(eye, centre) - pose.yaw), pitch_delta=pitch - pose.pitch)
        look = self._agent.body.limited(wanted, pose)
        self._has_looked = abs(look.yaw_delta) + abs(look.pitch_delta) < 1
        return look
