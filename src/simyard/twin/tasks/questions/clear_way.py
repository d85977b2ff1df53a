"""How wide a way is: the diameter of the widest upright cylinder that gets along it, on one level floor."""

from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from simyard.scenes.model import Region, Scene, SceneError
from simyard.twin.tasks.questions.places import NamedThing

# Above a threshold or a rug, and below an empty pallet; up to a tall person's head.
OBSTACLE_HEIGHTS_M = (0.06, 1.8)
APPROACH_M = 1.5  # how far the way through a door runs on each side of it
DETOUR_M = 15.0  # how far a way between two places may stray from the box round them
CELL_M, MAX_CELLS = 0.01, 8_000_000  # cells grow on a floor that would need more
DOOR_HEAD_M = 0.03  # the top of the frame, which an open leaf does not reach
DOOR_MAX_DEPTH, DOOR_MIN_HEIGHT_M = 0.6, 1.5  # the depth is a share of its width


@dataclass(frozen=True, eq=False)
class Door:
    """An opening, whose own frame and leaf are no obstacle."""

    middle: np.ndarray  # (2,)
    along: np.ndarray  # (2,) a unit vector from jamb to jamb
    width: float
    floor: float
    thing: NamedThing

    @classmethod
    def of(cls, scene: Scene, thing: NamedThing) -> "Door":
        """Measures a door. Raises SceneError for a thing that is not tall and thin."""
        bottom, top = thing.box[:, 2]
        if thing.region:
            footprints = [thing.region.outline]
        else:
            points = np.concatenate([scene.world_triangles(instance).reshape(-1, 3) for instance in thing.instances])
            footprints = [points[points[:, 2] > top - DOOR_HEAD_M, :2], points[:, :2]]
        for footprint in footprints if top - bottom >= DOOR_MIN_HEIGHT_M else ():
            origin = footprint[0]  # shapely's rectangle loses millimetres far from the origin
            outline = shapely.MultiPoint(footprint - origin).convex_hull.buffer(1e-4, join_style="mitre")
            corners = shapely.get_coordinates(shapely.oriented_envelope(outline))[:4]
            short, long = sorted(np.diff(corners[:3], axis=0), key=np.linalg.norm)
            width = float(np.linalg.norm(long))
            if np.linalg.norm(short) <= DOOR_MAX_DEPTH * width:
                return cls(origin + corners.mean(axis=0), long / width, width, float(bottom), thing)
        raise SceneError(f"task.question: {thing.reference} is not tall and thin, as a door is")


def width_through(scene: Scene, door: Door) -> float:
    reach = APPROACH_M + door.width
    floor = _Floor(scene, np.array([door.middle - reach, door.middle + reach]), door.floor, [door])
    offsets = floor.centres - door.middle
    sideways = offsets @ door.along
    forwards = offsets @ (door.along[::-1] * (1, -1))
    clearance = floor.clearance(floor.obstacles)
    # A second door beside this one is not a way through this one.
    clearance[(np.abs(forwards) <= floor.cell) & (np.abs(sideways) > door.width / 2)] = 0
    is_far = np.hypot(sideways, forwards) + clearance >= APPROACH_M
    return _widest(clearance, is_far & (forwards > floor.cell), is_far & (forwards < -floor.cell))


def width_between(scene: Scene, ends: tuple[Door | Region, Door | Region]) -> float:
    heights = [end.floor if isinstance(end, Door) else end.heights[0] for end in ends]
    if abs(heights[0] - heights[1]) > OBSTACLE_HEIGHTS_M[0]:
        raise SceneError("task.question: the two ends of a clear way must be on one level floor")
    corners = np.concatenate([[end.middle] if isinstance(end, Door) else end.outline for end in ends])
    box = np.array([corners.min(axis=0) - DETOUR_M, corners.max(axis=0) + DETOUR_M])
    box = np.clip(box, scene.bounds[0, :2] - APPROACH_M, scene.bounds[1, :2] + APPROACH_M)
    floor = _Floor(scene, box, min(heights), [end for end in ends if isinstance(end, Door)])
    has_floor = floor.covered(-OBSTACLE_HEIGHTS_M[0], OBSTACLE_HEIGHTS_M[0])
    masks = []
    for end in ends:
        if isinstance(end, Door):
            distances = np.linalg.norm(floor.centres - end.middle, axis=2)
            has_floor |= distances < end.width  # the ground outside an exit is seldom modelled
            masks.append(distances < 2 * floor.cell)
        else:
            masks.append(shapely.contains_xy(shapely.Polygon(end.outline), *np.moveaxis(floor.centres, 2, 0)))
    return _widest(floor.clearance(floor.obstacles | ~has_floor), *masks)


class _Floor:
    """Part of one level, as a grid of square cells."""

    def __init__(self, scene: Scene, box: np.ndarray, height: float, doors: list[Door]) -> None:
        self._scene = scene
        self._box = box
        self._height = height
        self._doors = doors
        size = box[1] - box[0]
        self.cell = max(CELL_M, float(np.sqrt(size.prod() / MAX_CELLS)))
        x, y = (np.arange(low + self.cell / 2, high, self.cell) for low, high in box.T)
        self.centres = np.stack(np.meshgrid(x, y), axis=2)
        self.obstacles = self.covered(*OBSTACLE_HEIGHTS_M)

    def covered(self, low: float, high: float) -> np.ndarray:
        """Marks the cells that have a surface between these heights above the floor."""
        scene = self._scene
        low, high = np.add((low, high), self._height)
        boxes = scene.instance_boxes
        picture = Image.new("1", self.centres.shape[1::-1])
        least, most = np.c_[self._box, (low, high)]
        is_near = ((boxes[:, 1] >= least) & (boxes[:, 0] <= most)).all(axis=1)
        for door in self._doors:
            is_near[door.thing.instances] = False
        pen = ImageDraw.Draw(picture)
        for instance in np.flatnonzero(is_near).tolist():
            triangles = scene.world_triangles(instance)
            is_inside = (triangles.max(axis=1) >= least) & (triangles.min(axis=1) <= most)
            for outline in (_between(triangles[is_inside.all(axis=1)], low, high) - self._box[0]) // self.cell:
                pen.polygon(outline[~np.isnan(outline[:, 0])].ravel().tolist(), fill=1, outline=1)
        covered = np.array(picture)
        for region in (door.thing.region for door in self._doors if door.thing.region):
            covered &= ~shapely.contains_xy(shapely.Polygon(region.outline), *np.moveaxis(self.centres, 2, 0))
        return covered

    def clearance(self, blocked: np.ndarray) -> np.ndarray:
        """Measures from each cell to the nearest blocked one, or to the edge of the grid."""
        return np.asarray(ndimage.distance_transform_edt(np.pad(~blocked, 1), self.cell))[1:-1, 1:-1]


def _between(triangles: np.ndarray, low: float, high: float) -> np.ndarray:
    """Cuts each edge to the two heights, seen from above, as (triangles, 6, 2). An edge that lies outside is NaN."""
    spans = np.roll(triangles, -1, axis=1) - triangles
    rises = np.where(spans[..., 2] == 0, 1e-12, spans[..., 2])
    shares = np.sort((np.array([low, high]) - triangles[..., 2:]) / rises[..., None], axis=2)
    shares = np.where((shares[..., :1] > 1) | (shares[..., 1:] < 0), np.nan, shares.clip(0, 1))
    return np.asarray(triangles[:, :, None, :2] + shares[..., None] * spans[:, :, None, :2]).reshape(-1, 6, 2)


def _widest(clearance: np.ndarray, start: np.ndarray, end: np.ndarray) -> float:
    """Bisects for the largest clearance at which the two sets of cells are still joined."""
    fits = 0.0
    too_wide = float(clearance.max()) + CELL_M
    while too_wide - fits > CELL_M / 10:
        radius = (fits + too_wide) / 2
        parts, _ = ndimage.label(clearance >= radius)
        fits, too_wide = (radius, too_wide) if np.intersect1d(parts[start], parts[end]).any() else (fits, radius)
    return round(2 * fits, 2)
