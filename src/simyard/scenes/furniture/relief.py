"""A model's heights as seen from above, which tell whether it can be climbed or can carry something."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from simyard.scenes.furniture.kinds import STEP_M
from simyard.scenes.furniture.surface import Surface

CELL_M, MARGIN_M = 0.02, 0.4
# The default body. It stands on the highest thing under its foot, and strides from one spot of a lattice to the next.
FOOT_M, BODY_M, STRIDE_M = 0.17, 0.25, 0.12
LEVEL_M, FLAT_SHARE = 0.02, 0.7


class Relief:
    """The highest point of a model over each cell of a grid, which has some bare floor all round."""

    def __init__(self, surface: Surface) -> None:
        cells = (surface.corners[:, :, :2] - surface.corners[:, :, :2].min(axis=(0, 1)) + MARGIN_M) / CELL_M
        columns, rows = (cells.max(axis=(0, 1)) + MARGIN_M / CELL_M).astype(int)
        image = Image.new("F", (int(columns), int(rows)))
        draw = ImageDraw.Draw(image)
        tops = surface.corners[:, :, 2].max(axis=1)
        for index in np.argsort(tops, kind="stable"):
            draw.polygon(cells[index].ravel().tolist(), fill=float(tops[index]))
        self._heights = np.asarray(image)

    @property
    def has_flat_top(self) -> bool:
        """True if its highest part is level, and covers its middle and most of its footprint."""
        margin = round(MARGIN_M / CELL_M)
        is_top = self._heights[margin:-margin, margin:-margin] > self._heights.max() - LEVEL_M
        return bool(is_top.size and is_top.mean() > FLAT_SHARE and is_top[len(is_top) // 2, is_top.shape[1] // 2])

    @property
    def is_climbable(self) -> bool:
        """True if a body can step onto a ledge of it, and from there go higher than one step."""
        standing = self._highest_within(self._heights, FOOT_M)
        in_the_way = self._highest_within(self._heights, BODY_M)
        patches = ndimage.label(in_the_way <= STEP_M)[0]
        ledges = np.where(patches == patches[0, 0], standing, 0)
        in_reach = self._highest_within(ledges, STRIDE_M) + STEP_M
        return bool(((standing > STEP_M) & (in_the_way <= in_reach)).any())

    @staticmethod
    def _highest_within(heights: np.ndarray, radius: float) -> np.ndarray:
        offsets = CELL_M * np.arange(-round(radius / CELL_M), round(radius / CELL_M) + 1)
        return np.asarray(ndimage.maximum_filter(heights, footprint=np.hypot(offsets, offsets[:, None]) <= radius))
