"""The privileged signals of an errand, for trainers who ask for them."""

import numpy as np

from simyard.errands.agents.oracle import Oracle
from simyard.errands.house.model import Slot
from simyard.errands.interfaces.gym_actions import member_of
from simyard.errands.names import AGENT, PlaceName
from simyard.errands.session import Session
from simyard.worlds.signals import Progress


class ErrandCoach:
    """Reads one session's true state."""

    def __init__(self, session: Session, *, text_actions: bool) -> None:
        self._session = session
        self._oracle = Oracle(session.state, session.geometry, session.judge)
        self._text_actions = text_actions

    def progress(self) -> Progress:
        outcome = self._session.outcome()
        return Progress(self._distance_m(), outcome.subgoals_met, outcome.subgoals)

    def oracle_action(self) -> object:
        action = self._oracle.decide().action
        return str(action) if self._text_actions else member_of(action)

    def _distance_m(self) -> float:
        """Measures the whole walk that is left: to each thing and on to its destination, what is carried first."""
        state, judge, graph = self._session.state, self._session.judge, self._session.house.graph
        left = sorted(judge.undelivered(state), key=lambda thing: thing != state.carried)
        spot = self._spot_of(AGENT)
        total_m = 0.0
        for thing in left:
            for end in (self._spot_of(state.locations[thing]), self._spot_of(judge.destinations[thing])):
                costs = np.where(np.arange(len(graph.spots)) == end, 0.0, np.inf)
                total_m += float(graph.distances_to(costs)[0][spot])
                spot = end
        return total_m

    def _spot_of(self, where: Slot | PlaceName | str) -> int:
        house = self._session.house
        if isinstance(where, str):
            return int(house.graph.nearest(self._session.state.pose_of(where).feet, 1)[0])
        slot = where if isinstance(where, Slot) else next(p for p in house.places if p.name == where).slots[0]
        return int(slot.stands[0])
