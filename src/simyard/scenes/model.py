"""A loaded scene: each mesh once, and the places where it stands."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import shapely

from simyard.errors import SimyardError
from simyard.render.arrays import SEE_THROUGH as SEE_THROUGH

NO_TEXTURE = -1
FLOOR_SLACK_M = 0.3  # a room's stated heights and its real floor can differ by a screed or a step
HALF_OPAQUE = 0.5  # the renderer does not blend, so a surface is either there or not
TRANSLUCENCY_WARNING = "translucency is drawn as a cut-out at half opacity"
WRAP_MODES = ("repeat", "mirror", "clamp", "black")

# Where a thing's category came from: an IFC class or type, a USD semantics label, the user's labels file, or its name.
CategorySource = Literal["class", "type", "semantics", "label", "name"]


class SceneError(SimyardError):
    """A scene cannot be loaded, or cannot be used as asked."""


@contextmanager
def errors_naming(file: object) -> Iterator[None]:
    """Turns a failure to read, decode or understand a file into a SceneError that begins with its name."""
    try:
        yield
    except (SimyardError, OSError) as error:
        raise SceneError(f"{file}: {getattr(error, 'strerror', None) or error}") from None


class Undrawable(Exception):
    """A part cannot be drawn. It becomes a warning, and the message completes "not drawn, because"."""


@dataclass(frozen=True, eq=False)
class Texture:
    """A decoded picture. Texels with alpha below `alpha_cutoff` are holes."""

    rgba: np.ndarray  # (height, width, 4) uint8, sRGB, top row first
    wrap: tuple[str, str] = ("repeat", "repeat")
    alpha_cutoff: float = 0.0


@dataclass(frozen=True, eq=False)
class Mesh:
    """A triangle mesh, with a normal, a UV and a colour for each corner of each triangle."""

    points: np.ndarray  # (points, 3) float32
    triangles: np.ndarray  # (triangles, 3) int32, anticlockwise from outside
    normals: np.ndarray  # (triangles, 3, 3) int8, length 127
    uvs: np.ndarray  # (triangles, 3, 2) float32
    colours: np.ndarray  # (triangles, 3, 3) uint8, sRGB; multiplies the texture
    textures: np.ndarray  # (triangles,) int32: an index into Scene.textures, NO_TEXTURE or SEE_THROUGH

    @classmethod
    def of(cls, *arrays: np.ndarray) -> "Mesh":
        """Makes a mesh of the six arrays in order, each converted to the type that the kernels are compiled for."""
        kinds = (np.float32, np.int32, np.int8, np.float32, np.uint8, np.int32)
        return cls(*(array.astype(kind, copy=False) for array, kind in zip(arrays, kinds, strict=True)))


@dataclass(frozen=True, eq=False)
class Region:
    """A named part of the scene: an outline on the floor plan, between two heights."""

    name: str
    kind: Literal["room", "thing"]  # a room is reached by standing in it, and a thing is the surfaces inside
    outline: np.ndarray  # (corners, 2), metres
    heights: tuple[float, float]
    holes: tuple[np.ndarray, ...] = ()
    id: str = ""  # of its element; the separate parts of one room share it

    @functools.cached_property
    def polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline, self.holes)

    @classmethod
    def of_box(cls, name: str, kind: Literal["room", "thing"], box: np.ndarray) -> "Region":
        """Makes a region of a box's lowest and highest corners."""
        (west, south, low), (east, north, high) = box.tolist()
        return cls(name, kind, np.array([(west, south), (east, south), (east, north), (west, north)]), (low, high))

    def contains(self, points: np.ndarray) -> np.ndarray:
        """True for each of (..., 3) points inside.

        Feet on a room's floor are in it, and feet on the floor above are not.
        """
        x, y, z = np.moveaxis(np.asarray(points, float), -1, 0)
        low, high = np.subtract(self.heights, FLOOR_SLACK_M if self.kind == "room" else 0)
        return np.asarray(shapely.intersects_xy(self.polygon, x, y) & (low <= z) & (z <= high))


@dataclass(frozen=True)
class Storey:
    """One level of a building, as its file names it."""

    name: str
    elevation: float  # of its floor, metres


@dataclass(frozen=True, eq=False)
class Doorway:
    """Where a door stands when it is shut."""

    middle: np.ndarray  # (3,), at its foot
    along: np.ndarray  # (2,), a unit vector from jamb to jamb
    width: float  # with its frame
    depth: float
    height: float

    @property
    def through(self) -> np.ndarray:
        """A level unit vector that points through it."""
        return np.array([self.along[1], -self.along[0], 0.0])


@dataclass(frozen=True, eq=False)
class Element:
    """A thing that the file itself marks out, such as an IFC element, a USD component or an SDF model."""

    path: str
    id: str
    name: str
    category: str | None = None
    source: CategorySource | None = None
    is_external: bool | None = None
    rooms: tuple[str, ...] = ()  # the ids of those that it bounds
    doorway: Doorway | None = None
    origin: np.ndarray | None = None  # of one that has no shape


@dataclass(frozen=True)
class Space:
    """What the file says of a room, or of an area that holds rooms. Its shape is the regions that have its id."""

    id: str
    name: str
    number: str | None = None
    is_area: bool = False
    members: tuple[str, ...] = ()  # the rooms of an area that has no shape of its own


@dataclass(frozen=True, eq=False)
class Scene:
    """The meshes, textures, instances and regions of a scene, in metres with Z up, whatever the file used."""

    meshes: list[Mesh]
    textures: list[Texture]
    prim_paths: list[str]
    transforms: np.ndarray  # (instances, 3, 4) float64, mesh to world
    instance_meshes: np.ndarray  # (instances,) int32
    instance_prims: np.ndarray  # (instances,) int32, an index into prim_paths
    uv_sets: list[str]
    warnings: list[str]
    regions: tuple[Region, ...] = ()
    storeys: tuple[Storey, ...] = ()  # from the lowest; empty where the file names none
    elements: tuple[Element, ...] = ()
    spaces: tuple[Space, ...] = ()
    corrections: Mapping[str, str] = field(default_factory=dict)  # categories, by a thing's id, path or name
    is_complete: bool = False  # by the user's word, whatever has no name or label is not there
    strays: tuple[int, ...] = ()  # instances that lie far from all the rest

    @property
    def triangle_count(self) -> int:
        """The number of triangles drawn: a mesh counts once for each instance."""
        return int(np.array([len(mesh.triangles) for mesh in self.meshes], np.int64)[self.instance_meshes].sum())

    @functools.cached_property
    def instance_boxes(self) -> np.ndarray:
        """A box round each instance, as (instances, 2, 3). It is loose where the instance is rotated."""
        local = np.array([[mesh.points.min(axis=0), mesh.points.max(axis=0)] for mesh in self.meshes], float)
        local = local.reshape(-1, 2, 3)[self.instance_meshes]
        linear = self.transforms[:, :, :3]
        centres = np.einsum("nij,nj->ni", linear, local.mean(axis=1)) + self.transforms[:, :, 3]
        reach = np.einsum("nij,nj->ni", np.abs(linear), (local[:, 1] - local[:, 0]) / 2)
        return np.stack([centres - reach, centres + reach], axis=1)

    @functools.cached_property
    def bounds(self) -> np.ndarray:
        """The exact box of all points but the strays', as (2, 3). Authored extents are often wrong."""
        bounds = np.zeros((2, 3))
        for side, sign in enumerate((-1, 1)):
            for axis in range(3):
                at_most = sign * self.instance_boxes[:, side, axis]
                at_most[list(self.strays)] = -np.inf
                farthest = -np.inf
                for instance in np.argsort(-at_most):
                    if at_most[instance] <= farthest + 1e-9:
                        break
                    row = sign * self.transforms[instance, axis]
                    points = self.meshes[self.instance_meshes[instance]].points
                    farthest = max(farthest, (points @ row[:3]).max() + row[3])
                    bounds[side, axis] = sign * farthest
        return bounds

    def world_triangles(self, instance: int) -> np.ndarray:
        mesh = self.meshes[self.instance_meshes[instance]]
        transform = self.transforms[instance]
        return np.asarray((mesh.points @ transform[:, :3].T + transform[:, 3])[mesh.triangles])

    def triangles_of(self, instances: np.ndarray) -> np.ndarray:
        """The world triangles of several instances, as (triangles, 3, 3)."""
        return np.concatenate([np.zeros((0, 3, 3)), *map(self.world_triangles, instances.tolist())])
