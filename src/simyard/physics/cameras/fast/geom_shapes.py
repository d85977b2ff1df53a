"""The triangles of MuJoCo's geoms, divided as MuJoCo divides them, since light is worked out at their corners."""

import mujoco
import numpy as np

from simyard.errors import SimyardError

Kind = mujoco.mjtGeom
MAX_PLANE_CELLS = 200
SMOOTH_COSINE = 0.8  # a mesh with no UVs is shaded flat where a vertex's normal leans further from its face's


def mesh_corners(model: mujoco.MjModel, mesh: int) -> np.ndarray:
    """Gives each corner's position, normal and UV, in the shape (triangles, 3, 8)."""
    faces = slice(model.mesh_faceadr[mesh], model.mesh_faceadr[mesh] + model.mesh_facenum[mesh])
    points = model.mesh_vert[model.mesh_vertadr[mesh] + model.mesh_face[faces]]
    normals = model.mesh_normal[model.mesh_normaladr[mesh] + model.mesh_facenormal[faces]]
    if model.mesh_texcoordadr[mesh] >= 0:
        uvs = model.mesh_texcoord[model.mesh_texcoordadr[mesh] + model.mesh_facetexcoord[faces]]
    else:
        flat = _unit(np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]))[:, None]
        normals = np.where((normals * flat).sum(axis=2, keepdims=True) < SMOOTH_COSINE, flat, normals)
        uvs = np.zeros_like(points[..., :2])
    return np.concatenate([points, _unit(normals), uvs], axis=2)


def primitive_corners(model: mujoco.MjModel, kind: int, size: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives a primitive's corners as for a mesh, and their unscaled places, from which textures are mapped."""
    quality = model.vis.quality
    scale = size
    around = np.linspace(0, 2 * np.pi, quality.numslices + 1)
    rings = quality.numstacks
    if kind == Kind.mjGEOM_PLANE:
        reach = model.vis.map.zfar * model.stat.extent
        unit = _face(_grid_lines(size[0], size[2], reach), _grid_lines(size[1], size[2], reach), 0)
        scale = np.ones(3)
    elif kind == Kind.mjGEOM_BOX:
        unit = box_corners(quality.numquads)
    elif kind in (Kind.mjGEOM_SPHERE, Kind.mjGEOM_ELLIPSOID, Kind.mjGEOM_CAPSULE):
        up = np.linspace(-np.pi / 2, np.pi / 2, rings + 1)
        unit = _turned(around, np.cos(up), np.sin(up), np.cos(up), np.sin(up))
    elif kind == Kind.mjGEOM_CYLINDER:
        radii = np.linspace(0, 1, rings // 2 + 1)
        ends = _turned(around, radii, -1, 0, -1), _turned(around, radii[::-1], 1, 0, 1)
        unit = np.concatenate([*ends, _turned(around, 1, np.linspace(-1, 1, rings + 1), 1, 0)])
    else:
        raise SimyardError(f"the fast camera cannot draw a geom of type {Kind(kind).name}")
    points = unit[..., :3] * scale
    normals = _unit(unit[..., 3:] / scale)
    places = unit[..., :3]
    if kind == Kind.mjGEOM_CAPSULE:  # a sphere's two halves, pulled apart, and a tube between them
        tube = _turned(around, 1, np.linspace(-1, 1, rings + 1), 1, 0)
        ends = places * size[0] + np.sign(places[..., 2:].sum(axis=1, keepdims=True)) * (0, 0, size[2])
        points = np.concatenate([ends, tube[..., :3] * size])
        places, normals = np.split(np.concatenate([unit, tube]), 2, axis=2)
    return np.concatenate([points, normals, np.zeros_like(points[..., :2])], axis=2), places


def box_corners(cells: int) -> np.ndarray:
    """Gives the positions and normals of a box from -1 to 1, in the shape (triangles, 3, 6)."""
    lines = np.linspace(-1, 1, cells + 1)
    top = _face(lines, lines, 1)
    both = np.concatenate([top, top[:, ::-1] * (1, 1, -1, 1, 1, -1)]).reshape(-1, 3, 2, 3)
    return np.concatenate([np.roll(both, turn, axis=3) for turn in range(3)]).reshape(-1, 3, 6)


def cube_uvs(directions: np.ndarray, faces: int) -> np.ndarray:
    """Maps directions into a cube map's 1 or 6 stacked pictures. A triangle takes its texture from one of them."""
    middle = directions.sum(axis=1)
    axis = np.abs(middle).argmax(axis=1)
    face = 2 * axis + (middle[np.arange(len(axis)), axis] < 0)
    x, y, z = np.eye(3)
    # OpenGL's directions of s, t and the outward axis, for +x, -x, +y, -y, +z and -z.
    frames = np.array([(-z, -y, x), (z, -y, -x), (x, z, y), (x, -z, -y), (x, -y, z), (-x, -y, -z)])
    local = np.einsum("tij,tcj->tci", frames[face], directions)
    uvs = 0.5 + 0.5 * local[..., :2] / np.maximum(local[..., 2:], 1e-9)
    # Stacked pictures would bleed into each other at their very edges.
    uvs = uvs.clip(0, 1) if faces == 1 else uvs.clip(0.01, 0.99)
    uvs[..., 1] = (uvs[..., 1] + face[:, None] % faces) / faces
    return np.asarray(uvs)


def _grid_lines(half: float, spacing: float, endless: float) -> np.ndarray:
    if half <= 0:
        return np.linspace(-endless, endless, MAX_PLANE_CELLS + 1)
    spacing = max(spacing, half / (MAX_PLANE_CELLS - 2))
    cells = int(half / spacing) // 2 * 2
    return np.unique([-half, *(spacing * np.arange(-cells, cells + 1, 2)), half])


def _face(xs: np.ndarray, ys: np.ndarray, z: float) -> np.ndarray:
    return _triangles(xs[:, None], ys, z, 0, 0, 1)


def _turned(around: np.ndarray, *profile: np.ndarray | float) -> np.ndarray:
    """Builds a surface of revolution.

    The profile is its radius, its height, and its normal's outward and upward parts.
    """
    radius, height, outward, upward = profile
    cosine = np.cos(around)[:, None]
    sine = np.sin(around)[:, None]
    return _triangles(cosine * radius, sine * radius, height, cosine * outward, sine * outward, upward)


def _triangles(*numbers: np.ndarray | float) -> np.ndarray:
    grid = np.stack(np.broadcast_arrays(*numbers), axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, len(numbers))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))
