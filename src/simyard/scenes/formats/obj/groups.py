"""Places each group of an OBJ file as a mesh."""

from pathlib import Path

import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.obj.materials import PLAIN, ObjAppearance, ObjMaterials
from simyard.scenes.formats.obj.statements import ABSENT, Faces, ObjFile, parse_obj, statements_in
from simyard.scenes.formats.surfaces import Surface, add_surface, check_triangles, find_beside
from simyard.scenes.geometry.triangulate import triangulate
from simyard.scenes.model import NO_TEXTURE, SceneError, Undrawable


def read_obj(path: Path, builder: SceneBuilder) -> None:
    """Adds the file's polygons to the builder."""
    file = parse_obj(path, builder)
    if not file.faces:
        raise SceneError("not a readable .obj file: it has no faces (f lines), or is not UTF-8 text")
    materials = ObjMaterials(path, file.libraries, builder)
    world = builder.to_world(1.0 if builder.legacy else file.metres, None)
    if file.uvs:
        builder.uv_sets.add("st")
    for (prim, material), faces in file.faces.items():
        if builder.excludes_any_part(prim):
            continue
        try:
            with np.errstate(all="ignore"):  # a UV or normal that is not finite counts as zero
                surface = _surface(file, faces, materials.appearance(material), prim, builder)
                builder.place(add_surface(surface, builder), prim, world[None])
        except Undrawable as reason:
            builder.warn(f"not drawn, because {reason}", prim)


def files_of_obj(path: Path) -> list[Path]:
    """Finds the file's material libraries and pictures, without reading its geometry."""
    named: dict[str, list[str]] = {"mtllib": [], "usemtl": []}
    for _, keyword, rest in statements_in(path):
        if keyword in named:
            named[keyword].append(rest)
    materials = ObjMaterials(path, named["mtllib"], SceneBuilder(SceneConfig()))
    return [file for name in materials.file_names(set(named["usemtl"])) if (file := find_beside(path, name))]


def _surface(file: ObjFile, faces: Faces, appearance: ObjAppearance, prim: str, builder: SceneBuilder) -> Surface:
    points, painted = np.hsplit(np.frombuffer(file.points).reshape(-1, 6), 2)
    corners = np.frombuffer(faces.corners, np.int64).reshape(-1, 3) - 1
    check_triangles(points, corners[:, 0])
    slots, _ = triangulate(points, np.frombuffer(faces.counts, np.int64), corners[:, 0])
    if not len(slots):
        raise Undrawable("it has no faces")
    triangles, uv_indices, normal_indices = np.moveaxis(corners[slots], -1, 0)
    normals = _looked_up(np.frombuffer(file.normals).reshape(-1, 3), normal_indices)
    uvs = _looked_up(np.frombuffer(file.uvs).reshape(-1, 2), uv_indices) if appearance.texture >= 0 else None
    if appearance.texture >= 0 and uvs is None:
        builder.warn("a textured mesh has no UV set, so it is drawn in one colour", prim)
        appearance = PLAIN
    colours = appearance.colour
    own = painted[triangles] if appearance.texture == NO_TEXTURE else None
    if own is not None and own.min() > ABSENT:
        colours = np.clip(np.round(own if own.max() > 1 else 255 * own), 0, 255)  # scanners write 0-1 or 0-255
    uvs = None if uvs is None else uvs * appearance.uv_scale + appearance.uv_offset
    return Surface(points, triangles, colours, appearance.texture, uvs, normals)


def _looked_up(values: np.ndarray, indices: np.ndarray) -> np.ndarray | None:
    return values[indices] if indices.min() >= 0 and indices.max() < len(values) else None
