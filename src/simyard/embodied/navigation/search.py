"""Looks for one kind of thing: explores, checks each sighting from near by, and walks up to one."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from simyard.embodied.language.command import Command
from simyard.embodied.language.description import Description
from simyard.embodied.navigation.explorer import Explorer
from simyard.embodied.navigation.perception import Ask, Perception
from simyard.embodied.navigation.rooms import RoomReader
from simyard.embodied.navigation.sightings import Sighting
from simyard.embodied.navigation.spotter import Spotter
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.view_memory import ViewReader
from simyard.embodied.navigation.vocabulary import USUAL_THINGS
from simyard.scenes.building.categories import category_in, category_named, with_broader
from simyard.scenes.building.vocabulary import ROOMS

WORTH_A_CHECK, WORTH_A_DETOUR = 0.2, 0.4  # a weaker sighting waits until it is near, or nothing is left to explore
SHORT_WAY_M = WITHIN_REACH_M = 1.0
PROMISE_REACH_M, PROMISE_GAIN = 4.0, 6.0  # a faint sighting draws the search to the frontiers round it
SPOTS_TRIED = 400  # for a line of sight
MAX_CHECK_DECISIONS = 60  # more than that, and it is going round in circles
ARRIVED_M = 0.15
NEAR_SLACK_M = 0.4  # a look has only the near side of each thing
LIKELY_NEIGHBOUR, LIKELY_ROOM = 0.25, 0.5
# How well a sighting fits while its neighbour or its room has not shown, before and after a close look.
UNSEEN_FIT, MISSING_FIT = 0.7, 0.35


class Search(Spotter):
    """Looks for what fits a description, and keeps its sightings. Its `readers` must be given the views."""

    def __init__(self, wanted: Description, explorer: Explorer, perception: Perception, *, recalls: bool) -> None:
        """`recalls` says that it starts with earlier views, whose sightings may lie anywhere behind it."""
        super().__init__(wanted.thing, perception, wanted.colour)
        self.explorer = explorer
        self.perception = perception
        self._wanted = wanted
        self._recalls = recalls
        self._neighbours = Spotter(wanted.near, perception) if wanted.near else None
        kinds = (category_named(wanted.room, ROOMS) or wanted.room,) if wanted.room else _usual_rooms(wanted.thing)
        self._rooms = RoomReader(kinds, perception) if kinds else None
        self.readers: list[ViewReader] = [reader for reader in (self, self._neighbours, self._rooms) if reader]
        self._checking: Sighting | None = None
        self._decisions: Counter[Sighting] = Counter()

    @property
    def confirmed(self) -> list[Sighting]:
        return [sighting for sighting in self.sightings if sighting.is_confirmed]

    def wants(self, view: DepthView) -> bool:
        return self.explorer.is_sweeping or self._is_at_check()

    def read(self, view: DepthView, ask: Ask) -> None:
        checked = self._checking if self._is_at_check() else None
        seen = self._spot(view, ask)
        if checked:
            if checked not in seen:
                checked.looks.append(replace(checked.best, distance_m=0.0, chance=0.0))
            checked.is_checked = True
            self._checking = None

    def weigh(self) -> None:
        """Works out how well each sighting fits the description's neighbour and room, by all that has been read."""
        for sighting in self.sightings:
            fits = self._has_neighbour(sighting) and self._is_in_its_room(sighting)
            sighting.fit = 1.0 if fits else MISSING_FIT if sighting.is_checked else UNSEEN_FIT

    def check(self, *, at_least: float = WORTH_A_CHECK, however_far: bool = False) -> Command | None:
        """Moves towards a close look at the most promising sighting. Returns None when none is waiting."""
        waiting = [sighting for sighting in self.sightings if not sighting.is_checked and sighting.belief >= at_least]
        kept = self._checking
        waiting.sort(key=lambda sighting: (sighting is not kept, self._way_m(sighting) / sighting.belief**2))
        for sighting in waiting:
            spot = self.spot_near(sighting, 0.9 * sighting.check_from_m)
            if spot is None:  # no way there is known yet
                continue
            is_worth_it = however_far or self._recalls or sighting is kept or sighting.belief >= WORTH_A_DETOUR
            if not is_worth_it and self.explorer.walkable.costs_m[spot] > SHORT_WAY_M:
                continue
            self._checking = sighting
            self._decisions[sighting] += 1
            if self._decisions[sighting] <= MAX_CHECK_DECISIONS:
                return self.explorer.walk_to(spot) if not self._is_near(sighting) else self.face(sighting) or Command()
            sighting.is_checked = True
        self._checking = None if at_least <= WORTH_A_CHECK else kept
        return None

    def explore(self) -> Command | None:
        """Returns the next exploring move, or None when all that it can get to has been seen."""
        return self.explorer.explore(self._promise)

    def spot_near(self, sighting: Sighting, within_m: float) -> int | None:
        """Finds the nearest place to walk to that is this close to the thing, and has it in sight."""
        walkable, voxels, points = self.explorer.walkable, self.explorer.voxels, sighting.best.core
        near = np.flatnonzero(np.linalg.norm(walkable.spots - sighting.best.middle, axis=1) < within_m + 4)
        axis = walkable.spots[near].copy()
        axis[:, 2] = np.clip(sighting.best.middle[2], axis[:, 2], axis[:, 2] + voxels.body.eye_height)
        gaps, nearest = KDTree(points).query(axis)
        fitting = np.flatnonzero(gaps <= within_m)
        for index in fitting[np.argsort(walkable.costs_m[near[fitting]])][:SPOTS_TRIED]:
            spot = walkable.spots[near[index]]
            seen_from = np.subtract(sighting.best.feet, points[nearest[index]])
            # From behind, a wall's thickness would pass for the thing's own.
            is_in_front = (spot - points[nearest[index]])[:2] @ seen_from[:2] > 0
            if is_in_front and voxels.is_in_sight(spot, points[nearest[index]]):
                return int(near[index])
        return None

    def is_at(self, spot: int) -> bool:
        return bool(self.explorer.walkable.costs_m[spot] <= ARRIVED_M)

    def face(self, sighting: Sighting) -> Command | None:
        return self.explorer.steering.face(
            self.explorer.pose, self.explorer.voxels.body.eye_height, sighting.best.middle
        )

    def _way_m(self, sighting: Sighting) -> float:
        """Estimates the walk to a sighting. One that is recalled may be just behind a wall."""
        if not self._recalls:
            return math.dist(self.explorer.pose.feet, sighting.best.middle)
        costs_m = self.explorer.walkable.costs_m
        if (spot := self.spot_near(sighting, WITHIN_REACH_M)) is not None:
            return float(costs_m[spot])
        seen_from = self.explorer.spot_at(np.array(sighting.best.feet))
        return float(costs_m[seen_from] + sighting.best.distance_m)

    def _is_near(self, sighting: Sighting) -> bool:
        spot = self.spot_near(sighting, sighting.check_from_m)
        return spot is not None and self.is_at(spot)

    def _is_at_check(self) -> bool:
        """True if it stands near the sighting that it is checking, and faces it."""
        return bool(self._checking and self._is_near(self._checking) and not self.face(self._checking))

    def _has_neighbour(self, sighting: Sighting) -> bool:
        if not self._neighbours:
            return True
        likely = [other for other in self._neighbours.sightings if other.belief >= LIKELY_NEIGHBOUR]
        own, reach_m = KDTree(sighting.best.core), self._wanted.near_m + NEAR_SLACK_M
        return any(own.query(look.points)[0].min() <= reach_m for other in likely for look in other.looks)

    def _is_in_its_room(self, sighting: Sighting) -> bool:
        return not (self._wanted.room and self._rooms) or self._rooms.chance_at(sighting.best.middle) >= LIKELY_ROOM

    def _promise(self, place: np.ndarray) -> float:
        sightings = [*self.sightings, *(self._neighbours.sightings if self._neighbours else ())]
        unsettled = (sighting for sighting in sightings if not sighting.is_checked or sighting.is_confirmed)
        near = (sighting.belief for sighting in unsettled if math.dist(place, sighting.best.middle) < PROMISE_REACH_M)
        return PROMISE_GAIN * max(near, default=0.0) + (self._rooms.promise(place) if self._rooms else 1.0)


def _usual_rooms(name: str) -> tuple[str, ...]:
    category = category_in([name])
    categories = set(with_broader(category)) if category else set()
    return tuple(room for room, things in USUAL_THINGS.items() if categories.intersection(things))
