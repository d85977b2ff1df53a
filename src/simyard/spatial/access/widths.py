"""Measures clear widths: of a door, of the way through it, of the way between two places, and of a stair."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import shapely
from scipy import ndimage

from simyard.scenes.building.model import Building
from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import Thing
from simyard.scenes.model import FLOOR_SLACK_M, Doorway, Scene, SceneError
from simyard.spatial.access.floor_grid import OBSTACLE_HEIGHTS_M, FloorGrid, LevelFrame, widest_between

APPROACH_M = 1.5  # how far the way through a door runs on each side of it
DETOUR_M = 15.0  # how far a way between two places may stray from the box round them
REVEAL_M = 0.25  # how far before and behind a door its wall may narrow it
JAMB_SLACK_M = 0.15  # an opening may be this much wider than its door, on each side
HEAD_M = 0.25
GRID_ERROR_M = 0.03
CRACK_M = 0.1  # a narrower gap between two walls is the modeller's, and joins nothing
MIN_TREAD_M2 = 0.08


class ClearWidths:
    """Measures in one building. `scene` is the building's, with its doors open."""

    def __init__(self, building: Building, scene: Scene) -> None:
        self._building = building
        self._scene = scene
        self._is_fabric = self._marked(thing for thing in building.things if thing.is_fabric)
        self._is_known = self._marked(thing for thing in building.things if thing.category)
        self._is_floor = self._marked(building.of_category("floor"))
        self._is_stair = self._marked([*building.of_category("stair"), *building.of_category("ramp")])
        self._is_door = self._marked(building.doors)

    def doorway(self, door: Thing) -> Doorway:
        """Finds where a door stands. Raises SceneError for a thing that is not tall and thin."""
        if doorway := self._building.doorway_of(door):
            return doorway
        raise SceneError(f"{door.reference} is not tall and thin, as a door is")

    def of_door(self, door: Thing) -> float:
        """Measures the gap between a door's jambs, frame and all, with its leaf taken away."""
        start, end = self._gap_of(door)
        return round(end - start, 3)

    def passage(self, door: Thing) -> Doorway:
        """Finds the part of a doorway that is walked through, which a sidelight puts off its middle."""
        doorway = self.doorway(door)
        start, end = self._gap_of(door)
        if abs(start + end) / 2 < JAMB_SLACK_M:
            return doorway
        return replace(
            doorway, middle=doorway.middle + np.append(doorway.along, 0) * (start + end) / 2, width=end - start
        )

    def _gap_of(self, door: Thing) -> tuple[float, float]:
        """Finds the two sides of a door's widest gap, along it from its middle."""
        from trimesh.intersections import slice_faces_plane

        doorway = self.doorway(door)
        half, deep = doorway.width / 2, doorway.depth / 2 + REVEAL_M
        top = min(OBSTACLE_HEIGHTS_M[1], doorway.height - HEAD_M)
        box = np.array([(-half - JAMB_SLACK_M, -deep, FLOOR_SLACK_M), (half + JAMB_SLACK_M, deep, top)])
        is_fixed = (self._is_fabric | ~self._is_known) & ~self._is_stair & ~self._is_door
        is_fixed[door.instances] = True
        points = LevelFrame(doorway.middle, doorway.along).triangles_near(self._scene, box, is_fixed).reshape(-1, 3)
        faces = np.arange(len(points)).reshape(-1, 3)
        for corner, sign in zip(box, (1, -1), strict=True):
            for inwards in sign * np.eye(3):
                points, faces, _ = slice_faces_plane(points, faces, inwards, corner)
        across = points[faces, 0].reshape(-1, 3)
        order = across.min(axis=1).argsort()
        # Where nothing bounds the gap on one side, the door's own edge does.
        starts = np.append(-half, np.maximum.accumulate(across.max(axis=1)[order]))
        ends = np.append(across.min(axis=1)[order], half)
        widest = (ends - starts).argmax()
        start, end = float(starts[widest]), float(ends[widest])
        is_shut_in_a_scan = not len(door.instances) and end - start < half
        return (-half, half) if is_shut_in_a_scan else (start, max(start, end))

    def through_door(self, door: Thing) -> float:
        """Measures the way through a door: its own width, or less where a thing, a column or a screen is by it."""
        doorway, own = self.doorway(door), self.of_door(door)
        reach = APPROACH_M + doorway.width
        frame = LevelFrame(doorway.middle, doorway.along)
        box = np.array([(-reach, -reach), (reach, reach)])
        grid = FloorGrid(self._scene, frame, box)
        is_wall = self._is_fabric & ~self._is_floor & ~self._is_stair
        # A door's threshold is stepped over.
        walls = grid.covered(is_wall & ~self._is_door) | grid.covered(
            self._is_door, (FLOOR_SLACK_M, OBSTACLE_HEIGHTS_M[1])
        )
        things = grid.covered(~self._is_fabric) & ~self._label_of(door, frame, grid)
        # A second door beside this one is not a way through this one.
        beside = (np.abs(grid.y) <= grid.cell) & (np.abs(grid.x) > doorway.width / 2)
        bare = np.where(beside, 0, grid.clearance(walls))
        furnished = np.where(beside, 0, grid.clearance(walls | things)) if things.any() else bare
        radius = max(own / 2 - GRID_ERROR_M, grid.cell)
        sill = np.abs(grid.y) <= grid.cell
        # In a small room the way ends where the walls end it, but not where the room opens out again behind them.
        is_wide = bare >= radius
        is_its_own = _joined_to(sill, is_wide)
        if (is_wide & ~is_its_own).any():
            is_its_own |= is_wide & self._floor_of(door, frame, grid, bare > CRACK_M / 2)
        distances = np.hypot(grid.x, grid.y)
        ends = []
        for side in (grid.y > grid.cell, grid.y < -grid.cell):
            farthest = (distances + bare)[side & is_its_own].max(initial=0)
            ends.append(side & (distances + furnished >= min(APPROACH_M, farthest - GRID_ERROR_M)))
        if (_joined_to(ends[0], furnished >= (own - GRID_ERROR_M) / 2) & ends[1]).any():
            return own
        width = widest_between(furnished, *ends)
        return own if width >= own - GRID_ERROR_M else width

    def _floor_of(self, door: Thing, frame: LevelFrame, grid: FloorGrid, is_free: np.ndarray) -> np.ndarray:
        """Marks the cells of a door's rooms. Where it has none, those that it leads to with no other door between."""
        if rooms := [room.shape for room in self._building.rooms_of(door) if room.regions]:
            return np.asarray(shapely.contains_xy(self._in_frame(shapely.union_all(rooms), frame), grid.x, grid.y))
        is_free = is_free.copy()
        for other in self._building.doors:
            doorway = self._building.doorway_of(other) if other is not door else None
            if doorway and (np.abs(frame.local(doorway.middle)) < (grid.x.max(), grid.y.max(), APPROACH_M)).all():
                sill = self._in_frame(self._sill_of(other).buffer(CRACK_M), frame)
                is_free &= ~shapely.contains_xy(sill, grid.x, grid.y)
        return _joined_to(np.abs(grid.y) <= grid.cell, is_free)

    def between(self, first: Room | Thing, second: Room | Thing) -> float:
        """Measures the widest way between two rooms or doors of one level floor."""
        ends = (first, second)
        shapes = [end.shape if isinstance(end, Room) else self._sill_of(end) for end in ends]
        heights = [end.heights[0] if isinstance(end, Room) else self.doorway(end).middle[2] for end in ends]
        if abs(heights[0] - heights[1]) > OBSTACLE_HEIGHTS_M[0]:
            raise SceneError("the two ends of a clear way must be on one level floor")
        side = np.diff(shapely.get_coordinates(shapely.oriented_envelope(shapes[0]))[:2], axis=0)[0]
        frame = LevelFrame(np.append(shapes[0].centroid.coords[0], min(heights)), side / np.linalg.norm(side))
        shapes = [self._in_frame(shape, frame) for shape in shapes]
        site = np.reshape(self._in_frame(shapely.box(*self._scene.bounds[:, :2].ravel()), frame).bounds, (2, 2))
        box = shapely.total_bounds(shapes).reshape(2, 2) + [[-DETOUR_M], [DETOUR_M]]
        grid = FloorGrid(self._scene, frame, np.clip(box, site[0] - APPROACH_M, site[1] + APPROACH_M))
        blocked = grid.covered(~self._is_floor)
        has_floor = grid.covered(np.ones_like(self._is_floor), (-OBSTACLE_HEIGHTS_M[0], OBSTACLE_HEIGHTS_M[0]))
        masks = []
        for end, shape in zip(ends, shapes, strict=True):
            if isinstance(end, Thing):
                distances = np.hypot(grid.x - shape.centroid.x, grid.y - shape.centroid.y)
                has_floor |= distances < shape.length  # the ground outside an exit is seldom modelled
                blocked &= ~self._label_of(end, frame, grid)
                masks.append(shapely.contains_xy(shape.buffer(grid.cell), grid.x, grid.y))
            else:
                masks.append(shapely.contains_xy(shape, grid.x, grid.y))
        return widest_between(grid.clearance(blocked | ~has_floor), *masks)

    def of_stair(self, stair: Thing) -> float:
        """Measures a stair's usual tread, from side to side."""
        corners = self._scene.triangles_of(stair.instances) - stair.box[0]
        level = corners[np.ptp(corners[..., 2], axis=1) < 1e-3]
        heights = level[:, 0, 2].round(2)
        widths = []
        for height in np.unique(heights):
            faces = shapely.polygons(level[heights == height, :, :2])
            treads = shapely.get_parts(shapely.union_all(faces[shapely.area(faces) > 1e-8], grid_size=1e-4))
            for tread in treads[shapely.area(treads) >= MIN_TREAD_M2]:
                sides = np.diff(shapely.get_coordinates(shapely.oriented_envelope(tread)), axis=0)
                widths.append(np.linalg.norm(sides, axis=1).max())
        if not widths:
            raise SceneError(f"{stair.reference} has no level treads, as a stair has")
        return round(float(np.median(widths)), 3)

    def _marked(self, things: Iterable[Thing]) -> np.ndarray:
        marks = np.zeros(len(self._scene.transforms), bool)
        for thing in things:
            marks[thing.instances] = True
        return marks

    def _sill_of(self, door: Thing) -> shapely.Geometry:
        doorway = self.doorway(door)
        return shapely.LineString(doorway.middle[:2] + np.outer((-0.5, 0.5), doorway.along * doorway.width))

    def _label_of(self, door: Thing, frame: LevelFrame, grid: FloorGrid) -> np.ndarray:
        """Marks the cells of a door that is only a label on a scan, whose leaf cannot be taken away."""
        if door.region is None or len(door.instances):
            return np.zeros(grid.x.shape, bool)
        return np.asarray(shapely.contains_xy(self._in_frame(door.region.polygon, frame), grid.x, grid.y))

    @staticmethod
    def _in_frame(shape: shapely.Geometry, frame: LevelFrame) -> shapely.Geometry:
        return shapely.transform(shape, lambda corners: (corners - frame.origin[:2]) @ frame.axes[:2, :2].T)


def _joined_to(start: np.ndarray, is_free: np.ndarray) -> np.ndarray:
    """Marks the free cells that others join to some of the `start` cells."""
    parts, count = ndimage.label(is_free)
    is_joined = np.zeros(count + 1, bool)
    is_joined[parts[start & is_free]] = True
    return np.asarray(is_joined[parts])
