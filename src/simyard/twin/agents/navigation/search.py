"""Looks for one kind of thing: explores, checks each sighting from near by, and walks up to one."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from simyard.twin.agents.navigation import steering
from simyard.twin.agents.navigation.explorer import Explorer
from simyard.twin.agents.navigation.novelty import Novelty
from simyard.twin.agents.navigation.perception import Ask, Perception
from simyard.twin.agents.navigation.sightings import Sighting, locate
from simyard.twin.agents.navigation.view import DepthView
from simyard.twin.language.command import Command

CHECKS_PER_VIEW = 3
WORTH_A_CHECK = 0.2
PROMISE_REACH_M, PROMISE_GAIN = 4.0, 6.0  # a faint sighting draws the search to the frontiers round it
SPOTS_TRIED = 400  # for a line of sight
MAX_CHECK_DECISIONS = 60  # more than that, and it is going round in circles
ARRIVED_M = 0.15
ANOTHER_PLACE_M = 0.5  # what hides part of a thing lines up with it from one place alone


class Search:
    """Looks for one kind of thing, and keeps its sightings.

    Call `look` once at each decision, after the explorer has the view.
    """

    def __init__(self, name: str, explorer: Explorer, perception: Perception) -> None:
        self.name = name
        self.explorer = explorer
        self.perception = perception
        self.sightings: list[Sighting] = []
        self._novelty = Novelty()
        self._checking: Sighting | None = None
        self._decisions: Counter[Sighting] = Counter()

    @property
    def confirmed(self) -> list[Sighting]:
        return [sighting for sighting in self.sightings if sighting.is_confirmed]

    def look(self, view: DepthView, ask: Ask) -> None:
        """Asks the models only about a new view, or the one that a sighting is to be checked from."""
        checked = self._checking if self._checking and self._is_facing(self._checking) else None
        if not (checked or self._novelty.is_new(view)):
            return
        self._novelty.add(view)
        seen: list[Sighting] = []
        for number, detection in enumerate(self.perception.detect(ask, view.rgb, self.name)[:CHECKS_PER_VIEW], 1):
            if not (look := locate(view, detection.box)):
                continue
            sighting = next((sighting for sighting in self.sightings if sighting.holds(look)), None)
            if sighting in seen or (sighting and (sighting.is_confirmed or sighting.is_ruled_out)):
                continue
            if not sighting:
                sighting = Sighting()
                self.sightings.append(sighting)
            chance = self.perception.check(ask, view.rgb, self.name, detection, number)
            sighting.looks.append(replace(look, chance=chance))
            is_seen_again = any(math.dist(earlier.feet, look.feet) > ANOTHER_PLACE_M for earlier in sighting.looks)
            is_close = look.distance_m <= sighting.check_from_m and _is_whole(look.box, view)
            sighting.is_checked |= is_seen_again and is_close
            seen.append(sighting)
        if checked:
            if checked not in seen:
                checked.looks.append(replace(checked.best, distance_m=0.0, chance=0.0))
            checked.is_checked = True
            self._checking = None

    def check(self) -> Command | None:
        """Moves towards a close look at the most promising sighting. Returns None when none is waiting."""
        waiting = [
            sighting for sighting in self.sightings if not sighting.is_checked and sighting.belief >= WORTH_A_CHECK
        ]
        feet = self.explorer.pose.feet
        kept = self._checking
        waiting.sort(
            key=lambda sighting: (sighting is not kept, math.dist(feet, sighting.best.middle) / sighting.belief)
        )
        for sighting in waiting:
            spot = self.spot_near(sighting, 0.9 * sighting.check_from_m)
            if spot is None:  # no way there is known yet
                continue
            self._checking = sighting
            self._decisions[sighting] += 1
            if self._decisions[sighting] <= MAX_CHECK_DECISIONS:
                return self.explorer.walk_to(spot) if not self._is_near(sighting) else self.face(sighting) or Command()
            sighting.is_checked = True
        self._checking = None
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
        return steering.face(self.explorer.pose, self.explorer.voxels.body.eye_height, sighting.best.middle)

    def _is_near(self, sighting: Sighting) -> bool:
        spot = self.spot_near(sighting, sighting.check_from_m)
        return spot is not None and self.is_at(spot)

    def _is_facing(self, sighting: Sighting) -> bool:
        return self._is_near(sighting) and not self.face(sighting)

    def _promise(self, place: np.ndarray) -> float:
        unsettled = (sighting for sighting in self.sightings if not sighting.is_checked or sighting.is_confirmed)
        near = (sighting.belief for sighting in unsettled if math.dist(place, sighting.best.middle) < PROMISE_REACH_M)
        return 1 + PROMISE_GAIN * max(near, default=0.0)


def _is_whole(box: tuple[int, int, int, int], view: DepthView) -> bool:
    """True if the box is clear of the picture's edges.

    A thing that the picture's edge cuts is easily taken for another.
    """
    return min(box[0], box[1], view.camera.width - box[2], view.camera.height - box[3]) > 2
