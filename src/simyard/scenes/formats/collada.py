"""Reads COLLADA files, through pycollada."""

import io
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import collada
import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.paths import UniquePaths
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
from simyard.scenes.geometry.triangulate import triangulate
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, SEE_THROUGH, SceneError, Undrawable

MAX_NODE_DEPTH = 200
_X_UP_TO_Y_UP = np.array([[0.0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])


def read_collada(path: Path, builder: SceneBuilder) -> None:
    """Adds all that the file's scene draws to the builder."""
    document = _open(path)
    scene = document.scene or next(iter(document.scenes), None)
    if scene is None:
        raise SceneError("not a readable COLLADA file: it has no visual scene")
    for problem in document.errors:
        builder.warn("pycollada passed over a part of the file", problem.msg[:200])
    axis = document.assetInfo.upaxis
    world = builder.to_world(document.assetInfo.unitmeter or 1.0, "z" if axis == "Z_UP" else "y")
    if axis == "X_UP" and builder.takes_own_axis:
        world = world @ _X_UP_TO_Y_UP
    meshes = _Meshes(path, builder)
    paths = UniquePaths()
    pending = [(node, "", world, 0) for node in reversed(scene.nodes)]
    visited = 0
    while pending:
        node, above, parent, depth = pending.pop()
        visited += 1
        builder.expect_instances(visited // 4)  # a placed mesh takes up to four nodes
        if depth > MAX_NODE_DEPTH:
            raise SceneError(f"too large: it passes the limit of {MAX_NODE_DEPTH} nested nodes")
        if isinstance(node, collada.scene.ControllerNode):
            builder.warn("skinned meshes are drawn in their rest shape", above)
        if isinstance(node, collada.scene.GeometryNode | collada.scene.ControllerNode):
            for mesh in meshes.of(node, above):
                builder.place(mesh, above or "/Mesh", parent[None])
        elif isinstance(node, collada.scene.Node):
            own = node.node if isinstance(node, collada.scene.NodeNode) else node
            name = own.xmlnode.get("name") or own.id
            prim = paths.child(above, name) if name else above
            if not builder.excludes(prim):
                pending += [(child, prim, parent @ own.matrix, depth + 1) for child in reversed(own.children)]


def files_of_collada(path: Path) -> list[Path]:
    """Finds the file's pictures."""
    return [file for image in _open(path).images if (file := find_beside(path, _file_name(image.path)))]


def _open(path: Path) -> collada.Collada:
    tolerated = [collada.common.DaeUnsupportedError, collada.common.DaeBrokenRefError]
    try:
        return collada.Collada(io.BytesIO(path.read_bytes().lstrip()), ignore=tolerated)
    except collada.common.DaeError as error:
        raise SceneError(f"not a readable COLLADA file: {error.msg}") from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
        raise SceneError(f"not a readable COLLADA file: {error}") from None


def _file_name(uri: str | None) -> str:
    return unquote(uri or "").strip().removeprefix("file://")


class _Meshes:
    """Builds each primitive once for each material that it is drawn in."""

    def __init__(self, path: Path, builder: SceneBuilder) -> None:
        self._path = path
        self._builder = builder
        self._built: dict[tuple[int, int], list[int]] = {}
        self._textures: dict[str, int] = {}

    def of(self, node: Any, prim: str) -> list[int]:
        geometry = node.geometry if hasattr(node, "geometry") else getattr(node.controller, "geometry", None)
        effects = {material.symbol: material.target.effect for material in node.materials}
        meshes = []
        for primitive in filter(len, geometry.primitives) if geometry else ():
            effect = effects.get(primitive.material)
            key = (id(primitive), id(effect))
            if key not in self._built:
                self._built[key] = []
                try:
                    self._built[key].append(add_surface(self._surface(primitive, effect), self._builder))
                except Undrawable as reason:
                    self._builder.warn(f"not drawn, because {reason}", prim)
            meshes += self._built[key]
        return meshes

    def _surface(self, primitive: Any, effect: Any) -> Surface:
        if isinstance(primitive, collada.lineset.LineSet):
            raise Undrawable("it is lines")
        points, corners = np.asarray(primitive.vertex, float), primitive.vertex_index.ravel()
        check_triangles(points, corners)
        counts = np.asarray(getattr(primitive, "vcounts", np.full(len(corners) // 3, 3)), np.int64)
        self._builder.expect_triangles(int((counts - 2).sum()))
        slots, _ = triangulate(points, counts, corners)
        if not len(slots):
            raise Undrawable("it has no faces")
        normals = None if primitive.normal is None else primitive.normal[primitive.normal_index.ravel()[slots]]
        colour, texture = self._paint(effect, has_uvs=bool(primitive.texcoordset))
        uvs = None
        if primitive.texcoordset:
            self._builder.uv_sets.add("st")
            uvs = primitive.texcoordset[0][primitive.texcoord_indexset[0].ravel()[slots], :2]
        return Surface(points, corners[slots], colour, texture, uvs, normals)

    def _paint(self, effect: Any, *, has_uvs: bool) -> tuple[np.ndarray, int]:
        diffuse = effect and effect.diffuse
        if effect and _opacity(effect) < HALF_OPAQUE:
            return np.array(PLAIN_GREY), SEE_THROUGH
        if isinstance(diffuse, collada.material.Map):
            texture = self._texture(_file_name(diffuse.sampler.surface.image.path)) if has_uvs else NO_TEXTURE
            return np.array(PLAIN_GREY if texture == NO_TEXTURE else (255, 255, 255)), texture
        return np.round(255 * np.clip(diffuse[:3], 0, 1)) if diffuse else np.array(PLAIN_GREY), NO_TEXTURE

    def _texture(self, name: str) -> int:
        if name not in self._textures:
            picture = Picture(name, lambda: read_beside(self._path, name))
            self._textures[name] = add_picture(picture, self._builder, ("repeat", "repeat"), HALF_OPAQUE)
        return self._textures[name]


def _opacity(effect: Any) -> float:
    """Works out a material's opacity by COLLADA's two formulas. A factor with no colour means nothing."""
    if not isinstance(effect.transparent, tuple):
        return 1.0
    factor = effect.transparency if isinstance(effect.transparency, float) else 1.0
    if effect.opaque_mode == collada.material.OPAQUE_MODE.RGB_ZERO:
        return 1 - factor * float(np.mean(effect.transparent[:3]))
    # Some exporters write the factor the wrong way round, and nobody draws a surface that cannot be seen at all.
    return float(factor * effect.transparent[-1]) or 1.0
