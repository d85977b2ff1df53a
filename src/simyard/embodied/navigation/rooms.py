"""What kind of room each view shows, and where that room is."""

import math
from dataclasses import dataclass

import numpy as np

from simyard.embodied.navigation.perception import Ask, Perception
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.view_memory import ViewReader
from simyard.embodied.navigation.vocabulary import BARE_VIEWS, ROOM_KINDS

MIN_DEPTH_M = 1.2  # a view of something nearer shows no room
INTO_THE_VIEW = 0.75  # of the way to what it shows, so that the place is before the far wall
SAME_PLACE_M = 1.2
LEAST_WEIGHT = 0.3
REACH_M = 3.0
PROMISE_GAIN = 3.0


@dataclass(frozen=True, eq=False)
class RoomLook:
    """One view's opinion. `place` is on the floor, amid what it shows."""

    place: np.ndarray
    chance: float  # that it is one of the kinds wanted
    weight: float  # the chance that it shows more than walls and floor


class RoomReader(ViewReader):
    """Asks of each view that shows a new place whether it is one of some kinds of room."""

    def __init__(self, kinds: tuple[str, ...], perception: Perception) -> None:
        super().__init__()
        self.looks: list[RoomLook] = []
        self.is_circling = False  # it then reads every view
        self._kinds = kinds
        self._perception = perception

    def wants(self, view: DepthView) -> bool:
        return self.is_circling

    def read(self, view: DepthView, ask: Ask) -> None:
        width, height = view.camera.width, view.camera.height
        points = view.points((width // 4, height // 4, 3 * width // 4, 3 * height // 4), max(width // 32, 1))
        seen = points[np.isfinite(points[..., 0])]
        way = (np.median(seen, axis=0) - view.pose.feet) * (1, 1, 0) if len(seen) else np.zeros(3)
        place = view.pose.feet + INTO_THE_VIEW * way
        is_known = any(math.dist(place, look.place) < SAME_PLACE_M for look in self.looks)
        if (is_known and not self.is_circling) or np.linalg.norm(way) < MIN_DEPTH_M:
            return
        others = (*ROOM_KINDS, *BARE_VIEWS) if self._perception.compares_names else ()
        scores = self._perception.rooms(ask, tuple(dict.fromkeys((*self._kinds, *others))))
        weight = 1 - sum(scores.get(kind, 0.0) for kind in BARE_VIEWS if kind not in self._kinds)
        chance = min(sum(scores[kind] for kind in self._kinds) / max(weight, LEAST_WEIGHT), 1.0)
        self.looks.append(RoomLook(place, chance, weight))

    def promise(self, place: np.ndarray) -> float:
        """Gives 1 where nothing speaks for the place, and more in or beside a room of the right kind."""
        return 1 + PROMISE_GAIN * self.chance_at(place)

    def chance_at(self, place: np.ndarray) -> float:
        return max((look.chance for look in self.looks if math.dist(place, look.place) < REACH_M), default=0.0)
