"""Reads a PLY mesh whose faces each have an `object_id`, as MP3D's and Replica's labelled meshes do."""

import io
import struct
from pathlib import Path

import numpy as np

from simyard.config.text_files import read_bytes
from simyard.scenes.builder import MAX_FILE_BYTES
from simyard.scenes.model import SceneError


def labelled_faces(path: Path, to_world: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the middle of each triangle, and its object's id. A quad is two triangles."""
    from trimesh.exchange.ply import load_ply

    content = io.BytesIO(read_bytes(path, MAX_FILE_BYTES))
    try:
        loaded = load_ply(content, fix_texture=False, skip_materials=True)
        faces = loaded["metadata"]["_ply_raw"]["face"]["data"]
        names = faces if isinstance(faces, dict) else faces.dtype.names
        if "object_id" not in names:
            raise SceneError(f"{path}: its faces have no object_id")
        indices = np.asarray(faces["vertex_indices" if "vertex_indices" in names else "vertex_index"])
        indices = indices["f1"] if indices.dtype.names else indices  # a binary list is its length, then its items
        corners = np.asarray(loaded["vertices"], float)[indices.astype(np.int64)]
        objects = np.asarray(faces["object_id"], np.int64).reshape(len(corners))
        fan = range(1, corners.shape[1] - 1)
        middles = np.concatenate([corners[:, [0, corner, corner + 1]].mean(axis=1) for corner in fan])
    except (ValueError, LookupError, TypeError, struct.error) as error:
        raise SceneError(f"{path}: not a readable PLY file of triangles or of quads: {error}") from None
    if not np.isfinite(middles).all():
        raise SceneError(f"{path}: a point is not finite")
    return middles @ to_world[:3, :3].T, np.tile(objects, len(fan))
