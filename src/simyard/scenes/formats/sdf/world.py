"""Places the visuals of an SDF world's models."""

from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element as XmlElement

import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.building.categories import category_in
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.paths import UniquePaths
from simyard.scenes.formats.sdf.document import numbers_in, pose_of, relative_to, text_in
from simyard.scenes.formats.sdf.geometry import MeshReader, SdfGeometry
from simyard.scenes.formats.sdf.materials import GLASS, SdfMaterials
from simyard.scenes.formats.sdf.models import Model, ModelLoader
from simyard.scenes.formats.sdf.resources import Resources
from simyard.scenes.model import Element, SceneError, Undrawable, errors_naming


def read_sdf(path: Path, builder: SceneBuilder, read_mesh: MeshReader) -> None:
    """Adds a world's models to the builder, or the one model of a model's file. `read_mesh` reads a mesh's file."""
    resources = Resources(path)
    world = ModelLoader(resources, builder).world(path)
    placer = _Placer(resources, builder, read_mesh)
    placer.place_all_in(world, placer.origin, world.content.find("state"))


def files_of_sdf(path: Path, files_of_mesh: Callable[[Path], list[Path]]) -> list[Path]:
    """Finds the files of the world's models, meshes, scripts and pictures. A missing model has none."""
    resources = Resources(path)
    builder = SceneBuilder(SceneConfig(load_textures=False))
    materials = SdfMaterials(resources, builder)
    pending = [ModelLoader(resources, builder, skips_missing=True).world(path)]
    meshes = set()
    while pending:
        model = pending.pop()
        pending += model.nested
        for link in model.content.findall("link"):
            for shape in _shapes_of(link):
                materials.paint_of(shape, model.file)
                meshes.add(resources.find(text_in(shape, "geometry/mesh/uri"), model.file))
    return [*resources.files, *(file for mesh in meshes if mesh for file in files_of_mesh(mesh))]


def _shapes_of(link: XmlElement) -> list[XmlElement]:
    """Lists a link's visuals. One that has none still stops a body, by its collisions."""
    return link.findall("visual") or link.findall("collision")


class _Placer:
    def __init__(self, resources: Resources, builder: SceneBuilder, read_mesh: MeshReader) -> None:
        self.origin = builder.to_world(1.0, "z")
        self._builder = builder
        self._materials = SdfMaterials(resources, builder)
        self._geometry = SdfGeometry(resources, builder, read_mesh)
        self._paths = UniquePaths()

    def place_all_in(self, model: Model, to_world: np.ndarray, state: XmlElement | None) -> None:
        """Places a model's links and models. A saved world's `state` has where they were then, in the world's frame."""
        saved = {(own.tag, own.get("name")): own for own in (() if state is None else state)}
        for link in model.content.findall("link"):
            path = self._paths.child(model.path, link.get("name") or "link")
            if not self._builder.excludes(path):
                with errors_naming(path):
                    own = saved.get(("link", link.get("name")))
                    at = to_world @ model.frame(relative_to(link)) @ pose_of(link)
                    scale = np.diag([*numbers_in(state, "scale", (1, 1, 1)), 1])
                    self._place_link(model, link, path, to_world, self._where(own, at), scale)
        for inner in model.nested:
            own = saved.get(("model", inner.name))
            with errors_naming(inner.path):
                at = self._where(own, to_world @ model.pose_of(inner))
            # A model that only wraps an included one is that one.
            if not (model.path and len(model.nested) == 1 and model.content.find("link") is None):
                self._declare(inner)
            self.place_all_in(inner, at, own)

    def _where(self, saved: XmlElement | None, otherwise: np.ndarray) -> np.ndarray:
        return otherwise if saved is None or saved.find("pose") is None else self.origin @ pose_of(saved)

    def _declare(self, model: Model) -> None:
        wrapped = model.nested if len(model.nested) == 1 and model.content.find("link") is None else []
        category = category_in([model.name, *(own.content.get("name", "") for own in (model, *wrapped))])
        scoped = model.path[1:].replace("/", "::")
        self._builder.elements.append(Element(model.path, scoped, model.name, category, "name" if category else None))

    def _place_link(
        self, model: Model, link: XmlElement, path: str, to_world: np.ndarray, at: np.ndarray, scale: np.ndarray
    ) -> None:
        for shape in _shapes_of(link):
            prim = self._paths.child(path, shape.get("name") or shape.tag)
            frame = to_world @ model.frame(name) if (name := relative_to(shape)) else at
            paint = self._materials.paint_of(shape, model.file) if shape.tag == "visual" else GLASS
            try:
                meshes = (
                    []
                    if self._builder.excludes(prim)
                    else self._geometry.meshes_of(shape.find("geometry"), paint, model.file)
                )
            except Undrawable as reason:
                self._builder.warn(f"not drawn, because {reason}", prim)
                continue
            except SceneError as error:
                raise SceneError(f"{error}; mend it, or leave the model out with scene.exclude_prims") from None
            for mesh, inner, transforms in meshes:
                self._builder.place(mesh, prim + inner, frame @ pose_of(shape) @ scale @ transforms)
