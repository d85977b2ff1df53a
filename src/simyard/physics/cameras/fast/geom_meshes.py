"""Makes the rasteriser's mesh of a geom or a site, and shares it between environments."""

import hashlib
from collections import deque
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

import mujoco
import numpy as np

from simyard.physics.cameras.fast.geom_shapes import Kind, box_corners, cube_uvs, mesh_corners, primitive_corners
from simyard.render.rigid.meshes import RigidMesh
from simyard.render.rigid.simplifier import UV

SKY_REACH = 0.5  # of the farthest distance drawn

_by_model: WeakKeyDictionary[mujoco.MjModel, dict[object, RigidMesh]] = WeakKeyDictionary()
_by_content: WeakValueDictionary[bytes, RigidMesh] = WeakValueDictionary()
_latest: deque[RigidMesh] = deque(maxlen=128)  # these outlive their scene, since the next task has most of them too


class TextureMapping(NamedTuple):
    """How a material lays its texture on a shape that has no UVs."""

    cube_faces: int  # 0 for a flat texture
    repeats: tuple[float, ...]
    is_uniform: bool  # it repeats by the metre, and not by the shape


def mesh_of(model: mujoco.MjModel, part: Any, mapping: TextureMapping | None) -> RigidMesh:
    """Gives the mesh of a geom or a site, as `model.geom` and `model.site` give them."""
    is_mesh = part.type[0] == Kind.mjGEOM_MESH
    known = _by_model.setdefault(model, {})
    key = part.type[0], part.dataid[0] if is_mesh else -1, part.size.tobytes(), mapping
    if key not in known:
        if is_mesh:
            corners = mesh_corners(model, part.dataid[0])
            places = corners[..., :3]
        else:
            corners, places = primitive_corners(model, part.type[0], _size(part))
        if not mapping:
            corners[..., UV:] = 0
        elif not is_mesh or model.mesh_texcoordadr[part.dataid[0]] < 0:
            corners[..., UV:] = _generated_uvs(part, mapping, places)
        digest = hashlib.sha256(np.ascontiguousarray(corners).data).digest()
        mesh = _by_content.get(digest) or (RigidMesh.simplified(corners) if is_mesh else RigidMesh.exact(corners))
        known[key] = _by_content[digest] = mesh
        _latest.append(mesh)
    return known[key]


def sky_mesh(model: mujoco.MjModel, cube_faces: int) -> RigidMesh:
    """Builds the sky, as the inside of a vast box. MuJoCo's sky has its y axis up."""
    inside = box_corners(1)[:, ::-1]
    uvs = cube_uvs(inside[..., [0, 2, 1]] * (1, 1, -1), cube_faces)
    points = inside[..., :3] * SKY_REACH * model.vis.map.zfar * model.stat.extent
    return RigidMesh.exact(np.concatenate([points, -inside[..., 3:], uvs], axis=2))


def _size(part: Any) -> np.ndarray:
    """Gives a geom's or a site's half size along each axis."""
    axes = {Kind.mjGEOM_SPHERE: [0, 0, 0], Kind.mjGEOM_CAPSULE: [0, 0, 1], Kind.mjGEOM_CYLINDER: [0, 0, 1]}
    return np.asarray(part.size[axes.get(Kind(part.type[0]), [0, 1, 2])])


def _generated_uvs(part: Any, mapping: TextureMapping, places: np.ndarray) -> np.ndarray:
    size = _size(part)
    if mapping.cube_faces:
        return cube_uvs(places * (size if mapping.is_uniform else 1), mapping.cube_faces)
    across = np.where(size[:2] > 0, size[:2], 1)
    is_in_metres = part.type[0] in (Kind.mjGEOM_MESH, Kind.mjGEOM_PLANE)
    repeats = np.array(mapping.repeats) / (across if is_in_metres else 1) * (across if mapping.is_uniform else 1)
    return np.asarray(places[..., :2] * repeats * (0.5, -0.5) - 0.5)
