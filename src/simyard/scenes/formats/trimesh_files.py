"""Reads glTF, GLB and OBJ files as version 1 of the rules did, for the pages of its records. No new run uses it."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from simyard.scenes.builder import MAX_COORDINATE_M, Y_UP_TO_Z_UP, SceneBuilder
from simyard.scenes.formats.surfaces import PLAIN_GREY
from simyard.scenes.geometry.shading import estimated_normals, packed_normals, to_srgb
from simyard.scenes.model import NO_TEXTURE, SEE_THROUGH, Mesh, SceneError, Texture
from simyard.scenes.textures import PendingTexture, shrunk_size, texture_pixels


class _ReportingResolver(trimesh.resolvers.FilePathResolver):  # type: ignore[misc]
    """Warns of each missing material or picture, which trimesh would pass over in silence."""

    def __init__(self, path: Path, builder: SceneBuilder) -> None:
        super().__init__(str(path))
        self._builder = builder

    def get(self, name: str) -> bytes:
        try:
            return bytes(super().get(name))
        except (OSError, ValueError):
            self._builder.warn("a file that the scene refers to is missing", name)
            raise


def read_with_trimesh(path: Path, builder: SceneBuilder) -> None:
    """Adds all that the file draws to the builder."""
    loaded = _load(path, builder)
    meshes: dict[str, int] = {}
    textures: dict[tuple[int, float], int] = {}
    for node in loaded.graph.nodes_geometry:
        transform, name = loaded.graph[node]
        geometry = loaded.geometry[name]
        paths = _paths_down_to(node, loaded.graph)
        if any(builder.excludes(path) for path in paths):
            continue
        if not isinstance(geometry, trimesh.Trimesh) or not len(geometry.faces):
            builder.warn("not drawn, because it has no faces", paths[-1])
        elif not (np.abs(geometry.vertices) < MAX_COORDINATE_M).all():
            builder.warn("not drawn, because a point is not finite", paths[-1])
        elif not 0 <= geometry.faces.min() <= geometry.faces.max() < len(geometry.vertices):
            builder.warn("not drawn, because a face uses a point that does not exist", paths[-1])
        else:
            if name not in meshes:
                builder.expect_triangles(len(geometry.faces))
                meshes[name] = builder.add_mesh(_mesh(geometry, paths[-1], builder, textures))
            builder.place(meshes[name], paths[-1], (Y_UP_TO_Z_UP @ transform)[None])


def _load(path: Path, builder: SceneBuilder) -> Any:
    kind = path.suffix.lower().lstrip(".")
    source = path.read_bytes() if kind == "glb" else path.read_text("utf-8-sig", errors="replace").encode()
    options = {"split_objects": True, "group_material": False} if kind == "obj" else {}
    stream = trimesh.util.wrap_as_stream(source)
    resolver = _ReportingResolver(path, builder)
    try:
        return trimesh.load_scene(stream, kind, resolver, process=False, **options)
    except Exception as error:  # trimesh raises whatever the broken byte happens to cause
        raise SceneError(f"not a readable .{kind} file: {error}") from None


def _paths_down_to(node: str, graph: Any) -> list[str]:
    names: list[str] = []
    while node != graph.base_frame:
        names.insert(0, re.sub(r"[/\s]+", "_", str(node)))
        node = graph.transforms.parents[node]
    return ["/" + "/".join(names[: depth + 1]) for depth in range(max(len(names), 1))]


def _mesh(geometry: Any, path: str, builder: SceneBuilder, textures: dict[tuple[int, float], int]) -> Mesh:
    points = np.array(geometry.vertices)
    triangles = np.array(geometry.faces)
    visual = geometry.visual
    uvs = np.zeros((len(triangles), 3, 2), np.float32)
    colours = np.empty((len(triangles), 3, 3), np.uint8)
    colours[:] = PLAIN_GREY
    texture = NO_TEXTURE
    if visual.kind == "vertex":
        colours[:] = visual.vertex_colors[triangles, :3]
    elif visual.kind == "face":
        colours[:] = visual.face_colors[:, None, :3]
    elif visual.kind == "texture":
        colour, image, cutoff = _appearance(visual.material)
        if getattr(visual.material, "alphaMode", None) == "BLEND":
            builder.warn("translucency is drawn as a cut-out at half opacity", path)
        if visual.uv is not None:
            builder.uv_sets.add("st")
            uvs[:] = np.nan_to_num(visual.uv[triangles], posinf=0, neginf=0)
        if colour[3] < 255 * cutoff:
            texture = SEE_THROUGH
        elif image is not None and visual.uv is not None and builder.config.load_textures:
            key = (id(image), cutoff)
            if key not in textures:
                textures[key] = builder.add_texture(_pending_texture(image, cutoff, path, builder))
            texture = textures[key]
        colours[:] = PLAIN_GREY if image is not None and texture == NO_TEXTURE else colour[:3]
    normals = packed_normals(estimated_normals(points, triangles))
    return Mesh.of(points, triangles, normals, uvs, colours, np.full(len(triangles), texture))


def _pending_texture(image: Any, cutoff: float, path: str, builder: SceneBuilder) -> PendingTexture:
    def decode() -> Texture | None:
        try:
            return Texture(texture_pixels(image), alpha_cutoff=cutoff)
        except OSError:
            builder.warn("a texture is damaged", path)
            return None

    return PendingTexture(shrunk_size(image), decode, PLAIN_GREY)


def _appearance(material: Any) -> tuple[np.ndarray, Any, float]:
    """The sRGB colour with its alpha, the picture if there is one, and the alpha below which nothing is drawn."""
    if not isinstance(material, trimesh.visual.material.PBRMaterial):
        # With no Kd line trimesh supplies a dark grey, which would dim the picture.
        tinted = material.image is None or "kd" in material.kwargs
        return material.diffuse if tinted else np.full(4, 255), material.image, 0.0
    factor = np.full(4, 255) if material.baseColorFactor is None else material.baseColorFactor
    cutoff = {"MASK": material.alphaCutoff or 0.5, "BLEND": 0.5}.get(material.alphaMode, 0.0)
    return np.append(to_srgb(factor[:3] / 255), factor[3]), material.baseColorTexture, cutoff
