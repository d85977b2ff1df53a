"""Places where the models think that they saw the goal, and how sure all their looks together make them."""

import functools
import math
from dataclasses import dataclass, field

import numpy as np

from simyard.embodied.navigation.view import Box, DepthView

SAMPLES_ACROSS = 16
INSET = 0.15  # of a box, whose rim is mostly background
FLOOR_M = 0.05
# What lies well before the middle of a box's depths hides the thing, and what lies well behind is background.
FRONT_PERCENTILE = 40
MIN_DEPTH_M = 0.25
MAX_DISTANCE_M = 9.0
SAME_THING_M = 0.45
NEAR_M = 2.2  # a look from this near settles a sighting; a large thing may be further off
WHOLE_FROM_M, PART_WEIGHT = 1.4, 0.3  # from nearer, a view often shows only a part of a thing
SURE = 0.6


@dataclass(frozen=True, eq=False)
class Look:
    """One view of a sighting. `points` lie on the thing's surface."""

    points: np.ndarray
    rgb: np.ndarray  # of each point
    upper: np.ndarray  # those in the top of its box, which nothing on the floor hides
    width_m: float
    feet: tuple[float, float, float]
    distance_m: float
    box: Box
    top_edge: np.ndarray  # (2, 2): the ways to the box's upper corners, on the plan
    chance: float = 0.0

    @functools.cached_property
    def middle(self) -> np.ndarray:
        return np.asarray(np.median(self.points, axis=0))

    @property
    def core(self) -> np.ndarray:
        """The half of the points that are nearest the middle, which are the least likely to be a neighbour's."""
        return self.points[np.argsort(np.linalg.norm(self.points - self.middle, axis=1))[: len(self.points) // 2 + 1]]

    @property
    def plane(self) -> tuple[np.ndarray, np.ndarray, float]:
        """For a flat, upright thing such as a door: its middle on the plan, the way along it, and its width."""
        upper = self.upper[:, :2]
        centre = np.median(upper, axis=0)
        along, normal = np.linalg.svd(upper - centre, full_matrices=True)[2] if len(upper) > 1 else np.eye(2)
        rays = self.top_edge @ normal
        reach = (centre - self.feet[:2]) @ normal / np.where(abs(rays) > 1e-6, rays, 1e-6)
        ends = self.feet[:2] + reach[:, None] * self.top_edge
        return ends.mean(axis=0), along, min(float(np.linalg.norm(ends[1] - ends[0])), MAX_DISTANCE_M)


@dataclass(eq=False)
class Sighting:
    """A place where the thing may be. It is checked once it has been looked at from near by, or proves out of reach."""

    looks: list[Look] = field(default_factory=list)
    is_checked: bool = False
    is_ruled_out: bool = False
    fit: float = 1.0  # to the rest of the goal's description

    @property
    def best(self) -> Look:
        return max(self.looks, key=lambda look: look.chance * _weight(look))

    @property
    def belief(self) -> float:
        """Half from the nearest looks, and half from the best two, since a large thing shows badly from near by."""
        chances = [look.chance for look in self.looks]
        nearest = float(np.average(chances, weights=[_weight(look) for look in self.looks]))
        return 0.0 if self.is_ruled_out else self.fit * (nearest + float(np.mean(sorted(chances)[-2:]))) / 2

    @property
    def is_confirmed(self) -> bool:
        return self.is_checked and self.belief >= SURE

    @property
    def check_from_m(self) -> float:
        return max(NEAR_M, 1.5 * self.best.width_m)

    def holds(self, look: Look) -> bool:
        reach = max(SAME_THING_M, 0.6 * max(look.width_m, self.best.width_m))
        x, y, z = look.middle - self.best.middle
        return bool(math.hypot(x, y) <= reach and abs(z) <= 1)


def locate(view: DepthView, box: Box) -> Look | None:
    """Finds where the thing in a box is, by its depth. None where the box shows only floor or sky."""
    left, top, right, bottom = box
    across, down = int(INSET * (right - left)), int(INSET * (bottom - top))
    stride = max(min(right - left, bottom - top) // SAMPLES_ACROSS, 1)
    points = view.points((left + across, top + down, right - across, bottom - down), stride).reshape(-1, 3)
    rgb = view.rgb[top + down : bottom - down : stride, left + across : right - across : stride].reshape(-1, 3)
    stands_out = np.abs(points[:, 2] - view.pose.z) > FLOOR_M  # NaN fails this too
    points, rgb = points[stands_out], rgb[stands_out]
    if not len(points):
        return None
    distances = np.linalg.norm(points[:, :2] - view.eye[:2], axis=1)
    front = float(np.percentile(distances, FRONT_PERCENTILE))
    width_m = (right - left) / view.camera.focal_px * front
    is_its_own = np.abs(distances - front) <= max(MIN_DEPTH_M, width_m / 4)
    points, rgb = points[is_its_own], rgb[is_its_own]
    if not len(points) or front > MAX_DISTANCE_M:
        return None
    band = view.points((left + across, top + down, right - across, top + 2 * down + 1), stride).reshape(-1, 3)
    upper = band[np.isfinite(band[:, 0])]
    sides = (np.array([(left, top), (right, top)]) - np.divide(view.depth.shape[::-1], 2)) / view.camera.focal_px
    top_edge = (sides @ view.axes[:2] + view.axes[2])[:, :2]
    return Look(points, rgb, upper if len(upper) else points, width_m, view.pose.feet, front, box, top_edge)


def _weight(look: Look) -> float:
    is_part = 0 < look.distance_m < WHOLE_FROM_M
    return (PART_WEIGHT if is_part else 1) / max(look.distance_m, NEAR_M) ** 2
