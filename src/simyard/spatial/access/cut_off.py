"""Finds the floor of a room on which a body could stand, and to which it does not get."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial import KDTree

from simyard.scenes.building.model import NEXT_FLOOR_M
from simyard.scenes.building.rooms import Room
from simyard.spatial.access.reach import Reach
from simyard.spatial.nav_graph import cell_size

SPACING_M = 0.25
REACHED_WITHIN_M = 0.3  # less than a body's width, so never through a wall
NOOK_M2 = 4.0  # what is smaller is a nook behind the furniture
_UP_AND_SIDEWAYS = np.array([(0, 0, 1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)], float)


@dataclass(frozen=True, eq=False)
class CutOff:
    """The sizeable parts of a room's floor that a body does not get to."""

    places: np.ndarray  # (n, 3), where it could stand
    area_m2: float

    @property
    def middle(self) -> np.ndarray:
        return np.asarray(self.places[np.linalg.norm(self.places - self.places.mean(axis=0), axis=1).argmin()])


def cut_off_in(
    room: Room, reach: Reach, reached: np.ndarray, stairs: shapely.Geometry, floor: np.ndarray | None = None
) -> CutOff | None:
    """Finds the parts that are larger than a nook, or larger than all that the (n, 3) `reached` spots cover.

    Nobody is meant to stand under `stairs`, which is their plan. `floor` has points that are known to be on the room's
    floor, which may have a dais or a sunken part.
    """
    west, south, east, north = room.shape.bounds
    x, y = np.meshgrid(
        np.arange(west + SPACING_M / 2, east, SPACING_M), np.arange(south + SPACING_M / 2, north, SPACING_M)
    )
    places = np.stack([x, y, np.full(x.shape, room.heights[0])], axis=-1)
    is_inside = shapely.contains_xy(room.shape, x, y)
    is_cut_off = is_inside & ~shapely.contains_xy(stairs, x, y)
    is_cut_off[is_cut_off] = nearest_on_plan(reached, places[is_cut_off]) < 0
    if floor is not None:
        floor = floor[floor[:, 2] < room.heights[0] + NEXT_FLOOR_M]
        heights = np.append(floor[:, 2], room.heights[0])  # the last is for the index -1
        places[is_cut_off, 2] = heights[nearest_on_plan(floor, places[is_cut_off])]
    is_cut_off[is_cut_off] = [reach.standing_near(place) is not None for place in places[is_cut_off]]
    is_cut_off[is_cut_off] = ~_is_inside_a_solid(room, reach, places[is_cut_off])
    around = np.ones((3, 3), bool)
    parts, count = ndimage.label(is_cut_off, around)
    reached_m2 = len(reached) * cell_size(reach.body) ** 2
    margin = max(round(reach.body.hull.radius / SPACING_M), 1)  # a body's middle keeps its radius from every wall
    is_sizeable = np.zeros_like(is_cut_off)
    for number in range(1, count + 1):
        part = parts == number
        covered = ndimage.binary_dilation(part, around, margin, is_inside)
        if covered.sum() * SPACING_M**2 >= NOOK_M2 or part.sum() * SPACING_M**2 > reached_m2:
            is_sizeable |= part
    if not is_sizeable.any():
        return None
    area_m2 = float(ndimage.binary_dilation(is_sizeable, around, margin, is_inside).sum()) * SPACING_M**2
    return CutOff(places[is_sizeable], round(min(area_m2, room.shape.area), 1))


def nearest_on_plan(spots: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Finds the spot at each place, as seen from above, or -1."""
    distances, nearest = KDTree(spots[:, :2]).query(places[:, :2], distance_upper_bound=REACHED_WITHIN_M)
    return np.where(np.isfinite(distances), nearest, -1)


def _is_inside_a_solid(room: Room, reach: Reach, places: np.ndarray) -> np.ndarray:
    """True inside one thing. A mesh is hollow, so a body fits into a tank or a lift's core."""
    space = reach.body.space
    hits = space.cast(places[:, None] + (0, 0, reach.body.hull.height / 2), _UP_AND_SIDEWAYS).instances
    above, around = hits[:, 0], hits[:, 1:]
    # A ray may meet the wall or the ceiling that the thing touches, and not the thing.
    is_all_round = (around == around[:, :1]).all(axis=1)
    is_a_lid = (around == above[:, None]).sum(axis=1) >= 2
    solids = np.where(is_all_round, around[:, 0], np.where(is_a_lid, above, -1))
    sides = np.ptp(space.scene.instance_boxes[solids], axis=1)[:, :2]
    holds_the_room = (sides >= np.ptp(np.reshape(room.shape.bounds, (2, 2)), axis=0) - SPACING_M).all(axis=1)
    return np.asarray((solids >= 0) & ~holds_the_room)
