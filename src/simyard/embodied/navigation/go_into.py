"""Finds a kind of room: walks to a place that looked like one, and turns a circle there to be sure."""

import math

import numpy as np

from simyard.embodied.navigation.explorer import Explorer
from simyard.embodied.navigation.perception import Ask
from simyard.embodied.navigation.rooms import RoomLook, RoomReader
from simyard.embodied.navigation.tasks import NavigationStep
from simyard.embodied.navigation.view import DepthView

WORTH_A_VISIT, SURE = 0.35, 0.4
LAST_RESORT = 0.1
AT_THE_PLACE_M, NEAR_THE_PLACE_M = 0.3, 1.2
TRIED_M = 1.5
MAX_WALK_DECISIONS = 80
CIRCLE_VIEWS = 4


class GoInto:
    """Walks into a room of the reader's kind. If the run goes on after that, so does the search."""

    def __init__(self, reader: RoomReader, explorer: Explorer) -> None:
        self._reader = reader
        self._explorer = explorer
        self._tried: list[tuple[np.ndarray, float]] = []  # each place, with the chance that its circle gave
        self._visiting: RoomLook | None = None
        self._walked = 0
        self._turns = 0
        self._first_look = 0
        self._inside: np.ndarray | None = None  # amid what the last circle took for the room

    def step(self, view: DepthView, ask: Ask, decisions_left: int) -> NavigationStep:
        explorer = self._explorer
        if self._reader.is_circling and (step := self._circle()):
            return step
        if self._inside is not None:
            return self._step_inside(self._inside)
        place, chance = max(self._tried, key=lambda tried: tried[1], default=(None, 0.0))
        best = explorer.spot_at(place) if place is not None and chance else None
        if best is None or explorer.has_time_beyond(best, decisions_left):
            if step := self._visit(WORTH_A_VISIT):
                return step
            if command := explorer.explore(self._reader.promise):
                return NavigationStep("exploring", command)
            if step := self._visit(LAST_RESORT):
                return step
            if chance < LAST_RESORT and (command := explorer.sweep()):
                return NavigationStep("exploring", command)
        if best is None:
            return NavigationStep("not found")
        if explorer.walkable.costs_m[best] > AT_THE_PLACE_M:
            return NavigationStep("approaching", explorer.walk_to(best))
        self._tried = [(own, 0.0 if own is place else own_chance) for own, own_chance in self._tried]
        return NavigationStep("found")

    def _visit(self, at_least: float) -> NavigationStep | None:
        explorer = self._explorer
        waiting = [
            look
            for look in self._reader.looks
            if look.chance >= at_least and all(math.dist(look.place, own) > TRIED_M for own, _ in self._tried)
        ]
        feet = explorer.pose.feet
        waiting.sort(key=lambda look: (look is not self._visiting, (1 + math.dist(feet, look.place)) / look.chance**2))
        for look in waiting:
            spot = explorer.spot_at(look.place)
            ground = explorer.walkable.spots[spot]
            is_near = math.dist(ground, look.place) < NEAR_THE_PLACE_M
            if not (is_near and explorer.voxels.is_in_sight(ground, look.place + (0, 0, 1.2))):
                continue
            self._walked = self._walked + 1 if look is self._visiting else 0
            self._visiting = look
            if explorer.walkable.costs_m[spot] > AT_THE_PLACE_M and self._walked < MAX_WALK_DECISIONS:
                return NavigationStep("checking", explorer.walk_to(spot))
            self._reader.is_circling = True
            self._turns, self._first_look = 0, len(self._reader.looks)
            return self._circle()
        return None

    def _circle(self) -> NavigationStep | None:
        explorer = self._explorer
        if self._turns < CIRCLE_VIEWS:
            self._turns += 1
            return NavigationStep(
                "checking", explorer.steering.gaze(explorer.pose, explorer.pose.yaw + 360 / CIRCLE_VIEWS)
            )
        self._reader.is_circling = False
        looks = self._reader.looks[self._first_look :]
        # Half from the best view, since most views of a room show nothing that is special to it.
        votes = [look.chance * look.weight for look in looks]
        chance = (sum(votes) / max(sum(look.weight for look in looks), 1.0) + max(votes, default=0.0)) / 2
        if self._visiting:
            self._tried.append((self._visiting.place, 0.0))
        self._tried.append((np.array(explorer.pose.feet), 0.0 if chance >= SURE else chance))
        if chance < SURE:
            return None
        self._walked = 0
        self._inside = np.average([look.place for look in looks], axis=0, weights=np.square(votes))
        return self._step_inside(self._inside)

    def _step_inside(self, place: np.ndarray) -> NavigationStep:
        """Walks on a little, since a room shows well from just outside its door."""
        spot = self._explorer.spot_at(place)
        self._walked += 1
        if self._explorer.walkable.costs_m[spot] > AT_THE_PLACE_M and self._walked < MAX_WALK_DECISIONS:
            return NavigationStep("approaching", self._explorer.walk_to(spot))
        self._inside = None
        return NavigationStep("found")
