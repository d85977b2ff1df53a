"""Builds the triangles of a glTF file's meshes."""

import re
from collections.abc import Sequence

import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.gltf.accessors import Accessors, dequantised
from simyard.scenes.formats.gltf.compression import UnknownFilter, decode_draco
from simyard.scenes.formats.gltf.container import Malformed, item
from simyard.scenes.formats.gltf.document import Primitive
from simyard.scenes.formats.gltf.materials import UNTEXTURED, GltfAppearance, GltfMaterials
from simyard.scenes.formats.surfaces import Surface, add_surface, check_triangles
from simyard.scenes.geometry.shading import to_srgb
from simyard.scenes.model import NO_TEXTURE, SceneError, Undrawable

TRIANGLES, STRIP, FAN = 4, 5, 6


class _Vertices:
    """A primitive's triangles and attributes, wherever the file keeps them."""

    def __init__(self, primitive: Primitive, accessors: Accessors, builder: SceneBuilder) -> None:
        self._primitive = primitive
        self._accessors = accessors
        self._decoded: dict[str, np.ndarray] = {}
        positions = accessors.describe(primitive.attributes["POSITION"])
        corners = positions.count if primitive.indices is None else accessors.describe(primitive.indices).count
        builder.expect_triangles(corners // 3 if primitive.mode == TRIANGLES else corners)
        if positions.count > 3 * builder.config.max_triangles:
            builder.expect_triangles(positions.count)
        self.count = positions.count
        if draco := primitive.extensions.draco:
            self.triangles, self._decoded = decode_draco(accessors.view(draco.buffer_view), draco)
            self.count = len(self._decoded.get("POSITION", range(self.count)))
        elif positions.buffer_view is None and not positions.sparse:
            raise SceneError("a mesh's points are not in the file, or are in an extension that is not supported")
        else:
            order = np.arange(corners) if primitive.indices is None else accessors.read(primitive.indices, 1)[:, 0]
            self.triangles = _triangles(order.astype(np.int64), primitive.mode)

    def attribute(self, name: str, *widths: int) -> np.ndarray | None:
        index = self._primitive.attributes.get(name)
        if index is None:
            return None
        if name not in self._decoded:
            return self.stored(index, *widths)
        values = dequantised(self._decoded[name], self._accessors.describe(index))
        if values.ndim != 2 or values.shape[1] not in widths:
            raise Malformed(f"a mesh's {name} has the wrong type in its Draco data")
        return values.astype(float)

    def stored(self, accessor: int, *widths: int) -> np.ndarray:
        if self._accessors.describe(accessor).count != self.count:
            raise Malformed(f"accessor {accessor} does not have one value for each of its mesh's points")
        return self._accessors.read(accessor, *widths).astype(float)


class GltfMeshes:
    """Builds each glTF mesh once, as one mesh for each primitive."""

    def __init__(self, accessors: Accessors, builder: SceneBuilder) -> None:
        self._accessors = accessors
        self._builder = builder
        self._materials = GltfMaterials(accessors, builder)
        self._built: dict[tuple[int, tuple[float, ...]], list[int]] = {}

    def of(self, index: int, weights: tuple[float, ...], path: str) -> list[int]:
        if (index, weights) not in self._built:
            mesh = item(self._accessors.document.meshes, index, "mesh")
            built = self._built.setdefault((index, weights), [])
            for primitive in mesh.primitives:
                try:
                    built.append(add_surface(self._surface(primitive, weights or mesh.weights, path), self._builder))
                except Undrawable as reason:
                    self._builder.warn(f"not drawn, because {reason}", path)
        return self._built[index, weights]

    def _surface(self, primitive: Primitive, weights: Sequence[float], path: str) -> Surface:
        """Builds a primitive's surface with its morph targets' `weights`. Raises Undrawable if no triangle is sound."""
        if primitive.mode < TRIANGLES or "POSITION" not in primitive.attributes:
            raise Undrawable("it has only points or lines")
        vertices = _Vertices(primitive, self._accessors, self._builder)
        points = vertices.attribute("POSITION", 3)
        triangles = vertices.triangles
        assert points is not None
        for weight, target in zip(weights, primitive.targets, strict=False):
            if weight and "POSITION" in target:
                points += weight * vertices.stored(target["POSITION"], 3)
        check_triangles(points, triangles)

        painted = self._vertex_colours(vertices, path)
        appearance = UNTEXTURED if painted is None else GltfAppearance(np.ones(3))
        if primitive.material is not None:
            appearance = self._materials.appearance(primitive.material)
        colours = (
            to_srgb(appearance.colour) if painted is None else to_srgb(appearance.colour * painted[:, :3])[triangles]
        )
        texture = appearance.texture
        uvs = self._uvs(primitive, vertices, appearance)
        if texture >= 0 and uvs is None:
            self._builder.warn("a textured mesh has no UV set, so it is drawn in one colour", path)
            texture = NO_TEXTURE
            colours = to_srgb(appearance.colour * UNTEXTURED.colour)
        normals = None if any(weights) else vertices.attribute("NORMAL", 3)
        return Surface(points, triangles, colours, texture, uvs, None if normals is None else normals[triangles])

    def _vertex_colours(self, vertices: _Vertices, path: str) -> np.ndarray | None:
        try:
            return vertices.attribute("COLOR_0", 3, 4)
        except UnknownFilter as reason:
            self._builder.warn(f"vertex colours are ignored, because {reason}", path)
            return None

    def _uvs(self, primitive: Primitive, vertices: _Vertices, appearance: GltfAppearance) -> np.ndarray | None:
        """Reads the UVs of each corner. TEXCOORD_0 is the UV set "st", as in USD, and TEXCOORD_1 is "st1"."""
        names = (name for name in primitive.attributes if name.startswith("TEXCOORD_"))
        uv_sets = {re.sub("TEXCOORD_0?", "st", name): name for name in names}
        self._builder.uv_sets.update(uv_sets)
        name = uv_sets.get(self._builder.config.uv_set, f"TEXCOORD_{appearance.tex_coord}")
        uvs = vertices.attribute(name, 2) if appearance.texture >= 0 else None
        if uvs is None:
            return None
        return np.asarray((uvs @ appearance.uv_transform[:, :2].T + appearance.uv_transform[:, 2])[vertices.triangles])


def _triangles(order: np.ndarray, mode: int) -> np.ndarray:
    if mode == TRIANGLES:
        return order[: len(order) // 3 * 3].reshape(-1, 3)
    first = np.arange(len(order) - 2)
    if mode == FAN:
        return np.asarray(order[np.stack([first + 1, first + 2, np.zeros_like(first)], axis=1)])
    return np.asarray(order[np.stack([first, first + 1 + first % 2, first + 2 - first % 2], axis=1)])
