"""Finds where on a storey a body can stand."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import label
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from simyard.render.arrays import new_stacks
from simyard.scenes.model import FLOOR_SLACK_M
from simyard.spatial.body import NOBODY, Body, point
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.kernels.standing import stand_many
from simyard.spatial.placement import is_buried

CUT_M = 1.2  # above the floor, as on an architect's plan. A plan shows as far below the floor too.
FINEST_CELL_M, MAX_CELLS = 0.04, 250_000  # the limit keeps a storey of any size to about a second
MIN_PATCH_M2 = 0.25  # a lavatory behind a shut door has about this much
ENCLOSING_WALLS, MIN_BUILDING_M2 = 3, 8.0  # one side may be an open end or a doorway
MOSTLY = 0.8  # the share of a floor that makes it count as roofed, or as enclosed
_SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)], float)

Extent = tuple[float, float, float, float]  # west, east, south, north: the order of matplotlib's `imshow`


@dataclass(frozen=True)
class CellGrid:
    """Cells that tile an extent. Row 0 is the southernmost."""

    extent: Extent
    max_cells: int = MAX_CELLS

    @property
    def shape(self) -> tuple[int, int]:
        west, east, south, north = self.extent
        side = max(FINEST_CELL_M, math.sqrt((east - west) * (north - south) / self.max_cells))
        rows, columns = (min(math.ceil(span / side), self.max_cells // 2) for span in (north - south, east - west))
        return max(rows, 2), max(columns, 2)

    @property
    def cell_m2(self) -> float:
        west, east, south, north = self.extent
        return (east - west) * (north - south) / math.prod(self.shape)

    def centres(self, z: float) -> np.ndarray:
        """Returns the cells' centres at a height, as (rows, columns, 3)."""
        (west, east, south, north), (rows, columns) = self.extent, self.shape
        x, y = np.linspace(west, east, 2 * columns + 1)[1::2], np.linspace(south, north, 2 * rows + 1)[1::2]
        return np.stack(np.broadcast_arrays(x, y[:, None], z), axis=-1)


def standing_heights(walker: Body, near: np.ndarray) -> np.ndarray:
    """Finds the floor's height within a step of each of (n, 3) points, or NaN where the body does not fit."""
    feet = np.array(near, float, order="C")
    stand_many(walker.space.geometry, new_stacks(), walker.hull, NOBODY, feet)
    return feet[:, 2]


def walkable_cells(walker: Body, grid: CellGrid, elevation: float) -> np.ndarray:
    """Marks where the body's axis can be: on the storey's floor, and on the steps and ramps that lead off it."""
    feet = grid.centres(elevation + CUT_M).reshape(-1, 3)
    drops = walker.space.cast(feet, (0, 0, -1), 2 * CUT_M).distances
    has_floor = np.isfinite(drops)
    feet[:, 2] -= np.where(has_floor, drops, np.nan)
    feet[has_floor, 2] = standing_heights(walker, feet[has_floor])
    patches = _patches(feet[:, 2].reshape(grid.shape), walker.hull.step_height)
    # A table top has room for a body too, but no step leads to it.
    on_the_floor = np.flatnonzero(np.abs(feet[:, 2] - elevation) <= FLOOR_SLACK_M)
    found, firsts = np.unique(patches[on_the_floor], return_index=True)
    is_large = np.bincount(patches)[found] * grid.cell_m2 >= MIN_PATCH_M2
    samples = on_the_floor[firsts[is_large]]
    kept = [patches[cell] for cell in samples if not is_buried(walker, point(feet[cell]))]
    return np.isin(patches, kept).reshape(grid.shape)


def indoor_cells(space: CollisionWorld, grid: CellGrid, walkable: np.ndarray, cut: float) -> np.ndarray:
    """Drops lawns, terraces and lower roofs from the cells. A storey with no ceiling, as most scans, keeps all."""
    centres = grid.centres(cut)
    walls, is_sheltered = surroundings(space, centres[walkable])
    is_enclosed = walls >= ENCLOSING_WALLS
    if is_enclosed.sum() * grid.cell_m2 < MIN_BUILDING_M2 or is_sheltered[is_enclosed].mean() < MOSTLY:
        return walkable
    is_open = np.zeros_like(walkable)
    is_open[walkable] = ~is_sheltered | (walls <= 1)  # under the eaves is outside too
    # The floor under a skylight, or under a hole in a scan's ceiling, is a patch with walls round all of it.
    patches = label(is_open)[0]
    enclosed = np.bincount(patches[walkable], is_enclosed)
    sizes = np.bincount(patches[walkable])
    return np.asarray(walkable & ~(is_open & (enclosed < MOSTLY * sizes)[patches]))


def surroundings(space: CollisionWorld, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Finds on how many of its four sides each point has a wall at any distance, and whether something is over it."""
    walls = (space.cast(points[:, None], _SIDES).instances >= 0).sum(axis=1)
    return walls, space.is_covered(points)


def _patches(heights: np.ndarray, step_height: float) -> np.ndarray:
    """Numbers the cells, so that those that steps join share a number."""
    cells = np.arange(heights.size).reshape(heights.shape)
    pairs = np.array([np.append(cells[:-1], cells[:, :-1]), np.append(cells[1:], cells[:, 1:])])
    joined = pairs[:, np.abs(np.subtract(*heights.ravel()[pairs])) <= step_height]
    graph = coo_array((np.ones(joined.shape[1], bool), tuple(joined)), shape=(heights.size, heights.size))
    return np.asarray(connected_components(graph, directed=False)[1])
