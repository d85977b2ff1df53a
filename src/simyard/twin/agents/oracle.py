"""The privileged oracle, which takes shortest paths: to a goal, or past the evidence for an answer."""

import math
from collections.abc import Iterator

import numpy as np

from simyard.embodied.language.command import Command
from simyard.embodied.language.reading import Reading
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, heading_to, wrapped
from simyard.spatial.reachable import reachable_from
from simyard.spatial.route import Route, can_creep
from simyard.twin.agents.discrete_pilot import DiscretePilot
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.config import GoalConfig
from simyard.twin.tasks.goals.base import Goal
from simyard.twin.tasks.goals.see import SeeGoal
from simyard.twin.tasks.targets import find_target

ARRIVED_M = 0.01
# Shares of the picture that evidence should fill: a good look, or failing that a glimpse.
ROOM_VIEW_SHARES, THING_VIEW_SHARES = (0.5, 0.02), (0.01, 0.001)
EVIDENCE_SPACING_M = 0.5  # no score depends on the length of the tour, so rough viewpoints will do
STOREY_WEIGHT = 5.0  # a metre up or down takes about this many on foot
MAX_FAILED_VIEWPOINTS = 3


class Oracle:
    """Decides for one agent from the true state. It counts on its moves being made, unless it is told to `replan`."""

    def __init__(self, agent: EmbodiedAgent, graph: NavGraph | None = None) -> None:
        self._agent = agent
        self._graph = graph or reachable_from(agent.body, agent.pose.feet)
        self._unseen = list(agent.judge.question.evidence) if agent.judge.question else []
        self.replan()

    def replan(self) -> None:
        """Plans from where the agent is now, however it got there."""
        agent = self._agent
        self._tour = _evidence_tour(agent, self._unseen, self._graph)
        self._pilot = _pilot_for(agent, agent.judge.goal, self._graph) if agent.judge.goal else None

    def next_move(self) -> Reading:
        """Gives a movement, `done` or the true answer. With no way on, the movement is to stay."""
        agent = self._agent
        judge = agent.judge
        if judge.question:
            command = None if agent.decisions_left == 1 else next(self._tour, None)
            return Reading(command or Command(), "ok", (), answer=None if command else judge.question.truth)
        goal = judge.goal
        assert goal and self._pilot
        if goal.config.needs_done and goal.stops_done(judge.stops_done, agent.pose, agent.look) == len(goal.targets):
            return Reading(Command(), "ok", (), done=True)
        command = None if judge.has_succeeded else self._pilot.command(judge.stops_done)
        return Reading(command or Command(), "ok", ())


class Pilot:
    """Follows the shortest way to one goal."""

    def __init__(self, agent: EmbodiedAgent, goal: Goal, graph: NavGraph) -> None:
        self._agent = agent
        self._goal = goal
        self._graph = graph
        self._untried = np.ones(len(self._graph.spots), bool)
        self._route = self._plan()
        self._detour: list[Point] = []
        self._set_out_from: Point | None = None  # if the last command was to move

    @property
    def failed_arrivals(self) -> int:
        return int((~self._untried).sum())

    def command(self, stop: int) -> Command | None:
        """Returns the next move towards a stop that is not done yet. None if there is no way."""
        agent = self._agent
        feet = self._agent.pose.feet
        if self._set_out_from and math.dist(self._set_out_from, feet) < ARRIVED_M / 2:
            self._detour = self._route.detour(feet, stop)
        self._set_out_from, waypoint = None, self._on_the_detour() or self._route.waypoint(feet, stop)
        if waypoint is None:
            return None
        if math.dist(feet, waypoint) < ARRIVED_M:
            if look := self._look_at_target():
                return look
            if agent.step:  # it has arrived and is not done, so the spot lay on the very edge of the goal
                self._untried[self._graph.nearest(feet, 1)] = False
                self._route = self._plan()
                waypoint = self._route.waypoint(feet, stop) or feet
        self._set_out_from = feet if math.dist(feet, waypoint) >= ARRIVED_M else None
        distance = math.dist(feet[:2], waypoint[:2])
        turn = round(wrapped(heading_to(feet, waypoint) - agent.pose.yaw), 1) if distance > 1e-3 else 0.0
        yaw_delta = min(max(turn, -agent.config.max_turn), agent.config.max_turn)
        rise = waypoint[2] - feet[2] if agent.body.flies else 0.0
        return agent.body.limited(Command(distance, round(turn - yaw_delta), yaw_delta, vertical=rise), agent.pose)

    def _on_the_detour(self) -> Point | None:
        """Finds the farthest spot of the detour that the body can go straight to."""
        body = self._agent.body
        feet = self._agent.pose.feet
        while self._detour and math.dist(feet, self._detour[0]) < ARRIVED_M:
            del self._detour[0]
        clear = (index for index in reversed(range(len(self._detour))) if can_creep(body, feet, self._detour[index]))
        del self._detour[: next(clear, 0)]
        return self._detour[0] if self._detour else None

    def _look_at_target(self) -> Command | None:
        """Turns towards the target. Returns None once it faces it, or if the goal needs no gaze."""
        pose = self._agent.pose
        gaze = self._goal.best_gaze(pose.feet)
        if gaze is None:
            return None
        wanted = Command(yaw_delta=wrapped(gaze.yaw - pose.yaw), pitch_delta=gaze.pitch - pose.pitch)
        look = self._agent.body.limited(wanted, pose)
        return look if abs(look.yaw_delta) + abs(look.pitch_delta) > 0.01 else None

    def _plan(self) -> Route:
        return self._goal.route(self._graph, self._agent.pose.feet, self._untried)


def _pilot_for(agent: EmbodiedAgent, goal: Goal, graph: NavGraph) -> Pilot | DiscretePilot:
    """Makes the pilot that suits the agent's actions."""
    actions = agent.config.discrete
    return DiscretePilot(agent, actions, goal, graph) if actions else Pilot(agent, goal, graph)


def _evidence_tour(agent: EmbodiedAgent, unseen: list[str], graph: NavGraph) -> Iterator[Command]:
    """Gets each piece of evidence into the picture, the nearest first, and then strikes it from `unseen`.

    It passes over what shows from nowhere.
    """
    waiting = {name: find_target(agent.body.space.scene, name) for name in unseen}

    def remoteness(name: str) -> float:
        offsets = (waiting[name].points - agent.body.eye(agent.pose).feet) * (1, 1, STOREY_WEIGHT)
        return float(np.linalg.norm(offsets, axis=1).min())

    while waiting:
        name = min(waiting, key=remoteness)
        for share in ROOM_VIEW_SHARES if waiting.pop(name).is_room else THING_VIEW_SHARES:
            config = GoalConfig(see=name, min_view_share=share)
            goal = SeeGoal(config, agent.body, agent.sensors.camera, agent.sensors.renderer)
            goal.view_spacing_m = EVIDENCE_SPACING_M
            yield from _until_seen(agent, goal, graph)
            if goal.stops_done(0, agent.pose, agent.look):
                break
        unseen.remove(name)


def _until_seen(agent: EmbodiedAgent, goal: Goal, graph: NavGraph) -> Iterator[Command]:
    if goal.stops_done(0, agent.pose, agent.look):
        return
    pilot = _pilot_for(agent, goal, graph)
    while pilot.failed_arrivals < MAX_FAILED_VIEWPOINTS and (command := pilot.command(0)):
        yield command
        if goal.stops_done(0, agent.pose, agent.look):
            return
