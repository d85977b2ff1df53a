"""The things and rooms that goals name, and what it takes to reach one."""

import functools
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from simyard.embodied.camera import CameraConfig, Frame
from simyard.embodied.language.description import Description
from simyard.embodied.renderer import lens_of
from simyard.scenes.building.lookup import places_named, prims_named, regions_of
from simyard.scenes.building.regions import is_in_any, shell_of, triangles_around
from simyard.scenes.building.things import Thing
from simyard.scenes.geometry.sampling import even_samples
from simyard.scenes.geometry.shading import unit
from simyard.scenes.model import Region, Scene, SceneError
from simyard.spatial.body import Body
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Point, Pose
from simyard.twin.tasks.descriptions import things_described

SAMPLES_PER_M2 = 150
MIN_SAMPLES, MAX_SAMPLES = 256, 20_000
MAX_SAMPLED_TRIANGLES = 3_000_000
VIEW_SAMPLES = 96
# A point that someone read off a wall may lie a little behind its surface.
POINT_DEPTH_M = 0.15
SPOTS_AT_ONCE = 4096
# Reach is tried from this many heights on the body's axis, each to this many of the nearest points.
REACH_HEIGHTS, REACH_POINTS = 5, 4
DESCRIBE_IT = "(a colour or a neighbour goes in a description, as in {thing: chair, colour: red, near: bed})"
_NO_PRIMS = np.zeros(0, int)


@dataclass(frozen=True, eq=False)
class Target:
    """Some prims, some regions or a bare point, known by points spread evenly over its surface."""

    prims: np.ndarray
    points: np.ndarray
    normals: np.ndarray
    area_m2: float
    regions: tuple[Region, ...] = ()

    @property
    def is_room(self) -> bool:
        return any(region.kind == "room" for region in self.regions)

    @property
    def identity(self) -> tuple[object, ...]:
        """All that decides where it is reached and seen from, as a key for what is cached."""
        shapes = [part for region in self.regions for part in (region.outline, region.heights, *region.holes)]
        return self.prims, self.points, self.normals, self.area_m2, *shapes

    @property
    def box(self) -> list[list[float]]:
        margin = POINT_DEPTH_M if self._is_point else 0.02
        return list(np.round([self.points.min(axis=0) - margin, self.points.max(axis=0) + margin], 3).tolist())

    def is_reached_from(self, body: Body, spots: np.ndarray, within_m: float) -> np.ndarray:
        """Tests from which spots it is reached.

        A room is stood in. Of a thing, some part is that close to the body's axis, and never behind a wall.
        """
        if self.is_room:
            return is_in_any(self.regions, spots)
        eye_height = body.size.eye_height
        reached = np.zeros(len(spots), bool)
        ranks = list(range(1, min(REACH_POINTS, len(self.points)) + 1))
        for batch in self._batches_beside(spots, eye_height, within_m):
            for height in np.linspace(0, eye_height, REACH_HEIGHTS):
                trying = batch[~reached[batch]]
                offsets = self.points[self._tree.query(spots[trying] + (0, 0, height), ranks)[1]] - spots[trying, None]
                close = np.linalg.norm(offsets - np.clip(offsets, 0, (0, 0, eye_height)), axis=2) <= within_m
                askers = trying[np.nonzero(close)[0]]
                eyes, sight = spots[askers] + (0, 0, eye_height), offsets[close] - (0, 0, eye_height)
                reached[askers[self._is_met_along(body, eyes, sight)]] = True
        return reached

    def pixels_in(self, frame: Frame, scene: Scene, camera: CameraConfig, eye: Pose) -> np.ndarray:
        """Marks which pixels show it, of a picture that was drawn from `eye`."""
        is_a_prim = np.isin(frame.prim_ids, self.prims)
        if not self.regions:
            return is_a_prim
        shows = (frame.prim_ids >= 0) & (frame.prim_ids < len(scene.prim_paths))  # not a figure
        rows, columns = np.nonzero(shows)
        lens = lens_of(camera, eye)
        rays = np.c_[columns + 0.5, rows + 0.5, np.ones(len(rows))] @ lens.rays.T
        shows[rows, columns] = is_in_any(self._shells, lens.eye + rays * frame.depth[rows, columns, None])
        return np.asarray(shows | is_a_prim)

    def view_share_from(self, body: Body, spots: np.ndarray, camera: CameraConfig, at_least: float) -> np.ndarray:
        """Estimates the share of a picture that it would fill, looked straight at."""
        share_at_one_metre = self.area_m2 * camera.focal_px**2 / (camera.width * camera.height)
        reach_m = min(np.sqrt(share_at_one_metre / at_least), camera.far) + body.hull.height
        shares = np.zeros(len(spots))
        for batch in _batches(self._near(spots, reach_m)):
            eyes = spots[batch, None] + (0, 0, body.size.eye_height)
            visible = body.space.is_in_sight(eyes, self.points[self._view_samples])
            shares[batch] = share_at_one_metre * (visible * self._apparent_sizes(eyes)).mean(axis=1)
        return shares

    def direction_from(self, body: Body, feet: Point, camera: CameraConfig) -> np.ndarray:
        """Finds where to look to have most of it in the picture.

        It may be several things, with nothing between them.
        """
        eye = np.add(feet, (0, 0, body.size.eye_height))
        points = self.points[self._view_samples]
        sizes = self._apparent_sizes(eye)
        visible = body.space.is_in_sight(eye, points)
        sizes = sizes * visible if visible.any() else sizes
        ways = unit(points - eye)
        in_one_view = ways @ ways.T > np.cos(np.radians(camera.fov / 2))
        return np.asarray((in_one_view[(in_one_view @ sizes).argmax()] * sizes) @ ways)

    @property
    def _is_point(self) -> bool:
        return not (len(self.prims) or self.regions)

    @functools.cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points)

    @functools.cached_property
    def _shells(self) -> list[Region]:
        return [shell_of(region) for region in self.regions]

    @property
    def _view_samples(self) -> np.ndarray:
        return np.linspace(0, len(self.points) - 1, VIEW_SAMPLES).astype(int)

    def _apparent_sizes(self, eyes: np.ndarray) -> np.ndarray:
        """Returns the solid angle of a square metre at each sample."""
        sight = self.points[self._view_samples] - eyes
        slant = np.abs((unit(sight) * self.normals[self._view_samples]).sum(axis=-1))
        return np.asarray(slant / np.maximum((sight**2).sum(axis=-1), 0.01))

    def _is_met_along(self, body: Body, eyes: np.ndarray, sight: np.ndarray) -> np.ndarray:
        """Tests whether each line of sight gets to its end, or else meets another part of the target first."""
        hits = body.space.cast(eyes, sight, 1.0)
        shares = np.minimum(hits.distances, 1)
        on_target = np.isin(body.space.scene.instance_prims[hits.instances], self.prims)
        on_target |= is_in_any(self._shells, eyes + sight * shares[:, None])
        slack_m = POINT_DEPTH_M if self._is_point else 1e-3
        return np.asarray(on_target | ((1 - shares) * np.linalg.norm(sight, axis=1) <= slack_m))

    def _near(self, spots: np.ndarray, reach_m: float) -> np.ndarray:
        outside = spots - np.clip(spots, self._tree.mins, self._tree.maxes)
        return np.flatnonzero(np.linalg.norm(outside, axis=1) <= reach_m)

    def _batches_beside(self, spots: np.ndarray, eye_height: float, within_m: float) -> list[np.ndarray]:
        """Leaves out most spots cheaply, when the target is many things all over a building."""
        near = self._near(spots, within_m + eye_height)
        if not len(near):
            return []
        reach_m = within_m + eye_height / 2 + 1e-6
        middles = spots[near] + (0, 0, eye_height / 2)
        return _batches(near[np.isfinite(self._tree.query(middles, distance_upper_bound=reach_m)[0])])


def target_of(space: CollisionWorld, reference: str | Description | Point) -> Target:
    """Makes the target of one of a goal's stops. Raises SceneError if the scene has nothing that fits."""
    if isinstance(reference, Description):
        return _of_things(space.scene, things_described(space, reference))
    return find_target(space.scene, reference)


def find_target(scene: Scene, reference: str | Point) -> Target:
    """Makes a target from the name of a room or a thing, a prim's name or path, or a point.

    Raises SceneError for a name that the scene lacks.
    """
    if not isinstance(reference, str):
        return Target(_NO_PRIMS, np.array([reference], float), np.zeros((1, 3)), 0.0)
    rooms, things = places_named(scene, reference)
    if rooms:
        return _inside(scene, tuple(regions_of(rooms)))
    if not any(thing.has_shape for thing in things):
        try:
            return _of_prims(scene, np.array(prims_named(scene, reference)))
        except SceneError as error:
            if len(reference.split()) == 1:
                raise
            raise SceneError(f"{error} {DESCRIBE_IT}") from None
    return _of_things(scene, things)


def _of_things(scene: Scene, things: list[Thing]) -> Target:
    labels = tuple(thing.region for thing in things if thing.region and not len(thing.instances))
    parts = [thing.instances for thing in things if len(thing.instances)]
    if not parts:
        return _inside(scene, labels)
    instances = np.unique(np.concatenate(parts))
    drawn = _of_instances(scene, instances.tolist())
    if not labels:
        return drawn
    both = drawn, _inside(scene, labels)
    points, normals = np.concatenate([own.points for own in both]), np.concatenate([own.normals for own in both])
    return Target(drawn.prims, points, normals, sum(own.area_m2 for own in both), labels)


def _of_prims(scene: Scene, prims: np.ndarray) -> Target:
    return _of_instances(scene, np.flatnonzero(np.isin(scene.instance_prims, prims)).tolist())


def _of_instances(scene: Scene, instances: list[int]) -> Target:
    total = sum(len(scene.meshes[mesh].triangles) for mesh in scene.instance_meshes[instances])
    thinning = total // MAX_SAMPLED_TRIANGLES + 1
    triangles = np.concatenate([scene.world_triangles(instance)[::thinning] for instance in instances])
    return Target(np.unique(scene.instance_prims[instances]), *_sampled(triangles, thinning))


def _inside(scene: Scene, regions: tuple[Region, ...]) -> Target:
    shells = [shell_of(region) for region in regions]
    triangles = np.concatenate([triangles_around(scene, shell) for shell in shells])
    if len(triangles):
        points, normals, area_m2 = _sampled(triangles)
        inside = is_in_any(shells, points)
        if inside.any():
            return Target(_NO_PRIMS, points[inside], normals[inside], area_m2 * float(inside.mean()), regions)
    if regions[0].kind == "thing":
        raise SceneError(f"task.goal: the region {regions[0].name} holds none of the scene's surfaces")
    corners = np.array([(x, y, z) for room in regions for x, y in room.outline for z in room.heights])
    return Target(_NO_PRIMS, corners, np.zeros_like(corners), 0.0, regions)


def _sampled(triangles: np.ndarray, thinning: int = 1) -> tuple[np.ndarray, np.ndarray, float]:
    """Samples points and normals, and measures the whole area, of which the triangles are one in `thinning`."""
    a, b, c = triangles.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    areas = np.cumsum(np.linalg.norm(normals, axis=1)) / 2
    area_m2 = float(areas[-1]) * thinning
    count = int(np.clip(area_m2 * SAMPLES_PER_M2, MIN_SAMPLES, MAX_SAMPLES))
    triangle, depth, across = even_samples(areas, count)
    points = (1 - depth) * a[triangle] + depth * ((1 - across) * b[triangle] + across * c[triangle])
    return points, unit(normals[triangle]), area_m2


def _batches(indices: np.ndarray) -> list[np.ndarray]:
    return [indices[start : start + SPOTS_AT_ONCE] for start in range(0, len(indices), SPOTS_AT_ONCE)]
