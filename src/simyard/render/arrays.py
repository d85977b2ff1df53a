"""The flat arrays that kernels read."""

from typing import NamedTuple

import numpy as np

STACK_DEPTH = 128
SEE_THROUGH = -2  # in place of a texture, for glass: solid to rays, absent from the picture

Vector = tuple[float, float, float]
Vectors = tuple[Vector, Vector, Vector]
Box = tuple[Vector, Vector]  # its lowest and highest corners


class Geometry(NamedTuple):
    """A two-level tree: node 0 is the root over instances, and each mesh has a tree over its own triangles."""

    boxes: np.ndarray  # (nodes, 2, 3)
    links: np.ndarray  # (nodes, 3): the first of two adjacent children (0 in a leaf), first item, item count
    order: np.ndarray  # the instances that the top tree's items stand for
    corners: np.ndarray  # (triangles, 3, 3) in mesh space
    roots: np.ndarray  # (instances,)
    to_world: np.ndarray  # (instances, 3, 4)
    to_local: np.ndarray  # (instances, 3, 4)
    is_furniture: np.ndarray  # (instances,): a body neither stands on these nor steps over them


class Surfaces(NamedTuple):
    """What each triangle looks like, and every texture. The first four are as in Mesh, in Geometry.corners' order."""

    normals: np.ndarray
    uvs: np.ndarray
    colours: np.ndarray
    textures: np.ndarray
    texels: np.ndarray  # every mip level of every texture, as RGBA packed into uint32
    levels: np.ndarray  # (textures, levels, 3): offset, width, height
    wraps: np.ndarray  # (textures, 2), indices into WRAP_MODES
    cutoffs: np.ndarray  # (textures,), 0 to 255


class Lens(NamedTuple):
    projection: np.ndarray  # (3, 4): world to (x * depth, y * depth, depth), in pixels from the top left
    rays: np.ndarray  # (3, 3): (x, y, 1) to a world direction that is one metre deep
    eye: Vector
    near: float
    far: float


class Visibility(NamedTuple):
    """What each pixel shows."""

    nearness: np.ndarray  # 1 / depth
    instances: np.ndarray  # -1 where nothing is seen
    triangles: np.ndarray


class Hits(NamedTuple):
    """What each ray meets first."""

    distances: np.ndarray  # in lengths of the direction; infinite for a miss
    instances: np.ndarray  # -1 for a miss
    normals: np.ndarray


class Band(NamedTuple):
    """The rows of a picture that one thread draws."""

    lens: Lens
    seen: Visibility
    top: int
    bottom: int
    to_screen: np.ndarray  # (3, 4): room for the lens's projection of the instance in hand


def new_stacks() -> np.ndarray:
    """Allocates the stacks for walking both levels of a tree. Each thread needs its own."""
    return np.empty((2, STACK_DEPTH), np.int64)
