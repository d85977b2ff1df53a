"""Tells indoors from outdoors by depth alone: indoors, a level line of sight ends at a wall."""

import numpy as np
from numpy.typing import ArrayLike

from simyard.embodied.navigation.view import DepthView

CELL = np.array([0.5, 0.5, 2.0])  # metres
OPEN_M = 30.0  # a line of sight this long has left the building
REACH_M = 7.0
LINES = 32
BAND_DEG = 1.5  # of the picture above and below the horizon, so that a dropped pixel is no opening
STARTS_OUTDOORS = 0.45  # of the horizon is open


class Outdoors:
    """Remembers the places that have only ever been seen on the way to the open horizon."""

    def __init__(self, first: DepthView) -> None:
        self._floor_m = first.pose.z - CELL[2] / 2
        self._start = self._cell(first.pose.feet)
        self._open_from_start: list[float] = []
        self._open: set[tuple[int, ...]] = set()
        self._walled: set[tuple[int, ...]] = set()

    def add_view(self, view: DepthView) -> None:
        camera = view.camera
        horizon = camera.height / 2 + camera.focal_px * np.tan(np.radians(view.pose.pitch))
        band = max(camera.focal_px * np.tan(np.radians(BAND_DEG)), 1)
        if camera.max_depth or not band <= horizon < camera.height - band:  # a sensor's short range opens every line
            return
        columns = np.linspace(0, camera.width - 1, LINES).astype(int)
        depths = view.depth[int(horizon - band) : int(horizon + band) + 1, columns].min(axis=0)
        slopes = (
            np.c_[columns + 0.5, np.full(LINES, horizon)] - np.divide((camera.width, camera.height), 2)
        ) / camera.focal_px
        ways = (slopes @ view.axes[:2] + view.axes[2]) * (1, 1, 0)
        steps = np.arange(0, REACH_M, CELL[0] / 2)
        cells = self._cells(view.pose.feet + steps[:, None, None] * ways)
        is_open = depths > OPEN_M
        if self._cell(view.pose.feet) == self._start:
            self._open_from_start.append(float(is_open.mean()))
        # From outside, the building's own walls end a line too.
        if not self.holds(view.pose.feet):
            self._walled.update(map(tuple, cells[~is_open & (steps[:, None] < depths)].tolist()))
        self._open.update(map(tuple, cells[1:, is_open].reshape(-1, 3).tolist()))

    def holds(self, place: ArrayLike) -> bool:
        """True if the place is outside the building that the agent started in."""
        cell = self._cell(place)
        if cell == self._start or cell in self._walled or cell not in self._open:
            return False
        return bool(np.mean(self._open_from_start or [1.0]) < STARTS_OUTDOORS)

    def _cell(self, place: ArrayLike) -> tuple[int, ...]:
        return tuple(self._cells(np.asarray(place)).tolist())

    def _cells(self, places: np.ndarray) -> np.ndarray:
        return np.asarray(((places - (0, 0, self._floor_m)) // CELL).astype(int))
