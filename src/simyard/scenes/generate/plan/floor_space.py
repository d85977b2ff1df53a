"""Keeps track of a room's free space, and refuses whatever would cut off a door or a thing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from simyard.scenes.generate.plan.geometry import CEILING_M, HALF_WALL_M, TOUCHING_M, Corner, Rect, inset

CELL_M = 0.05
# The path lattice pads the default body to 0.27 m, and its spots may lie 0.0625 m to one side of the best line.
ROOMY_M = 0.35
# A little less than the body's radius. Wherever this fits must be joined up too, so that no start is shut in.
TIGHT_M = 0.24
# Goals are reached within 1 m. The rest allows for things that do not fill their boxes.
REACH_M = 0.88


class Prism(NamedTuple):
    """A rectangle between two heights above the floor."""

    rect: Rect
    low: float = 0.0
    high: float = CEILING_M

    def overlaps(self, other: "Prism") -> bool:
        return min(self.high, other.high) - max(self.low, other.low) > TOUCHING_M and self.rect.overlaps(other.rect)


class FloorSpace:
    """Tracks where in a room a body can stand, on a grid that must stay in one piece."""

    def __init__(self, outline: shapely.Polygon) -> None:
        west, south, east, north = outline.bounds
        self._xs = west + CELL_M * (np.arange(round((east - west) / CELL_M)) + 0.5)
        self._ys = south + CELL_M * (np.arange(round((north - south) / CELL_M)) + 0.5)
        self._floor = inset(outline, HALF_WALL_M - 0.001)
        shapely.prepare(self._floor)
        self._standing = {
            radius: shapely.contains_xy(inset(outline, HALF_WALL_M + radius), self._xs[:, None], self._ys)
            for radius in (ROOMY_M, TIGHT_M)
        }
        self._solid: list[Prism] = []
        self._clear: list[Prism] = []
        self._gates: list[Corner] = []
        self._goals: list[Rect] = []

    def claim(
        self, solid: Sequence[Prism], clear: Sequence[Prism], gates: Sequence[Corner] = (), goals: Sequence[Rect] = ()
    ) -> bool:
        """Takes the space if it can. Nothing else may enter `clear`; a body must get to `gates` and near `goals`."""
        if any(new.overlaps(old) for new in solid for old in (*self._solid, *self._clear)):
            return False
        if any(new.overlaps(old) for new in clear for old in self._solid):
            return False
        if not all(self._floor.contains(box.rect.polygon) for box in (*solid, *clear)):
            return False
        standing = {radius: free.copy() for radius, free in self._standing.items()}
        for radius, free in standing.items():
            for box in solid:
                free[self._cells(box.rect.grown(radius))] = False
            if ndimage.label(free)[1] != 1:
                return False
        roomy = standing[ROOMY_M]
        if not all(roomy[self._cells(Rect(x, y, x, y).grown(CELL_M))].any() for x, y in (*gates, *self._gates)):
            return False
        if not all(self._is_in_reach(goal, roomy) for goal in (*goals, *self._goals)):
            return False
        self._standing = standing
        self._solid += solid
        self._clear += clear
        self._gates += gates
        self._goals += goals
        return True

    def _cells(self, rect: Rect) -> tuple[slice, slice]:
        return slice(*self._xs.searchsorted(rect[::2])), slice(*self._ys.searchsorted(rect[1::2]))

    def _is_in_reach(self, goal: Rect, free: np.ndarray) -> bool:
        columns, rows = self._cells(goal.grown(REACH_M))
        xs, ys = self._xs[columns, None], self._ys[rows]
        across, along = xs - xs.clip(goal.west, goal.east), ys - ys.clip(goal.south, goal.north)
        return bool((free[columns, rows] & (across * across + along * along <= REACH_M * REACH_M)).any())
