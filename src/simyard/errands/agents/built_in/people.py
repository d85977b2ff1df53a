"""Finds people by their shirts, and follows them."""

import math
from dataclasses import replace

import numpy as np

from simyard.errands.agents.built_in.patches import Patch
from simyard.errands.agents.built_in.walker import Steps, Walker
from simyard.errands.names import Colour
from simyard.spatial.pose import heading_to

STOPS_AT_M = 0.9
SAME_PLACE_M = 0.3
LOOKS_ROUND = 5


class People:
    """Remembers where each shirt was last seen, and which patches turned out to be nobody."""

    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._last_seen: dict[Colour, np.ndarray] = {}
        self._nobodies: list[np.ndarray] = []

    def add(self) -> None:
        self._last_seen |= {shirt.colour: shirt.point for shirt in self.in_view()}

    def in_view(self, colour: Colour | None = None) -> list[Patch]:
        shirts = (shirt for shirt in self._walker.shirts if colour in (None, shirt.colour))
        return [
            shirt for shirt in shirts if all(math.dist(shirt.point, nobody) > SAME_PLACE_M for nobody in self._nobodies)
        ]

    def rule_out(self, shirt: Patch) -> None:
        self._nobodies.append(shirt.point)
        self._last_seen.pop(shirt.colour, None)

    def follow(self, colour: Colour, within_m: float) -> Steps[Patch | None]:
        """Walks after a shirt until it is in view and near. Gives None if it is not where it was last seen."""
        walker, explorer = self._walker, self._walker.explorer
        while (point := self._last_seen.get(colour)) is not None:
            if near := [shirt for shirt in self.in_view(colour) if shirt.distance_m <= within_m]:
                return near[0]
            spot = explorer.spot_at(point * (1, 1, 0))
            left_m = float(explorer.walkable.costs_m[spot]) + math.dist(explorer.walkable.spots[spot, :2], point[:2])
            if left_m > STOPS_AT_M + SAME_PLACE_M and explorer.walkable.costs_m[spot] > SAME_PLACE_M:
                command = explorer.walk_to(spot)
                yield walker.move(replace(command, distance=min(command.distance, round(left_m - STOPS_AT_M, 2))))
            elif not (yield from self._look_round(colour, within_m)):
                return None
        return None

    def _look_round(self, colour: Colour, within_m: float) -> Steps[bool]:
        """Turns on the spot until the shirt shows somewhere else than it was, or near enough."""
        walker, steering = self._walker, self._walker.explorer.steering
        was_at = self._last_seen.pop(colour)
        heading_deg = heading_to(walker.view.pose.feet, tuple(was_at))
        for look in range(LOOKS_ROUND):
            yield walker.move(steering.gaze(walker.view.pose, heading_deg + 360 * look / LOOKS_ROUND))
            for shirt in self.in_view(colour):
                if shirt.distance_m <= within_m or math.dist(shirt.point, was_at) > SAME_PLACE_M:
                    self._last_seen[colour] = shirt.point
                    return True
        return False
