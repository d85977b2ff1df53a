"""What the agent has seen of the building, as voxels, and where it knows that it can walk."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from simyard.spatial.body_size import BodySize
from simyard.spatial.pose import Point
from simyard.twin.agents.navigation import kernels
from simyard.twin.agents.navigation.kernels import (
    CELL_M,
    DISMISSED,
    FLOOR,
    LAYER_M,
    SOLID,
    STOREY_LAYERS,
    WALKED,
    WORD_BITS,
)
from simyard.twin.agents.navigation.view import DepthView

# Depth is used only as far as a small thing can be recognised, so that what is mapped has also been searched.
RANGE_M = 5.5
MARGIN_M = RANGE_M + 4  # the map reaches this far past every pose, which leaves room for a search's windows
MAX_HEIGHT_LAYERS = 48  # what fits in a window above the feet
OWN_VOXELS_M = 0.2  # how far from a point the voxels of its own surface reach
_VOXEL = np.array([CELL_M, CELL_M, LAYER_M])
_GROWTH = np.array([32, 32, WORD_BITS])  # voxels


@dataclass(frozen=True, eq=False)
class Walkable:
    """Every place that the agent can get to from where it stands, which is the first of them."""

    spots: np.ndarray  # (spots, 3), of the feet
    costs_m: np.ndarray
    parents: np.ndarray
    is_frontier: np.ndarray  # next to floor that it has not seen
    index: np.ndarray
    corner: np.ndarray

    def path_to(self, spot: int) -> np.ndarray:
        path = [spot]
        while self.parents[path[-1]] >= 0:
            path.append(self.parents[path[-1]])
        return np.asarray(self.spots[path[::-1]])

    def is_straight(self, start: np.ndarray, end: np.ndarray) -> bool:
        """True if every cell on the line is one of the spots."""
        line = np.linspace(start, end, 2 + int(2 * np.linalg.norm(np.subtract(end, start)) / CELL_M))
        x, y, z = ((line - self.corner) // _VOXEL).astype(int).T
        found = np.array([self.index[x, y, (z + rise) // STOREY_LAYERS] for rise in (-8, 8)])
        return bool(((found >= 0) & (np.abs(self.spots[found, 2] - line[:, 2]) < 0.4)).any(axis=0).all())


class VoxelMap:
    """The solids and floors seen so far. Storeys need no handling of their own, as stairs are floor that rises."""

    def __init__(self, body: BodySize, feet: Point) -> None:
        self.body = body
        # One less than it can climb, since a voxel does not say where in it the surface lies.
        self._step_layers = min(max(round(body.step_height / LAYER_M) - 1, 1), kernels.BELOW)
        eye_layers = round(body.eye_height / LAYER_M) + 1
        self._height_layers = min(max(eye_layers, self._step_layers + 1), MAX_HEIGHT_LAYERS)
        # The first floor lies in the middle of a layer, where rounding cannot split it in two.
        self.corner = np.asarray(feet - _VOXEL / 2)
        self.highest_walk = feet[2]
        self.bits = np.zeros((4, 0, 0, 0), np.uint64)
        self._grow_round(feet)

    def add_view(self, view: DepthView) -> None:
        self._grow_round(view.pose.feet)
        eye = view.eye - self.corner
        kernels.add_view(self.bits, view.depth, view.axes, eye, view.camera.focal_px, RANGE_M)

    def add_walk(self, start: Point, end: Point) -> None:
        """Marks a walked path as open. Where the body has been, it can go again, whatever the voxels say."""
        self._grow_round(end)
        self.highest_walk = max(self.highest_walk, end[2])
        for feet in np.linspace(start, end, 2 + int(2 * math.dist(start, end) / CELL_M)):
            kernels.mark(self.bits, WALKED, *self._voxel(feet))
        kernels.mark(self.bits, FLOOR, *self._voxel(end))

    def add_bump(self, feet: Point, heading_deg: float) -> None:
        """Marks what stopped the body unseen, such as glass."""
        way = np.array([math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg)), 0])
        knee = (self._step_layers + self._height_layers) / 2 * LAYER_M
        kernels.mark(self.bits, SOLID, *self._voxel(feet + way * (self.body.radius + CELL_M) + (0, 0, knee)))
        for ahead in np.arange(1.5 * CELL_M, self.body.radius + CELL_M, CELL_M / 2):
            x, y, z = self._voxel(feet + way * ahead)
            self.bits[WALKED, x, y, (z - kernels.BELOW) // WORD_BITS : (z + kernels.BELOW) // WORD_BITS + 1] = 0

    def dismiss(self, spot: np.ndarray, radius_m: float) -> None:
        """Rules out frontiers near a spot that has been looked at, and where no floor was."""
        x, y, z = self._voxel(spot)
        reach = round(radius_m / CELL_M)
        bit = np.uint64(1 << z % WORD_BITS)
        self.bits[DISMISSED, x - reach : x + reach + 1, y - reach : y + reach + 1, z // WORD_BITS] |= bit

    def is_dismissed(self, spot: np.ndarray) -> bool:
        return bool(kernels.window(self.bits, DISMISSED, *self._voxel(spot)) & kernels.layers(0, 0))

    def walkable(self, feet: Point) -> Walkable:
        cells, costs, parents, is_frontier, index = kernels.flood(
            self.bits, self._voxel(feet), min(self.body.radius, 1.0) / CELL_M, self._step_layers, self._height_layers
        )
        spots = self.corner + (cells + 0.5) * _VOXEL
        return Walkable(spots, costs * CELL_M, parents, is_frontier, index, self.corner.copy())

    def unseen_area_m2(self, spot: np.ndarray, reach_m: float) -> float:
        reach = round(reach_m / CELL_M)
        return CELL_M**2 * kernels.unseen_cells(
            self.bits, self._voxel(spot), reach, self._step_layers, self._height_layers
        )

    def is_in_sight(self, feet: ArrayLike, point: ArrayLike) -> bool:
        """True if a body at `feet` sees the point. Its own voxels do not hide it."""
        eye = np.add(feet, (0, 0, self.body.eye_height))
        return kernels.is_in_sight(self.bits, eye - self.corner, np.subtract(point, self.corner), OWN_VOXELS_M)

    def section(self, plane: int, low: float, high: float) -> np.ndarray:
        """Marks, by x and y, the columns that have a voxel of that plane between two heights."""
        first, last = (self._voxel((0, 0, height))[2] for height in (low, high))
        mask = ((1 << last - first + 1) - 1) << first
        words = np.array([mask >> WORD_BITS * word & 2**WORD_BITS - 1 for word in range(self.bits.shape[3])], np.uint64)
        return np.asarray((self.bits[plane] & words).any(axis=2))

    def _voxel(self, point: ArrayLike) -> tuple[int, int, int]:
        x, y, z = ((np.asarray(point) - self.corner) // _VOXEL).tolist()
        return int(x), int(y), int(z)

    def _grow_round(self, feet: Point) -> None:
        size = np.array(self.bits.shape[1:]) * (1, 1, WORD_BITS)
        margin = np.array([MARGIN_M, MARGIN_M, MARGIN_M + self.body.eye_height])
        missing = np.array([self.corner - (feet - margin), feet + margin - self.corner - size * _VOXEL]) / _VOXEL
        added = np.ceil(missing.clip(0) / _GROWTH).astype(int) * _GROWTH
        if added.any():
            self.bits = np.pad(self.bits, [(0, 0), *(added // (1, 1, WORD_BITS)).T])
            self.corner = self.corner - added[0] * _VOXEL
