"""A scene as one mesh that is light enough for a browser, and that mesh with its top cut off."""

import numpy as np

from simyard.scenes.geometry.coarsen import SAME_SEAM_UV, coarsened, nearest_corners
from simyard.scenes.model import NO_TEXTURE, SEE_THROUGH, Mesh, Scene

MAX_TRIANGLES = 300_000  # keeps the page's download to tens of megabytes
# An overview is an array of (triangles, 3 corners, columns).
POSITION = slice(0, 3)
NORMAL = slice(3, 6)
UV = slice(6, 8)
COLOUR = slice(8, 11)
TEXTURE = 11


def origin_of(scene: Scene) -> np.ndarray:
    """Rounds the scene's centre to the nearest whole kilometre.

    Single precision could not hold a survey's own coordinates to a metre.
    """
    return np.asarray(scene.bounds.mean(axis=0).round(-3) + 0.0)


def overview(scene: Scene) -> np.ndarray:
    """Places every instance, measured from `origin_of`, and coarsens them until the whole is within the limit."""
    transforms = scene.transforms - np.c_[np.zeros((3, 3)), origin_of(scene)]
    by_mesh = np.argsort(scene.instance_meshes, kind="stable")
    used, firsts = np.unique(scene.instance_meshes[by_mesh], return_index=True)
    placed = list(zip((scene.meshes[n] for n in used), np.split(transforms[by_mesh], firsts[1:]), strict=True))
    cell, count = 0.0, scene.triangle_count
    parts = [_corners(mesh, 0.0) for mesh, _ in placed] if count <= MAX_TRIANGLES else []
    while count > MAX_TRIANGLES:
        cell = 1.5 * cell or float(np.ptp(scene.bounds, axis=0).max()) / 1000
        parts = [_corners(mesh, cell / np.linalg.norm(at[:, :, :3], axis=1).max()) for mesh, at in placed]
        count = sum(len(part) * len(at) for part, (_, at) in zip(parts, placed, strict=True))
    return np.concatenate([_in_the_world(part, at) for part, (_, at) in zip(parts, placed, strict=True)])


def below(corners: np.ndarray, height: float) -> np.ndarray:
    """Returns the part below a height. Triangles that cross it are cut."""
    is_low = corners[:, :, 2] <= height
    lows = is_low.sum(axis=1)
    pieces = [corners[lows == 3]]
    for count in (1, 2):
        odd_one = (is_low[lows == count] == (count == 1)).argmax(axis=1)
        order = (odd_one[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(corners[lows == count], order[..., None], axis=1).swapaxes(0, 1)
        ab, ac = (a + (end - a) * ((height - a[:, 2]) / (end[:, 2] - a[:, 2]))[:, None] for end in (b, c))
        pieces += [np.stack(piece, axis=1) for piece in ([(a, ab, ac)] if count == 1 else [(ab, b, c), (ab, c, ac)])]
    return np.concatenate(pieces)


def as_scene(corners: np.ndarray, original: Scene) -> Scene:
    """Puts an overview in the form that the renderer draws."""
    points = corners[:, :, POSITION].reshape(-1, 3)
    triangles = np.arange(3 * len(corners)).reshape(-1, 3)
    mesh = Mesh.of(
        points, triangles, *(corners[:, :, columns] for columns in (NORMAL, UV, COLOUR)), corners[:, 0, TEXTURE]
    )
    only = np.zeros(1, np.int32)
    in_place = np.c_[np.eye(3), origin_of(original)][None]
    return Scene([mesh], original.textures, ["/overview"], in_place, only, only, [], [])


def _corners(mesh: Mesh, cell: float) -> np.ndarray:
    textures = np.broadcast_to(np.maximum(mesh.textures, NO_TEXTURE)[:, None, None], (len(mesh.textures), 3, 1))
    columns = (mesh.points[mesh.triangles], mesh.normals, mesh.uvs, mesh.colours, textures)
    corners = np.concatenate(columns, axis=2, dtype=np.float32)
    is_seen = mesh.textures != SEE_THROUGH
    if not cell:
        return np.asarray(corners[is_seen])
    kept, moved = coarsened(mesh.points, mesh.triangles, cell)
    corners = corners[kept]
    corners[:, :, POSITION] = mesh.points[moved]
    corners[:, :, UV] = mesh.uvs.reshape(-1, 2)[nearest_corners(mesh.uvs, mesh.triangles, kept, moved, SAME_SEAM_UV)]
    return np.asarray(corners[is_seen[kept]])


def _in_the_world(corners: np.ndarray, transforms: np.ndarray) -> np.ndarray:
    copies = np.repeat(corners[None], len(transforms), axis=0)
    linear = transforms[:, None, :, :3]
    copies[..., POSITION] = corners[..., POSITION] @ linear.swapaxes(2, 3) + transforms[:, None, None, :, 3]
    normals = corners[..., NORMAL] @ np.linalg.pinv(linear)
    copies[..., NORMAL] = 127 * normals / np.maximum(np.linalg.norm(normals, axis=3, keepdims=True), 1e-20)
    return copies.reshape(-1, *corners.shape[1:])
