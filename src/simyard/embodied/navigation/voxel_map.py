"""What the agent has seen of the building, as voxels, and where it knows that it can walk."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from simyard.embodied.navigation import kernels
from simyard.embodied.navigation.kernels import (
    CELL_M,
    DISMISSED,
    FELT,
    FLOOR,
    LAYER_M,
    SOLID,
    STOREY_LAYERS,
    WALKED,
    WORD_BITS,
)
from simyard.embodied.navigation.view import DepthView
from simyard.spatial.body_size import BodySize
from simyard.spatial.pose import Point

# Depth is used only as far as a small thing can be recognised, so that what is mapped has also been searched.
RANGE_M = 5.5
MARGIN_M = RANGE_M + 4  # the map reaches this far past every pose, which leaves room for a search's windows
MAX_HEIGHT_LAYERS = 48  # what fits in a window above the feet
OWN_VOXELS_M = 0.2  # how far from a point the voxels of its own surface reach
# An error of heading misplaces far things the most, so a near view corrects what a far one marked.
CLEARING_RANGE_M = 3.0
SMOOTH_SLOPE = 0.02  # noise that tilts the normal between two pixels by less than this needs no smoothing
RISER_LAYERS = 4  # an ordinary stair's rise spans this many
SAME_BUMP_M = 0.3
SAME_LEVEL_M = 0.1
_NOISE_SAMPLING_PX = 12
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
    is_by_low_thing: np.ndarray  # the body would touch something that it may or may not be able to step on

    def path_to(self, spot: int) -> np.ndarray:
        path = [spot]
        while self.parents[path[-1]] >= 0:
            path.append(self.parents[path[-1]])
        return np.asarray(self.spots[path[::-1]])

    def is_straight(self, start: np.ndarray, end: np.ndarray) -> bool:
        """True if every cell on the line is one of the spots, and it cuts across no low thing on a level floor."""
        line = np.linspace(start, end, 2 + int(2 * np.linalg.norm(np.subtract(end, start)) / CELL_M))
        x, y, z = ((line - self.corner) // _VOXEL).astype(int).T
        found = np.array([self.index[x, y, (z + rise) // STOREY_LAYERS] for rise in (-8, 8)])
        is_spot = (found >= 0) & (np.abs(self.spots[found, 2] - line[:, 2]) < 0.4)
        if not is_spot.any(axis=0).all():
            return False
        is_low = (is_spot & self.is_by_low_thing[found]).any(axis=0)
        comes_to_one = (is_low[1:] & ~is_low[:-1]).any()
        return bool(not comes_to_one or is_low[-1] or abs(end[2] - start[2]) > SAME_LEVEL_M)


class VoxelMap:
    """The solids and floors seen so far. Storeys need no handling of their own, as stairs are floor that rises."""

    def __init__(self, body: BodySize, feet: Point, *, may_change: bool = False) -> None:
        self.body = body
        # One less than it can climb, since a voxel does not say where in it the surface lies, unless that bars stairs.
        climbs = round(body.step_height / LAYER_M)
        self._step_layers = min(max(climbs - 1, min(climbs, RISER_LAYERS), 1), kernels.BELOW)
        eye_layers = round(body.eye_height / LAYER_M) + 1
        self._height_layers = min(max(eye_layers, self._step_layers + 1), MAX_HEIGHT_LAYERS)
        # The first floor lies in the middle of a layer, where rounding cannot split it in two.
        self.corner = np.asarray(feet - _VOXEL / 2)
        self.highest_walk = feet[2]
        self.bits = np.zeros((FELT + 1, 0, 0, 0), np.uint64)
        self._is_revised = may_change  # or noisy: a later view may then clear what an earlier one marked
        self._bumps: list[np.ndarray] = []
        self._grow_round(feet)

    def add_view(self, view: DepthView) -> None:
        """Marks what the view shows. Among noise or change, it first clears the solids that the view sees through."""
        self._grow_round(view.pose.feet)
        eye = view.eye - self.corner
        focal = view.camera.focal_px
        depth, span = view.depth, 1
        deviation = _noise_of(depth)
        if deviation * focal > SMOOTH_SLOPE:
            depth, span = kernels.smoothed(depth, deviation), kernels.SMOOTHING_PX
            self._is_revised = True
        if self._is_revised:
            # What is too near for the sensor would be cleared and not marked again.
            near_m = view.camera.min_depth + 2 * CELL_M
            feet_layer = self._voxel(view.pose.feet)[2]
            kernels.clear_seen_through(self.bits, depth, view.axes, eye, focal, near_m, CLEARING_RANGE_M, feet_layer)
        kernels.add_view(self.bits, depth, view.axes, eye, focal, RANGE_M, span)

    def add_walk(self, start: Point, end: Point) -> None:
        """Marks a walked path as open. Where the body has been, it can go again, whatever the voxels say."""
        self._grow_round(end)
        self.highest_walk = max(self.highest_walk, end[2])
        for feet in np.linspace(start, end, 2 + int(2 * math.dist(start, end) / CELL_M)):
            kernels.mark(self.bits, WALKED, *self._voxel(feet))
        kernels.mark(self.bits, FLOOR, *self._voxel(end))

    def add_bump(self, feet: Point, heading_deg: float) -> None:
        """Marks what stopped the body unseen, such as glass.

        Among noise a move may only seem to fall short, so a view may clear a bump until there is a second one there.
        """
        way = np.array([math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg)), 0])
        knee = (self._step_layers + self._height_layers) / 2 * LAYER_M
        bump = feet + way * (self.body.radius + CELL_M) + (0, 0, knee)
        earlier = [other for other in self._bumps if math.dist(other, bump) < SAME_BUMP_M]
        self._bumps.append(bump)
        for place in (bump, *earlier):
            kernels.mark(self.bits, SOLID, *self._voxel(place))
            if earlier or not self._is_revised:
                kernels.mark(self.bits, FELT, *self._voxel(place))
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
        cells, costs, parents, is_frontier, index, is_low = kernels.flood(
            self.bits, self._voxel(feet), min(self.body.radius, 1.0) / CELL_M, self._step_layers, self._height_layers
        )
        spots = self.corner + (cells + 0.5) * _VOXEL
        return Walkable(spots, costs * CELL_M, parents, is_frontier, index, self.corner.copy(), is_low)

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


def _noise_of(depth: np.ndarray) -> float:
    """Estimates the standard deviation of one over the depth. On a plane, its second difference is all noise."""
    rows = depth[::_NOISE_SAMPLING_PX]
    left, middle, right = (1 / rows[:, shift : depth.shape[1] - 2 + shift : _NOISE_SAMPLING_PX] for shift in range(3))
    bends = np.sort(np.abs(left + right - 2 * middle)[middle > 0])
    # The median of a Gaussian's size is 0.6745 deviations, and the three pixels give six times the variance.
    return float(bends[len(bends) // 2]) / (0.6745 * math.sqrt(6)) if len(bends) else 0.0
