"""Part of one level as a fine grid, on which the width of a way is measured."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from simyard.scenes.model import Scene

# Above a threshold or a rug, and below an empty pallet; up to a tall person's head.
OBSTACLE_HEIGHTS_M = (0.06, 1.8)
CELL_M, MAX_CELLS = 0.01, 8_000_000  # cells grow on a floor that would need more


class LevelFrame:
    """Axes that stand on a floor, and run along a door or a wall, so that a turned building measures the same."""

    def __init__(self, origin: np.ndarray, along: np.ndarray) -> None:
        self.origin = origin
        self.axes = np.array([(along[0], along[1], 0), (along[1], -along[0], 0), (0, 0, 1)])

    def local(self, points: np.ndarray) -> np.ndarray:
        return np.asarray((points - self.origin) @ self.axes.T)

    def triangles_near(self, scene: Scene, box: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """Gives the chosen instances' triangles that may reach into a (2, 3) box. Both are in these axes."""
        middle, reach = self.origin + box.mean(axis=0) @ self.axes, np.ptp(box, axis=0) / 2 @ np.abs(self.axes)
        boxes = scene.instance_boxes
        is_near = chosen & ((boxes[:, 1] >= middle - reach) & (boxes[:, 0] <= middle + reach)).all(axis=1)
        found = [np.zeros((0, 3, 3))]
        for instance in np.flatnonzero(is_near).tolist():
            own = self.local(scene.world_triangles(instance))
            found.append(own[((own.max(axis=1) >= box[0]) & (own.min(axis=1) <= box[1])).all(axis=1)])
        return np.concatenate(found)


class FloorGrid:
    """Square cells over a (2, 2) box of a frame."""

    def __init__(self, scene: Scene, frame: LevelFrame, box: np.ndarray) -> None:
        self._scene = scene
        self._frame = frame
        self._box = box
        self.cell = max(CELL_M, float(np.sqrt(np.ptp(box, axis=0).prod() / MAX_CELLS)))
        self.x, self.y = np.meshgrid(*(np.arange(low + self.cell / 2, high, self.cell) for low, high in box.T))

    def covered(self, chosen: np.ndarray, heights: tuple[float, float] = OBSTACLE_HEIGHTS_M) -> np.ndarray:
        """Marks the cells in which the chosen instances have a surface between two heights."""
        picture = Image.new("1", self.x.shape[::-1])
        pen = ImageDraw.Draw(picture)
        triangles = self._frame.triangles_near(self._scene, np.c_[self._box, heights], chosen)
        for outline in (_between(triangles, *heights) - self._box[0]) // self.cell:
            pen.polygon(outline[~np.isnan(outline[:, 0])].ravel().tolist(), fill=1, outline=1)
        return np.array(picture)

    def clearance(self, blocked: np.ndarray) -> np.ndarray:
        """Measures from each cell to the nearest blocked one, or to the edge of the grid."""
        return np.asarray(ndimage.distance_transform_edt(np.pad(~blocked, 1), self.cell))[1:-1, 1:-1]


def widest_between(clearance: np.ndarray, start: np.ndarray, end: np.ndarray) -> float:
    """Bisects for the width of the widest circle that gets from one set of cells to the other."""
    fits = 0.0
    too_wide = float(clearance.max()) + CELL_M
    while too_wide - fits > CELL_M / 10:
        radius = (fits + too_wide) / 2
        parts, _ = ndimage.label(clearance >= radius)
        fits, too_wide = (radius, too_wide) if np.intersect1d(parts[start], parts[end]).any() else (fits, radius)
    return round(2 * fits, 2)


def _between(triangles: np.ndarray, low: float, high: float) -> np.ndarray:
    """Cuts each edge to the two heights, seen from above, as (triangles, 6, 2). An edge that lies outside is NaN."""
    spans = np.roll(triangles, -1, axis=1) - triangles
    rises = np.where(spans[..., 2] == 0, 1e-12, spans[..., 2])
    shares = np.sort((np.array([low, high]) - triangles[..., 2:]) / rises[..., None], axis=2)
    shares = np.where((shares[..., :1] > 1) | (shares[..., 1:] < 0), np.nan, shares.clip(0, 1))
    return np.asarray(triangles[:, :, None, :2] + shares[..., None] * spans[:, :, None, :2]).reshape(-1, 6, 2)
