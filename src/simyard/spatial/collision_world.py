"""A scene with the trees that make rays, pictures and collisions quick."""

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from simyard.disk_cache import Arrays, cached, digest_of
from simyard.render.arrays import Geometry, Hits, new_stacks
from simyard.render.tree import build_tree
from simyard.scenes.building.model import building_of
from simyard.scenes.model import SEE_THROUGH, Mesh, Scene, SceneError
from simyard.spatial.kernels.rays import cast_many

_ENDLESS_M = 1e30
MAX_PANES = 8
# Shares of a line of sight.
SHORT_OF_THE_END = 0.999
PAST_A_PANE = 1e-5
CACHED_TREE_ITEMS = 300_000  # a smaller tree takes under half a second to build
REMEMBERED = 4  # a start, the graph that episodes are made on, and those of two agents

_Result = TypeVar("_Result")


class CollisionWorld:
    """A scene with the trees that rays, collisions and the renderer share.

    `figures` become instances after the scene's own. They are drawn, but rays and bodies do not meet them.
    """

    def __init__(self, scene: Scene, figures: Sequence[Mesh] = ()) -> None:
        if not len(scene.transforms):
            raise SceneError("; ".join(reversed(scene.warnings)))
        self.scene = scene
        self._remembered: dict[Hashable, object] = {}
        self.meshes = [*scene.meshes, *figures]
        top_boxes, top_links, order = _tree(scene.instance_boxes)
        boxes = [top_boxes]
        links = [top_links]
        corners = []
        roots = []
        self.triangle_orders: list[np.ndarray] = []
        nodes = len(top_links)
        triangles = 0
        for mesh in self.meshes:
            own = mesh.points[mesh.triangles]
            mesh_boxes, mesh_links, triangle_order = _tree(np.stack([own.min(axis=1), own.max(axis=1)], axis=1))
            mesh_links[mesh_links[:, 0] > 0, 0] += nodes
            mesh_links[:, 1] += triangles
            boxes.append(mesh_boxes)
            links.append(mesh_links)
            corners.append(own[triangle_order])
            roots.append(nodes)
            self.triangle_orders.append(triangle_order)
            nodes, triangles = nodes + len(mesh_links), triangles + len(own)
        to_world = np.concatenate([_invertible(scene.transforms), np.tile(np.eye(3, 4), (len(figures), 1, 1))])
        mesh_of_instance = np.append(scene.instance_meshes, np.arange(len(scene.meshes), len(self.meshes)))
        self._is_glass = np.array([(mesh.textures == SEE_THROUGH).all() for mesh in self.meshes])[mesh_of_instance]
        self.geometry = Geometry(
            boxes=np.concatenate(boxes),
            links=np.concatenate(links),
            order=order,
            corners=np.concatenate(corners),
            roots=np.array(roots, np.int64)[mesh_of_instance],
            to_world=to_world,
            to_local=inverted(to_world),
            is_furniture=np.append(building_of(scene).furniture, np.zeros(len(figures), bool)),
        )

    @functools.cached_property
    def digest(self) -> str:
        """A hash of all that rays and bodies meet, whichever file it came from."""
        scene = self.scene
        shapes = (array for mesh in scene.meshes for array in (mesh.points, mesh.triangles))
        placed = scene.transforms, scene.instance_meshes, scene.instance_prims, self._is_glass[: len(scene.transforms)]
        return digest_of([*shapes, *placed, self.geometry.is_furniture[: len(scene.transforms)]])

    def remembered(self, key: Hashable, work_out: Callable[[], _Result]) -> _Result:
        """Keeps the few latest things that were slow to work out from this geometry."""
        result = self._remembered[key] if key in self._remembered else work_out()
        others = [item for item in self._remembered.items() if item[0] != key]
        self._remembered = dict([*others, (key, result)][-REMEMBERED:])
        return cast(_Result, result)

    def cast(self, origins: ArrayLike, directions: ArrayLike, end: float = _ENDLESS_M) -> Hits:
        """Finds the first hit of each ray. Origins and directions broadcast against each other."""
        starts, ways = np.broadcast_arrays(np.asarray(origins, float), np.asarray(directions, float))
        shape = starts.shape[:-1]
        count = starts.size // 3
        distances = np.empty(count)
        instances = np.empty(count, np.int64)
        normals = np.zeros((count, 3))
        starts, ways = (np.array(array, order="C").reshape(-1, 3) for array in (starts, ways))
        cast_many(self.geometry, new_stacks(), starts, ways, float(end), Hits(distances, instances, normals))
        distances[instances < 0] = np.inf
        return Hits(distances.reshape(shape), instances.reshape(shape), normals.reshape(*shape, 3))

    def is_covered(self, points: np.ndarray) -> np.ndarray:
        """Tests whether each of (n, 3) points has a ceiling or a roof over it. A hanging lamp is neither."""
        points = np.array(points, float)
        is_covered, is_open = np.zeros(len(points), bool), np.ones(len(points), bool)
        for _ in range(1 + MAX_PANES):
            distances, instances, _ = self.cast(points[is_open], (0, 0, 1))
            passes = (instances >= 0) & self.geometry.is_furniture[instances]
            is_covered[is_open] = (instances >= 0) & ~passes
            is_open[is_open] = passes
            points[is_open, 2] += distances[passes] + PAST_A_PANE
        return is_covered

    def is_in_sight(self, eyes: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Tests whether nothing stands between each eye and each point. They broadcast against each other."""
        eyes, points = (np.array(array) for array in np.broadcast_arrays(eyes, points))
        is_clear, is_open = np.zeros(eyes.shape[:-1], bool), np.ones(eyes.shape[:-1], bool)
        for _ in range(1 + MAX_PANES):
            sight = points[is_open] - eyes[is_open]
            hits = self.cast(eyes[is_open], sight, SHORT_OF_THE_END)
            is_clear[is_open] = hits.instances < 0
            eyes[is_open] += sight * (np.minimum(hits.distances, 1) + PAST_A_PANE)[:, None]
            is_open[is_open] = (hits.instances >= 0) & self._is_glass[hits.instances]
            if not is_open.any():
                break
        return is_clear


def inverted(transforms: np.ndarray) -> np.ndarray:
    linear = np.linalg.inv(transforms[:, :, :3])
    return np.concatenate([linear, -linear @ transforms[:, :, 3:]], axis=2)


def _tree(item_boxes: np.ndarray) -> Arrays:
    if len(item_boxes) < CACHED_TREE_ITEMS:
        return build_tree(item_boxes)
    return cached(("tree", item_boxes), lambda: build_tree(item_boxes))


def _invertible(transforms: np.ndarray) -> np.ndarray:
    """Gives flattened transforms a tiny thickness, since a cube scaled to none is a common floor."""
    linear = transforms[:, :, :3]
    squashed = np.abs(np.linalg.det(linear)) <= 1e-12 * np.abs(linear).max(axis=(1, 2)) ** 3
    left, scales, right = np.linalg.svd(linear[squashed])
    scales = np.maximum(scales, np.maximum(1e-7 * scales[:, :1], 1e-12))
    result = transforms.copy()
    result[squashed, :, :3] = left * scales[:, None] @ right
    return result
