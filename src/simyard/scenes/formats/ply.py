"""Reads PLY and STL meshes, through trimesh."""

import io
import re
from pathlib import Path
from typing import Any

import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.paths import path_part
from simyard.scenes.formats.surfaces import (
    PLAIN_GREY,
    Picture,
    Surface,
    add_picture,
    add_surface,
    check_triangles,
    find_beside,
    read_beside,
)
from simyard.scenes.model import NO_TEXTURE, SceneError, Undrawable

HEADER_BYTES = 65_536
ONE_STOREY_M = (1.8, 4.5)


def read_mesh(path: Path, builder: SceneBuilder) -> None:
    """Adds the file's one mesh, which is named after the file."""
    kind = path.suffix.lower()[1:]
    mesh = _load(path, kind, builder)
    points, triangles = np.asarray(mesh.vertices, float), np.asarray(mesh.faces)
    try:
        check_triangles(points, triangles)
    except Undrawable as reason:
        raise SceneError(f"not a readable {kind.upper()} file: {reason}") from None
    colours, texture, uvs = np.array(PLAIN_GREY), NO_TEXTURE, None
    if mesh.visual.kind == "vertex":
        colours = mesh.visual.vertex_colors[triangles, :3]
    elif mesh.visual.kind == "face":
        colours = mesh.visual.face_colors[:, None, :3]
    elif getattr(mesh.visual, "uv", None) is not None and (name := _texture_name(path)):
        texture = add_picture(Picture(name, lambda: read_beside(path, name)), builder, ("repeat", "repeat"), 0.0)
        colours, uvs = colours if texture == NO_TEXTURE else np.array([255] * 3), mesh.visual.uv[triangles]
        builder.uv_sets.add("st")
    up = _up_axis(points[triangles] * (builder.config.scale or 1))
    if builder.takes_own_axis:
        builder.warn(f"the file names no up axis, so it is read with {up.upper()} up; --up-axis sets the other")
    prim = f"/{path_part(path.stem)}"
    if not builder.excludes(prim):
        surface = Surface(points, triangles, colours, texture, uvs)
        builder.place(add_surface(surface, builder), prim, builder.to_world(1.0, up)[None])


def files_of_ply(path: Path) -> list[Path]:
    """Finds the file's picture, if it has one."""
    name = _texture_name(path)
    return [file for file in (name and find_beside(path, name),) if file]


def _load(path: Path, kind: str, builder: SceneBuilder) -> Any:
    import trimesh

    content = path.read_bytes()
    stated = re.search(rb"element face +(\d{1,18})", content[:HEADER_BYTES]) if kind == "ply" else None
    faces = int(stated[1]) if stated else 0
    builder.expect_triangles(faces)
    try:
        loaded = trimesh.load_scene(io.BytesIO(content), kind, process=False, skip_materials=True)
        meshes = [own for own in loaded.geometry.values() if isinstance(own, trimesh.Trimesh)]
    except Exception as error:  # a damaged header trips trimesh up in many ways
        raise SceneError(f"not a readable {kind.upper()} file: {error}") from None
    if sum(len(mesh.faces) for mesh in meshes) < faces:
        raise SceneError(f"not a readable PLY file: it is cut short, and lacks some of its {faces:,} faces")
    if not meshes:
        raise SceneError("it has no faces, as a point cloud has none; make a mesh of it first")
    return meshes[0] if len(meshes) == 1 else trimesh.util.concatenate(meshes)


def _texture_name(path: Path) -> str | None:
    with path.open("rb") as file:
        named = re.search(rb"^comment +TextureFile +(.+?)\s*$", file.read(HEADER_BYTES), re.I | re.M)
    return named[1].decode(errors="replace") if named else None


def _up_axis(corners: np.ndarray) -> str:
    """Picks Y or Z: the one along which the mesh is a storey high, or else the one that most of its surface faces."""
    sides = np.ptp(corners.reshape(-1, 3), axis=0)[1:]
    if ONE_STOREY_M[0] <= sides.min() <= ONE_STOREY_M[1]:
        return "yz"[sides.argmin()]
    facing = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])).sum(axis=0)
    return "y" if facing[1] > facing[2] else "z"
