"""Probes a scene for its floors, to learn where its building stands and what storeys it has."""

import math

import numpy as np
from scipy.ndimage import distance_transform_edt

from simyard.scenes.model import FLOOR_SLACK_M, Scene, Storey
from simyard.spatial.body import Body
from simyard.spatial.placement import surfaces_under
from simyard.twin.apps.plan.walkable import (
    CUT_M,
    ENCLOSING_WALLS,
    MIN_BUILDING_M2,
    CellGrid,
    Extent,
    standing_heights,
    surroundings,
)

PROBES = 20_000
MIN_FLOOR_M2 = 2.0
# A further storey is wider than a cupboard's top or a stair, and has a tenth of the main floor's area, or a room's.
MIN_STOREY_WIDTH_M, MIN_STOREY_SHARE, ROOM_M2 = 1.4, 0.1, 20.0
# Open ground round a building is cropped to a margin, once the building covers under this share of the scene.
SITE_SHARE, SITE_MARGIN_M = 0.5, 2.5
BORDER_SHARE = 0.02


class FloorSurvey:
    """Every place, on a coarse grid over an extent, where the body can stand at any height."""

    def __init__(self, walker: Body, extent: Extent) -> None:
        self._scene = walker.space.scene
        self._grid = CellGrid(extent, PROBES)
        self._cells, self._feet = _standing_spots(walker, self._grid)
        walls, is_sheltered = surroundings(walker.space, self._feet + (0, 0, CUT_M))
        self._is_enclosed = walls >= ENCLOSING_WALLS
        self._is_indoors = self._is_enclosed | is_sheltered

    def building_extent(self) -> Extent:
        """Returns the surveyed extent, less the open ground of a wide site."""
        if self._is_enclosed.sum() * self._grid.cell_m2 < MIN_BUILDING_M2:
            return self._grid.extent
        inside = np.concatenate(
            [self._feet[self._is_enclosed, :2], *(region.outline for region in self._scene.regions)]
        )
        margin = SITE_MARGIN_M + math.sqrt(self._grid.cell_m2)
        whole = np.reshape(self._grid.extent, (2, 2)).T
        box = np.array([inside.min(axis=0) - margin, inside.max(axis=0) + margin]).clip(*whole)
        is_site = np.ptp(box, axis=0).prod() < SITE_SHARE * np.ptp(whole, axis=0).prod()
        return _extent_of(box) if is_site else self._grid.extent

    def storeys(self) -> list[Storey]:
        """Finds the storeys, from the lowest.

        Roofs and lawns count only in a scene that has no indoors. Empty if there is no floor.
        """
        has_indoors = self._is_indoors.sum() * self._grid.cell_m2 >= MIN_FLOOR_M2
        left = self._is_indoors.copy() if has_indoors else np.ones(len(self._feet), bool)
        heights = self._feet[:, 2]
        elevations = list[float]()
        needed_m2 = MIN_FLOOR_M2
        while left.any():
            levels, counts = np.unique(heights[left].round(1), return_counts=True)
            elevation = float(np.median(heights[left & (heights.round(1) == levels[counts.argmax()])]))
            level = left & (np.abs(heights - elevation) <= FLOOR_SLACK_M)
            area_m2 = len(np.unique(self._cells[level])) * self._grid.cell_m2
            if area_m2 >= needed_m2 and (not elevations or self._width_m(level) >= MIN_STOREY_WIDTH_M):
                needed_m2 = max(needed_m2, min(MIN_STOREY_SHARE * area_m2, ROOM_M2))
                elevations.append(elevation)
                level = np.abs(heights - elevation) <= CUT_M  # all of that is on this storey's plan
            left &= ~level
        return [Storey(f"Storey {n}", round(height, 3) + 0.0) for n, height in enumerate(sorted(elevations), 1)]

    def _width_m(self, spots: np.ndarray) -> float:
        """Measures the width of the widest circle that the spots fill."""
        is_floor = np.zeros(self._grid.shape, bool)
        is_floor.flat[self._cells[spots]] = True
        return float(2 * distance_transform_edt(np.pad(is_floor, 1)).max() - 1) * math.sqrt(self._grid.cell_m2)


def whole_extent(scene: Scene) -> Extent:
    """Returns the scene's bounds, with a border that keeps its outer walls clear of the frame."""
    bounds = scene.bounds[:, :2]
    border = max(BORDER_SHARE * float(np.ptp(bounds, axis=0).max()), 1e-3)
    return _extent_of(bounds + [[-border], [border]])


def _extent_of(box: np.ndarray) -> Extent:
    (west, south), (east, north) = box.tolist()
    return west, east, south, north


def _standing_spots(walker: Body, grid: CellGrid) -> tuple[np.ndarray, np.ndarray]:
    """Finds where the body can stand: the cell of each spot, and the feet there."""
    surfaces, cells = surfaces_under(walker, grid.centres(0).reshape(-1, 3)[:, :2])
    spots = surfaces - (0, 0, 1e-3)
    heights = standing_heights(walker, spots)
    is_top = np.abs(heights - spots[:, 2]) < 0.01  # the underside of a slab leads to its top, which is found anyway
    return cells[is_top], np.c_[spots[is_top, :2], heights[is_top]]
