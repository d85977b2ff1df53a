"""Tells the open outside from a place that walls shut in, such as a courtyard or a cupboard that is no room."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from simyard.scenes.model import Doorway

CELL_M, MAX_CELLS = 0.05, 8_000_000  # cells grow on a site that would need more
MARGIN_M = 1.0
BESIDE_A_DOOR_M = (0.15, 0.25, 0.35, 0.5)


class Enclosures:
    """The parts into which walls and shut doors divide a level cut through a building."""

    def __init__(self, walls: np.ndarray, shut: Sequence[Doorway], z: float) -> None:
        """`walls` is (triangles, 3, 3)."""
        sills = [door.middle[:2] + np.outer((-1, 1), door.along) * (door.width / 2 + CELL_M) for door in shut]
        lines = np.concatenate([_cut(walls, z), np.reshape(sills, (-1, 2, 2))])
        corners = lines.reshape(-1, 2) if len(lines) else np.zeros((1, 2))
        self._origin = corners.min(axis=0) - MARGIN_M
        sides = np.ptp(corners, axis=0) + 2 * MARGIN_M
        self._cell = max(CELL_M, float(np.sqrt(sides.prod() / MAX_CELLS)))
        width, height = np.ceil(sides / self._cell).astype(int).tolist()
        picture = Image.new("1", (width, height), 1)
        pen = ImageDraw.Draw(picture)
        for line in ((lines - self._origin) // self._cell).reshape(-1, 4).tolist():
            pen.line(line, fill=0)
        # Thickened, so that a joint between two panels is no way out.
        self._parts, _ = ndimage.label(ndimage.binary_erosion(np.array(picture), border_value=1))

    def part_at(self, point: np.ndarray) -> int:
        """Numbers the part that a point is in. A wall is 0."""
        column, row = (point[:2] - self._origin) // self._cell
        rows, columns = self._parts.shape
        return int(self._parts[int(np.clip(row, 0, rows - 1)), int(np.clip(column, 0, columns - 1))])

    def parts_beside(self, doorway: Doorway) -> list[int]:
        """Numbers the part before a door, and the part behind it."""
        ways = (doorway.middle + np.outer(BESIDE_A_DOOR_M, sign * doorway.through) for sign in (1, -1))
        return [next(filter(None, map(self.part_at, way)), 0) for way in ways]

    @property
    def outside(self) -> int:
        return int(self._parts[0, 0])


def _cut(triangles: np.ndarray, z: float) -> np.ndarray:
    """Cuts triangles at a height, and gives (lines, 2 ends, 2) on the plan."""
    following = np.roll(triangles, -1, axis=1)
    crosses = (triangles[..., 2] > z) != (following[..., 2] > z)
    starts, ends = triangles[crosses], following[crosses]
    shares = (z - starts[:, 2:]) / (ends[:, 2:] - starts[:, 2:])
    return np.asarray((starts + shares * (ends - starts))[:, :2].reshape(-1, 2, 2))
