"""Sends chosen faces of a mesh to OpenGL, with the numbers that MuJoCo would send."""

from typing import Any, NamedTuple, Self

import mujoco
import numpy as np

from simyard.render.jit import kernel

# Without texture coordinates, MuJoCo shades a corner flat if its normal is further than this from the face's.
SMOOTH_COSINE = 0.8
SMALLEST_NORMAL = 1e-10


class MeshArrays(NamedTuple):
    """One mesh, as views of the model's arrays."""

    vertices: np.ndarray
    normals: np.ndarray
    texcoords: np.ndarray
    faces: np.ndarray
    face_normals: np.ndarray
    face_texcoords: np.ndarray

    @classmethod
    def of(cls, model: mujoco.MjModel, mesh: int) -> Self:
        def rows(array: str, kind: str) -> np.ndarray:
            first, count = getattr(model, f"mesh_{kind}adr")[mesh], getattr(model, f"mesh_{kind}num")[mesh]
            return np.asarray(getattr(model, f"mesh_{array}")[first : first + count])

        values = (rows(kind, kind) for kind in ("vert", "normal", "texcoord"))
        return cls(*values, *(rows(array, "face") for array in ("face", "facenormal", "facetexcoord")))


class ChosenFaces(NamedTuple):
    """Some faces of each of several meshes, laid out for OpenGL."""

    corners: np.ndarray  # by face and corner: texture coordinates, the normal and the place
    counts: list[int]  # each mesh's faces

    @classmethod
    def of(cls, chosen: list[tuple[MeshArrays, np.ndarray]]) -> Self:
        counts = [len(faces) for _, faces in chosen]
        corners = np.zeros((sum(counts), 3, 8), np.float32)
        first = 0
        for mesh, faces in chosen:
            _interleave(tuple(mesh), faces, corners[first:])
            first += len(faces)
        return cls(corners, counts)


def compile_lists(gl: Any, first_list: int, faces: ChosenFaces) -> None:
    """Compiles one display list for each mesh."""
    gl.glInterleavedArrays(gl.GL_T2F_N3F_V3F, 0, faces.corners)
    first = 0
    for name, count in enumerate(faces.counts, first_list):
        gl.glNewList(name, gl.GL_COMPILE)
        gl.glDrawArrays(gl.GL_TRIANGLES, 3 * first, 3 * count)
        gl.glEndList()
        first += count
    for array in (gl.GL_TEXTURE_COORD_ARRAY, gl.GL_NORMAL_ARRAY, gl.GL_VERTEX_ARRAY):
        gl.glDisableClientState(array)


@kernel
def _interleave(mesh: tuple[np.ndarray, ...], chosen: np.ndarray, corners: np.ndarray) -> None:
    vertices, normals, texcoords, faces, face_normals, face_texcoords = mesh
    for row, face in enumerate(chosen):
        for corner in range(3):
            for axis in range(2 if len(texcoords) else 0):
                corners[row, corner, axis] = texcoords[face_texcoords[face, corner], axis]
            for axis in range(3):
                corners[row, corner, 2 + axis] = normals[face_normals[face, corner], axis]
                corners[row, corner, 5 + axis] = vertices[faces[face, corner], axis]
        if not len(texcoords):
            _flatten_creases(corners[row])


@kernel
def _flatten_creases(corners: np.ndarray) -> None:
    ux, uy, uz = corners[1, 5] - corners[0, 5], corners[1, 6] - corners[0, 6], corners[1, 7] - corners[0, 7]
    vx, vy, vz = corners[2, 5] - corners[0, 5], corners[2, 6] - corners[0, 6], corners[2, 7] - corners[0, 7]
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = np.sqrt(x * x + y * y + z * z)
    if length < SMALLEST_NORMAL:
        x, y, z, length = np.float32(0), np.float32(0), np.float32(1), np.float32(1)
    scale = np.float32(1) / length
    x, y, z = x * scale, y * scale, z * scale
    for corner in range(3):
        if corners[corner, 2] * x + corners[corner, 3] * y + corners[corner, 4] * z < SMOOTH_COSINE:
            corners[corner, 2], corners[corner, 3], corners[corner, 4] = x, y, z
