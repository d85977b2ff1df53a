"""Measures the longest walk from each room to its nearest exit."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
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
PUSHES_M = (0.07, 0.14, 0.2)  # outwards, since a body's middle can overhang the edge of a floor
UNTAPED_M = 0.5  # how much longer a leg that the tape can follow may be than the body's own
FLOOR_PROBES_M = (0.0, 0.06, 0.12, 0.25, 0.5, 1.0, 2.0, 4.0, np.inf)  # from each end of a leg, up to its middle
FOOTING_M = 0.35  # how far above or below the body's feet the floor under the tape may be
SILL_M = 0.3  # on each side of a door, where two rooms' slabs may not meet
HALF_A_WALL_M, SHORT_OF_A_WALL_M = 0.25, 0.02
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

    def __init__(self, reach: Reach, exits: Mapping[Thing, Doorway], doorways: Sequence[Doorway]) -> None:
        self.reach = reach
        self._exits = exits
        lines = [door.middle[:2] + np.outer((-0.5, 0.5), door.along * door.width) for door in doorways]
        self._thresholds = shapely.union_all(shapely.buffer(shapely.linestrings(np.reshape(lines, (-1, 2, 2))), SILL_M))
        shapely.prepare(self._thresholds)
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

    def spots_in(self, room: Room) -> np.ndarray:
        """Lists the room's spots from which a way leads to an exit."""
        spots = self.reach.spots_in(room)
        return np.asarray(spots[np.isfinite(self.distances_m[spots])])

    def longest_from(self, room: Room, spots: np.ndarray) -> Walk | None:
        """Finds the walk from the corner at the remotest of a room's spots. Gives None if there is no spot."""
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
        floors = [graph.spots[graph.spots_along(end, start)[::-1], 2] for start, end in pairwise(way)]
        path = self._pulled_taut(path, floors or [path[:, 2]])
        legs = [_along_the_floor(path[leg : leg + 2], heights) for leg, heights in enumerate(floors)]
        path = np.vstack([*(legs or [path[:1]]), path[-1]])
        return Walk(path, round(float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum()), 2), door)

    @property
    def _slack_m(self) -> float:
        """How far a spot can be from the corner that stopped it."""
        return float(np.sqrt(2) * (self.reach.body.hull.radius + 1.5 * cell_size(self.reach.body)))

    def _remotest_corner(self, room: Room, feet: np.ndarray, onward: np.ndarray) -> np.ndarray:
        """Moves a walk's start towards a corner that is at hand. It stops at a wall, which an outline may lie in."""
        offsets = shapely.get_coordinates(room.shape) - feet[:2]
        lengths = np.linalg.norm(offsets, axis=1)
        is_near = lengths <= self._slack_m + HALF_A_WALL_M
        ways = unit(np.c_[offsets, np.zeros(len(offsets))][is_near])
        free = [self.reach.body.space.cast(feet + (0, 0, z), ways).distances for z in TAPE_HEIGHTS_M]
        starts = feet + ways * (np.min([lengths[is_near], *free], axis=0) - SHORT_OF_A_WALL_M)[:, None]
        starts = np.vstack([feet, starts[self._has_floor(starts)]])
        return np.asarray(starts[np.linalg.norm(starts - onward, axis=1).argmax()])

    def _pulled_taut(self, path: np.ndarray, floors: Sequence[np.ndarray]) -> np.ndarray:
        """Moves each bend to the corner that it goes round, of a wall or of a void. `floors` has each leg's heights."""
        ways = unit(np.diff(path, axis=0) * (1, 1, 0))
        inwards = np.vstack([np.zeros(3), unit(np.diff(ways, axis=0)), np.zeros(3)])
        pulls = np.append(np.linspace(0, self._slack_m, PULL_STEPS), np.negative(PUSHES_M))
        places = path[:, None] + inwards[:, None] * pulls[:, None]
        starts, ends = np.broadcast_arrays(places[:-1, :, None], places[1:, None])
        is_open = self._is_clear(starts, ends)
        is_open[0, 1:] = is_open[-1, :, 1:] = False  # the path's two ends stay
        for number, heights in enumerate(floors):
            tried = is_open[number].copy()
            is_open[number, tried] = self._is_over_floor(starts[number, tried], ends[number, tried], heights)
        lengths = np.linalg.norm((ends - starts)[..., :2], axis=3)
        own = lengths[:, 0, 0] + UNTAPED_M * ~is_open[:, 0, 0]  # on a stair, a tape cuts the treads
        lengths[~is_open] = np.inf
        lengths[:, 0, 0] = own
        totals, choices = np.zeros(len(pulls)), []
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

    def _is_over_floor(self, starts: np.ndarray, ends: np.ndarray, heights: np.ndarray) -> np.ndarray:
        """Tests whether each of some lines has floor all along it, at about the heights of the body's own way."""
        lengths = np.maximum(np.linalg.norm((ends - starts)[:, :2], axis=1, keepdims=True), 1e-9)
        shares = np.minimum(np.divide(FLOOR_PROBES_M, lengths), 0.5)
        shares = np.hstack([shares, 1 - shares[:, :-1]])
        probes = starts[:, None] + shares[..., None] * (ends - starts)[:, None]
        probes[..., 2] = np.interp(shares, np.linspace(0, 1, len(heights)), heights)
        return np.asarray(self._has_floor(probes).all(axis=1))

    def _has_floor(self, places: np.ndarray) -> np.ndarray:
        found = self.reach.body.space.cast(places + (0, 0, FOOTING_M), (0, 0, -1), 2 * FOOTING_M).instances >= 0
        found[~found] = shapely.contains_xy(self._thresholds, places[~found, :2])
        return np.asarray(found)


def _along_the_floor(leg: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """Gives a straight leg's first point, and more along it where the floor goes up or down."""
    stride = SLOPE_STRIDE if np.ptp(heights) > LEVEL_M else len(heights)
    kept = np.arange(0, max(len(heights) - SLOPE_STRIDE // 2, 1), stride)
    shares = kept / (len(heights) - 1)
    return np.column_stack([leg[0, :2] + np.outer(shares, leg[1, :2] - leg[0, :2]), heights[kept]])
