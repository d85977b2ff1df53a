"""Finds the patches of strong colour in a view, and measures them by its depth. It needs no model."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from simyard.embodied.navigation.view import Box, DepthView
from simyard.errands.names import Colour

HUES_DEG: dict[Colour, tuple[int, int]] = {
    "red": (348, 10),
    "yellow": (45, 62),
    "green": (115, 150),
    "blue": (208, 232),
    "purple": (262, 290),
}
MIN_SATURATION, MIN_VALUE = 0.62, 0.25
STRIDE_PX = 2
MIN_SAMPLES = 8
DEPTH_STEP_M = 0.15  # between neighbouring samples, which parts a thing from one behind it
# The sizes of what it looks for: the least and the most.
THING_SIDE_M, THING_ABOVE_FLOOR_M = (0.06, 0.3), (0.3, 1.85)
SHIRT_WIDTH_M, SHIRT_HEIGHT_M, SHIRT_ABOVE_FLOOR_M = (0.12, 0.7), (0.32, 0.75), (0.75, 1.52)


@dataclass(frozen=True, eq=False)
class Patch:
    """Neighbouring pixels of one colour. `pixel` is the one nearest their middle, and `point` is what it shows."""

    colour: Colour
    box: Box
    pixel: tuple[int, int]
    point: np.ndarray
    distance_m: float  # on the plan
    width_m: float
    low_m: float
    high_m: float

    @property
    def may_be_a_thing(self) -> bool:
        side_m = max(self.width_m, self.high_m - self.low_m)
        return _is_within(THING_SIDE_M, side_m) and _is_within(THING_ABOVE_FLOOR_M, self.low_m, self.high_m)

    @property
    def may_be_a_shirt(self) -> bool:
        has_its_size = _is_within(SHIRT_WIDTH_M, self.width_m) and _is_within(SHIRT_HEIGHT_M, self.high_m - self.low_m)
        return has_its_size and _is_within(SHIRT_ABOVE_FLOOR_M, self.low_m, self.high_m)


def patches_in(view: DepthView, points: np.ndarray) -> list[Patch]:
    """Finds every patch. `points` are the view's, at `STRIDE_PX`."""
    hsv = np.asarray(Image.fromarray(view.rgb[::STRIDE_PX, ::STRIDE_PX]).convert("HSV"), np.float32) / 255
    depth = np.nan_to_num(view.depth[::STRIDE_PX, ::STRIDE_PX], posinf=0)
    is_edge = np.abs(np.diff(depth, axis=0, append=0)) + np.abs(np.diff(depth, axis=1, append=0)) > DEPTH_STEP_M
    is_strong = (hsv[..., 1] >= MIN_SATURATION) & (hsv[..., 2] >= MIN_VALUE) & (depth > 0) & ~is_edge
    patches = []
    for colour, (first, last) in HUES_DEG.items():
        labels, _ = ndimage.label(is_strong & ((360 * hsv[..., 0] - first) % 360 <= (last - first) % 360))
        for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
            samples = np.argwhere(labels[rows, columns] == number) + (rows.start, columns.start)
            if len(samples) >= MIN_SAMPLES:
                patches.append(_patch(view, colour, samples, points[samples[:, 0], samples[:, 1]]))
    return patches


def _patch(view: DepthView, colour: Colour, samples: np.ndarray, points: np.ndarray) -> Patch:
    (top, left), (bottom, right) = (STRIDE_PX * np.array([samples.min(axis=0), samples.max(axis=0) + 1])).tolist()
    middle = np.linalg.norm(samples - samples.mean(axis=0), axis=1).argmin()
    row, column = (STRIDE_PX * samples[middle]).tolist()
    return Patch(
        colour,
        (left, top, right, bottom),
        (column, row),
        points[middle],
        distance_m=float(np.linalg.norm(points[middle, :2] - view.eye[:2])),
        width_m=float(np.ptp(points[:, :2], axis=0).max()),
        low_m=float(points[:, 2].min()) - view.pose.z,
        high_m=float(points[:, 2].max()) - view.pose.z,
    )


def _is_within(span: tuple[float, float], *values: float) -> bool:
    return all(span[0] <= value <= span[1] for value in values)
