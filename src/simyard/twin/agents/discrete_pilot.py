"""Steers the oracle along a short way that is made of whole steps and turns."""

import heapq
import itertools
import math
from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from simyard.embodied.language.command import Command
from simyard.embodied.language.discrete import DiscreteActions
from simyard.spatial.body import point
from simyard.spatial.kernels.stride import NOTHING
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, Pose, wrapped
from simyard.spatial.reachable import reachable_from
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.tasks.goals.base import Goal

PLANNED_STEPS = 8  # a search ends once it is this many steps nearer to the stop
MAX_PLACES = 3000
CELLS_PER_STEP = 6  # places that share a cell count as one
TURN_COST_STEPS = 0.08  # turns add nothing to a path's length, but each takes a decision
GREED = 1.25  # the weight of the way that is left; above 1, the search tries far fewer places
NEAR_STOP_STEPS = 1.5
NEARBY_SPOTS = 4
TICKS = 10  # a step is tried in as many parts as the usual clock makes of it
SAME_PLACE_M, SAME_HEADING_DEG = 0.01, 1.0


@dataclass(order=True)
class _Step:
    """A step that the search may take, after the turns that face that way."""

    priority: float
    cost_m: float
    left_m: float = field(compare=False)
    is_near_stop: bool = field(compare=False)
    turns: int = field(compare=False)  # to the left
    pose: Pose = field(compare=False)  # where it ends; the height is known once it has been tried
    before: "_Step | None" = field(compare=False)


class DiscretePilot:
    """Follows a way to one goal in discrete actions. It searches again when a move does not end where it should."""

    failed_arrivals = 0  # each arrival is checked before it sets out

    def __init__(
        self, agent: EmbodiedAgent, actions: DiscreteActions, goal: Goal, graph: NavGraph | None = None
    ) -> None:
        self._agent = agent
        self._actions = actions
        self._goal = goal
        self._graph = graph or reachable_from(agent.body, agent.pose.feet)
        self._route = goal.route(self._graph, agent.pose.feet)
        self._plan: deque[tuple[Pose, Command]] = deque()  # each move, with the pose that it is made from
        self._stop = 0
        self._stepped_from: Pose | None = None
        self._blocked: list[Pose] = []  # a step from these got nowhere
        self._gave_up_at: Pose | None = None
        half_circle = math.floor(180 / actions.turn_deg)
        self._turns = np.arange(-half_circle, half_circle + 1)

    def command(self, stop: int) -> Command | None:
        """Returns the next move towards a stop that is not done yet. None if there is no way."""
        pose = self._agent.pose
        if self._stepped_from:
            is_stuck = _is_same(self._stepped_from, pose)
            self._blocked = [*self._blocked, pose] if is_stuck else []
        if pose != self._gave_up_at and not (self._plan and stop == self._stop and _is_same(self._plan[0][0], pose)):
            self._stop = stop
            self._plan = deque(self._search(pose))
        command = self._plan.popleft()[1] if self._plan else None
        self._gave_up_at = None if command or self._blocked else pose
        self._blocked = self._blocked if command else []  # what was in the way may have been another agent
        self._stepped_from = pose if command and command.distance else None
        return command

    def _search(self, start: Pose) -> list[tuple[Pose, Command]]:
        """Runs an A* search that is led by the route's lengths, and tries each step on the body."""
        step_m = self._actions.step_m
        (left_m,), (is_near,) = self._left_from(np.array([start.feet]))
        waiting = [_Step(0.0, 0.0, left_m, is_near, 0, start, None)] if math.isfinite(left_m) else []
        visited: set[tuple[int, ...]] = set()
        while waiting and len(visited) < MAX_PLACES:
            step = heapq.heappop(waiting)
            x, y, z = step.pose.feet
            cell = round(x * CELLS_PER_STEP / step_m), round(y * CELLS_PER_STEP / step_m), round(z)
            if cell in visited:
                continue
            if step.before:
                feet = self._stepped(replace(step.before.pose, yaw=step.pose.yaw))
                if feet is None:
                    continue
                step.pose = replace(step.pose, z=feet[2])
            visited.add(cell)
            if step.is_near_stop and (ending := self._ending(step.pose)) is not None:
                return [*self._moves_to(step), *ending]
            if step.left_m <= left_m - PLANNED_STEPS * step_m:
                return self._moves_to(step)
            for onward in self._steps_after(step):
                heapq.heappush(waiting, onward)
        return []

    def _steps_after(self, step: _Step) -> list[_Step]:
        step_m = self._actions.step_m
        yaws = step.pose.yaw + self._turns * self._actions.turn_deg
        ends = step.pose.feet + step_m * np.c_[np.cos(np.radians(yaws)), np.sin(np.radians(yaws)), np.zeros(len(yaws))]
        costs = step.cost_m + step_m * (1 + TURN_COST_STEPS * np.abs(self._turns))
        rows = zip(costs, *self._left_from(ends), self._turns.tolist(), ends, yaws.tolist(), strict=True)
        return [
            _Step(cost + GREED * left, cost, left, near, turns, Pose(*point(end), wrapped(yaw), step.pose.pitch), step)
            for cost, left, near, turns, end, yaw in rows
            if math.isfinite(left)
        ]

    def _left_from(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Estimates the rest of the route from each place, and marks those that are near the present stop."""
        spots = self._graph.nearest_to_each(places, NEARBY_SPOTS)
        gaps = np.linalg.norm(self._graph.spots[spots, :2] - places[:, None, :2], axis=2)
        lengths = self._route.lengths_m(self._stop)[spots]
        is_near = lengths < self._route.lengths_m(self._stop + 1)[spots] + NEAR_STOP_STEPS * self._actions.step_m
        return (lengths + gaps).min(axis=1), is_near.any(axis=1)

    def _stepped(self, pose: Pose) -> Point | None:
        """Tries a step on the body. Returns None if anything is in the way."""
        if any(_is_same(pose, blocked) for blocked in self._blocked):
            return None
        shift = Command(self._actions.step_m / TICKS).shift_from(pose)
        feet = pose.feet
        for _ in range(TICKS):
            feet, obstacle = self._agent.body.move(feet, shift)
            if obstacle != NOTHING:
                return None
        return feet

    def _ending(self, pose: Pose) -> list[tuple[Pose, Command]] | None:
        """Lists the turns and tilts after which the stop is met on this spot. None if it cannot be met here."""
        moves: list[Command] = []
        if gaze := self._goal.best_gaze(pose.feet):
            _, left, right, up, down = self._actions.moves
            turns = round(wrapped(gaze.yaw - pose.yaw) / self._actions.turn_deg)
            tilts = round((gaze.pitch - pose.pitch) / self._actions.tilt_deg)
            moves = [left if turns > 0 else right] * abs(turns) + [up if tilts > 0 else down] * abs(tilts)
        ending = []
        for move in moves:
            if self._agent.body.limited(move, pose) == move:
                ending.append((pose, move))
                pose = replace(pose, yaw=wrapped(pose.yaw + move.yaw_delta), pitch=pose.pitch + move.pitch_delta)
        return ending if self._goal.is_met(self._stop, pose, lambda: self._agent.sensors.true_view(pose, {})) else None

    def _moves_to(self, step: _Step) -> list[tuple[Pose, Command]]:
        forward, left, right, *_ = self._actions.moves
        legs = []
        while step.before:
            start = step.before.pose
            moves = [left if step.turns > 0 else right] * abs(step.turns) + [forward]
            yaws = itertools.accumulate((move.yaw_delta for move in moves), initial=start.yaw)
            legs.append([(replace(start, yaw=wrapped(yaw)), move) for yaw, move in zip(yaws, moves, strict=False)])
            step = step.before
        return [move for leg in reversed(legs) for move in leg]


def _is_same(a: Pose, b: Pose) -> bool:
    return math.dist(a.feet[:2], b.feet[:2]) < SAME_PLACE_M and abs(wrapped(a.yaw - b.yaw)) < SAME_HEADING_DEG
