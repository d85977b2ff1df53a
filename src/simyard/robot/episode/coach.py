"""Reads a robot's privileged signals: its progress, and the oracle's action."""

import numpy as np

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.episode.distances import distance_to_goal
from simyard.robot.episode.oracles import oracle_for
from simyard.worlds.signals import Progress

# An action within this much of the oracle's, in each of a change of pose's six numbers, keeps to the oracle's plan.
TOLERANCE = 0.25


class RobotCoach:
    """Coaches every episode of one simulator. A subgoal is one of the goal's predicates."""

    def __init__(self, simulator: Simulator, *, has_oracle: bool) -> None:
        self._simulator = simulator
        self._oracle = oracle_for(simulator) if has_oracle else None
        self._advice: np.ndarray | None = None

    def begin_episode(self) -> None:
        if self._oracle:
            self._oracle.begin_episode()

    def replan(self) -> None:
        if self._oracle:
            self._oracle.replan()

    def progress(self) -> Progress:
        holding = self._simulator.holding
        return Progress(distance_to_goal(self._simulator), sum(holding), len(holding))

    def oracle_action(self) -> np.ndarray:
        assert self._oracle
        self._advice = self._simulator.physics.action_space.as_acted(self._oracle.action())
        return self._advice.astype(np.float32)

    def note(self, action: np.ndarray) -> None:
        """Takes note of the action that is about to be taken. One far from the oracle's ends the oracle's plan.

        A near one does not, since a plan made anew in the middle of a grasp would first back away.
        """
        if self._advice is None:
            return
        convert = self._simulator.physics.from_delta_pose
        tolerance = np.linalg.norm((convert(np.full(7, TOLERANCE)) - convert(np.zeros(7)))[:-1])
        if np.linalg.norm((action - self._advice)[:-1]) > tolerance or action[-1] * self._advice[-1] < 0:
            self.replan()
