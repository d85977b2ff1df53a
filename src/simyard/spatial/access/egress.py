"""Measures the longest walk from each room to its nearest exit."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import Thing
from simyard.scenes.geometry.shading import unit
from simyard.scenes.model import Doorway
from simyard.spatial.access.reach import Reach
from simyard.spatial.nav_graph import NavGraph, cell_size

# A body keeps its radius from every corner, and a tape measure would not. These say how it is made up for.
PULL_STEPS = 12
TAPE_HEIGHTS_M = (0.35, 1.2)
CORNER_TRIES, CORNER_SPACING_M, CORNER_SLACK_M = 3, 1.0, 0.5
LEVEL_M = 0.05
SLOPE_STRIDE = 4  # spots; shorter strides would measure each riser, and not the pitch of the stair


@dataclass(frozen=True, eq=False)
class Walk:
    """The shortest way from a point to an exit."""

    path: np.ndarray  # (corners, 3)
    length_m: float
    exit: Thing
    stoops: bool = False


class Egress:
    """Knows every spot's way to the nearest exit."""

    def __init__(self, reach: Reach, exits: Mapping[Thing, Doorway]) -> None:
        self.reach = reach
        self._exits = exits
        sills: dict[NavGraph, dict[int, Thing]] = defaultdict(dict)
        for door, doorway in exits.items():
            for graph, spot in map(reach.spread_from, reach.places_at(doorway)):
                sills[graph][spot] = door
        self._sills = sills
        self._corners: dict[NavGraph, np.ndarray] = {}
        distances = [np.zeros(0)]
        for graph in reach.graphs:
            end_costs = np.full(len(graph.spots), np.inf)
            for spot, door in sills[graph].items():
                end_costs[spot] = np.linalg.norm((graph.spots[spot] - exits[door].middle)[:2])
            costs, self._corners[graph] = graph.straight_ways_to(end_costs)
            distances.append(costs)
        self.distances_m = np.concatenate(distances)  # of each spot, for a body
        self._starts = np.cumsum([0, *(len(graph.spots) for graph in reach.graphs)])

    def longest_from(self, room: Room) -> Walk | None:
        """Finds the walk from the room's remotest corner. Gives None if no way leads out of it."""
        spots = self.reach.spots_in(room)
        spots = spots[np.isfinite(self.distances_m[spots])]
        spots = spots[self.distances_m[spots] >= self.distances_m[spots].max(initial=0) - CORNER_SLACK_M]
        walks: list[Walk] = []
        while len(spots) and len(walks) < CORNER_TRIES:
            farthest = int(spots[self.distances_m[spots].argmax()])
            walks.append(self._walk_from(farthest, room))
            spots = spots[
                np.linalg.norm(self.reach.spots[spots] - self.reach.spots[farthest], axis=1) > CORNER_SPACING_M
            ]
        return max(walks, key=lambda walk: walk.length_m, default=None)

    def _walk_from(self, spot: int, room: Room) -> Walk:
        number = int(np.searchsorted(self._starts, spot, "right")) - 1
        graph = self.reach.graphs[number]
        way = [spot - int(self._starts[number])]
        while (onward := int(self._corners[graph][way[-1]])) >= 0:
            way.append(onward)
        door = self._sills[graph][way[-1]]
        corners = graph.spots[way[:-1] or way]
        path = np.vstack([corners, np.append(self._exits[door].middle[:2], graph.spots[way[-1], 2])])
        path[0] = self._remotest_corner(room, path[0], path[1])
        path = self._pulled_taut(path)
        legs = [_along_the_floor(graph, path[leg : leg + 2], *ends) for leg, ends in enumerate(pairwise(way))]
        path = np.vstack([*(legs or [path[:1]]), path[-1]])
        return Walk(path, round(float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum()), 2), door)

    @property
    def _slack_m(self) -> float:
        """How far a spot can be from the corner that stopped it."""
        return float(np.sqrt(2) * (self.reach.body.hull.radius + 1.5 * cell_size(self.reach.body)))

    def _remotest_corner(self, room: Room, feet: np.ndarray, onward: np.ndarray) -> np.ndarray:
        """Moves a walk's start into the room's corner, if one is at hand and nothing stands in it."""
        offsets = shapely.get_coordinates(room.shape) - feet[:2]
        near = offsets[np.linalg.norm(offsets, axis=1) <= self._slack_m]
        starts = np.vstack([feet, feet + 0.95 * np.c_[near, np.zeros(len(near))]])
        starts = starts[self._is_clear(starts, feet)]
        return np.asarray(starts[np.linalg.norm(starts - onward, axis=1).argmax()])

    def _pulled_taut(self, path: np.ndarray) -> np.ndarray:
        """Moves each bend in to the corner that it goes round."""
        ways = unit(np.diff(path, axis=0) * (1, 1, 0))
        inwards = np.vstack([np.zeros(3), unit(np.diff(ways, axis=0)), np.zeros(3)])
        places = path[:, None] + inwards[:, None] * np.linspace(0, self._slack_m, PULL_STEPS)[:, None]
        starts, ends = places[:-1, :, None], places[1:, None]
        lengths = np.where(self._is_clear(starts, ends), np.linalg.norm((ends - starts)[..., :2], axis=3), np.inf)
        lengths[:, 0, 0] = np.linalg.norm(np.diff(path[:, :2], axis=0), axis=1)  # on a stair, a tape cuts the treads
        totals, choices = np.zeros(PULL_STEPS), []
        for leg in lengths:
            choices.append((totals[:, None] + leg).argmin(axis=0))
            totals = (totals[:, None] + leg).min(axis=0)
        chosen = [int(totals.argmin())]
        for before in reversed(choices):
            chosen.insert(0, int(before[chosen[0]]))
        return np.asarray(places[np.arange(len(path)), chosen])

    def _is_clear(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        cast = self.reach.body.space.cast
        misses = [cast(starts + (0, 0, z), ends - starts, 1.0).instances < 0 for z in TAPE_HEIGHTS_M]
        return np.asarray(np.all(misses, axis=0))


def _along_the_floor(graph: NavGraph, leg: np.ndarray, start: int, end: int) -> np.ndarray:
    """Gives a straight leg's first point, and more along it where it goes up or down."""
    heights = graph.spots[graph.spots_along(end, start)[::-1], 2]
    stride = SLOPE_STRIDE if np.ptp(heights) > LEVEL_M else len(heights)
    kept = np.arange(0, max(len(heights) - SLOPE_STRIDE // 2, 1), stride)
    shares = kept / (len(heights) - 1)
    return np.column_stack([leg[0, :2] + np.outer(shares, leg[1, :2] - leg[0, :2]), heights[kept]])
