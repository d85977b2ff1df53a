"""Places an IFC model's elements, and makes rooms of its spaces."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ifcopenshell
import ifcopenshell.geom
import numpy as np
import shapely
from ifcopenshell.util import placement, unit

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.ifc.doors import opened
from simyard.scenes.formats.ifc.element_paths import ElementPaths
from simyard.scenes.formats.ifc.step_file import open_model
from simyard.scenes.formats.surfaces import PLAIN_GREY, Surface, add_surface, check_triangles
from simyard.scenes.model import NO_TEXTURE, SEE_THROUGH, Region, SceneError, Storey, Undrawable

MAX_THREADS = 8
GLASS_TRANSPARENCY = 0.25  # IfcOpenShell gives a window that has no style 0.3
MIN_ROOM_M2 = 0.1
OUTLINE_TOLERANCE_M = 0.001
_NOT_SOLID = ("IfcFeatureElement", "IfcVirtualElement", "IfcSpatialZone", "IfcExternalSpatialElement")


@dataclass(frozen=True, eq=False)
class _Shape:
    """An element's triangles in its own space, in metres, with its openings cut."""

    points: np.ndarray
    triangles: np.ndarray
    styles: np.ndarray  # (triangles, 4): sRGB from 0 to 1, and transparency


def read_ifc(path: Path, builder: SceneBuilder) -> None:
    """Adds the model's elements, spaces and storeys to the builder."""
    model = open_model(path, builder)
    try:
        _read_model(model, builder)
    except (RuntimeError, AssertionError, AttributeError, TypeError, IndexError, ValueError, KeyError) as error:
        # IfcOpenShell checks an attribute's type only when it is used.
        raise SceneError(f"not a readable IFC file: an entity does not fit its schema ({error})") from None


def _read_model(model: ifcopenshell.file, builder: SceneBuilder) -> None:
    if not model.by_type("IfcProject"):
        raise SceneError("not a readable IFC file: it has no IfcProject, and so no units")
    metres = unit.calculate_unit_scale(model)
    world = builder.to_world(metres, "z") @ np.diag([1 / metres] * 3 + [1])  # IfcOpenShell's shapes are in metres
    for storey in model.by_type("IfcBuildingStorey"):
        origin = np.array([0, 0, storey.Elevation or 0], float)
        if storey.ObjectPlacement:  # Elevation is measured from the building, which may not be at zero
            origin = placement.get_local_placement(storey.ObjectPlacement)[:3, 3]
        builder.storeys.append(Storey(_label(storey.Name) or "storey", float(world[2, :3] @ origin * metres)))

    kinds = ("IfcElement", "IfcSpace", "IfcSite", *(() if model.schema == "IFC4X3" else ("IfcProxy",)))
    products = [product for kind in kinds for product in model.by_type(kind) if _has_body(product)]
    if not products:
        raise SceneError("the IFC model has no element with a 3D body")
    builder.expect_instances(len(products))
    namer = ElementPaths()
    paths = {product: namer.of(product) for product in sorted(products, key=lambda product: product.id())}
    paths = {product: path for product, path in paths.items() if not builder.excludes_any_part(path)}
    shapes = dict(_shapes(model, list(paths), builder)) if paths else {}
    meshes: dict[tuple[_Shape, bool], list[int]] = {}
    for product, path in paths.items():
        try:
            if product.id() not in shapes:
                raise Undrawable("IfcOpenShell could not build its shape")
            shape, local = shapes[product.id()]
            check_triangles(shape.points, shape.triangles)
            if product.is_a("IfcSpace"):
                builder.regions += _rooms(_label(product.LongName) or _label(product.Name), shape, world @ local)
                continue
            key = (shape, product.is_a("IfcDoor"))
            if key not in meshes:
                meshes[key] = [add_surface(surface, builder) for surface in _surfaces(*key)]
            for mesh in meshes[key]:
                builder.place(mesh, path, (world @ local)[None])
        except Undrawable as reason:
            builder.warn(f"left out, because {reason}", path)
    if model.schema != "IFC2X3" and model.by_type("IfcSurfaceStyleWithTextures"):
        builder.warn("IFC textures are not drawn")


def _has_body(product: ifcopenshell.entity_instance) -> bool:
    if not product.Representation or any(product.is_a(kind) for kind in _NOT_SOLID):
        return False
    flat = ("Axis", "FootPrint", "Annotation", "Plan", "Profile", "Box", "SurveyPoints", "Clearance", "Lighting")
    return any(shape.RepresentationIdentifier not in flat for shape in product.Representation.Representations)


def _shapes(
    model: ifcopenshell.file, products: list[ifcopenshell.entity_instance], builder: SceneBuilder
) -> Iterator[tuple[int, tuple[_Shape, np.ndarray]]]:
    """Yields each product's id, with its shape and placement. Products of one type share a shape."""
    settings = ifcopenshell.geom.settings()
    settings.set("no-normals", True)
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    shared: dict[str, _Shape] = {}
    triangles = 0
    for built in ifcopenshell.geom.iterator(settings, model, threads, include=products):
        key = built.geometry.id
        if key not in shared:
            shared[key] = _shape(built.geometry)
            triangles += len(shared[key].triangles)
            builder.expect_triangles(triangles)
        yield built.id, (shared[key], np.reshape(built.transformation.matrix, (4, 4)).T)


def _shape(geometry: Any) -> _Shape:
    styles = [(s.diffuse.r(), s.diffuse.g(), s.diffuse.b(), s.transparency) for s in geometry.materials]
    table = np.nan_to_num([*styles, (*np.divide(PLAIN_GREY, 255), 0)])  # the last is for the index -1
    points = np.reshape(geometry.verts, (-1, 3))
    triangles = np.array(geometry.faces, int).reshape(-1, 3)
    return _Shape(points, triangles, table[np.array(geometry.material_ids, int)])


def _surfaces(shape: _Shape, is_door: bool) -> Iterator[Surface]:
    """Splits a shape into glass and the rest, since lines of sight pass only through a mesh that is all glass."""
    points, kept = opened(shape.points, shape.triangles) if is_door else (shape.points, True)
    is_glass = shape.styles[:, 3] >= GLASS_TRANSPARENCY
    for chosen, texture in ((kept & ~is_glass, NO_TEXTURE), (kept & is_glass, SEE_THROUGH)):
        if chosen.any():
            colours = np.round(255 * np.clip(shape.styles[chosen, None, :3], 0, 1))
            yield Surface(points, shape.triangles[chosen], colours, texture)


def _rooms(name: str, shape: _Shape, to_world: np.ndarray) -> list[Region]:
    """Makes rooms of a space: its shadow on the floor, between its lowest and highest points."""
    points = shape.points @ to_world[:3, :3].T + to_world[:3, 3]
    faces = shapely.polygons(points[shape.triangles, :2])
    shadow = shapely.union_all(faces[shapely.area(faces) > OUTLINE_TOLERANCE_M**2], grid_size=OUTLINE_TOLERANCE_M)
    parts = [part.simplify(OUTLINE_TOLERANCE_M) for part in shapely.get_parts(shadow) if part.area >= MIN_ROOM_M2]
    heights = (float(points[:, 2].min()), float(points[:, 2].max()))
    return [Region(name or "room", "room", np.array(part.exterior.coords[:-1]), heights) for part in parts]


def _label(text: object) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in str(text or "")).split())
