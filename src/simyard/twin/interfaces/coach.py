"""Reads a twin agent's privileged signals: its progress, and the oracle's action."""

import functools
from typing import Any

import numpy as np
from gymnasium import spaces

from simyard.embodied.language.command import Command
from simyard.embodied.language.reading import Reading
from simyard.errors import SimyardError
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.reachable import reachable_from
from simyard.spatial.route import Route
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.oracle import Oracle
from simyard.twin.interfaces.gym_actions import action_for
from simyard.twin.tasks.goals import goal_prompt
from simyard.worlds.signals import Progress

NEARBY_SPOTS = 4


class TwinCoach:
    """Coaches one agent for one episode. An agent with no task has its partner's progress."""

    def __init__(self, agent: EmbodiedAgent, space: spaces.Space[Any], graph: NavGraph | None) -> None:
        """`graph` is one that the start is on, if one has been built."""
        self._agent = agent
        self._is_text = isinstance(space, spaces.Text)
        self._known_graph = graph
        self._advice: Any = None
        self._was_followed = True

    def progress(self) -> Progress:
        judge = self._judged.judge
        if not judge.goal:
            return Progress(None, int(judge.has_succeeded), 1)
        distance_m = 0.0 if judge.has_succeeded or judge.is_at_goal else self._way_left_m()
        return Progress(distance_m, judge.stops_done, len(judge.goal.targets))

    def oracle_action(self) -> object:
        if self._judged is self._agent:
            if not self._was_followed:
                self._oracle.replan()
            move = self._oracle.next_move()
            self._advice = move.as_text() if self._is_text else action_for(move, self._agent.config)
        else:
            self._advice = self._guidance()
        return self._advice.copy() if isinstance(self._advice, np.ndarray) else self._advice

    def note(self, action: Any) -> None:
        """Takes note of the action that the agent has just taken."""
        self._was_followed = self._advice is not None and np.array_equal(np.ravel(action), np.ravel(self._advice))

    @functools.cached_property
    def _judged(self) -> EmbodiedAgent:
        if not self._agent.judged:
            raise SimyardError("privileged signals need a goal or a question; set task.goal, or name a suite")
        return self._agent.judged[0]

    @functools.cached_property
    def _graph(self) -> NavGraph:
        return self._known_graph or reachable_from(self._judged.body, self._judged.pose.feet)

    @functools.cached_property
    def _route(self) -> Route:
        assert self._judged.judge.goal
        return self._judged.judge.goal.route(self._graph, self._judged.pose.feet)

    @functools.cached_property
    def _oracle(self) -> Oracle:
        return Oracle(self._agent, self._graph)

    def _way_left_m(self) -> float | None:
        """Measures the way through the stops that are left, along the graph's edges."""
        feet = self._judged.pose.feet
        spots = self._graph.nearest(feet, NEARBY_SPOTS)
        gaps = np.linalg.norm(self._graph.spots[spots] - feet, axis=1)
        length_m = float((self._route.lengths_m(self._judged.judge.stops_done)[spots] + gaps).min())
        return length_m if np.isfinite(length_m) else None

    def _guidance(self) -> object:
        """Stays in place. In words, it first tells a partner the goal that has been kept from it."""
        if not self._is_text:
            return action_for(Reading(Command(), "ok", ()), self._agent.config)
        task = self._judged.config.task
        return f'say "{goal_prompt(task.goal)}"' if task.goal and task.secret and not self._agent.step else "stay"
