"""Reads one or several IFC models as one building."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import ifcopenshell
import numpy as np
from ifcopenshell.util import placement, unit

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.building.doorways import doorway_of
from simyard.scenes.formats.ifc.element_paths import ElementPaths, plain_text
from simyard.scenes.formats.ifc.elements import described, is_fire_exit, nested_families, whole_of
from simyard.scenes.formats.ifc.floors import lay_floors
from simyard.scenes.formats.ifc.shapes import (
    Entity,
    PlacedShape,
    Shape,
    joined,
    keep_only_the_body,
    shapes_of,
    surfaces_of,
)
from simyard.scenes.formats.ifc.spaces import read_spaces
from simyard.scenes.formats.ifc.step_file import open_model
from simyard.scenes.formats.surfaces import add_surface, check_triangles
from simyard.scenes.model import FLOOR_SLACK_M, SceneError, Storey, Undrawable, errors_naming

UPSTAIRS_M = 2.0  # an outer door this far above the ground leads to a balcony or a roof
MAX_APART_M = 100.0  # between the files of one building
_NOT_SOLID = ("IfcFeatureElement", "IfcVirtualElement", "IfcSpatialZone", "IfcExternalSpatialElement")


def read_ifc(paths: Sequence[Path], builder: SceneBuilder) -> None:
    """Adds the models' elements, spaces and storeys to the builder. What several files hold is taken once."""
    reader = _Reader(builder)
    for path in paths:
        with errors_naming(path):
            model = open_model(path, builder)
            try:
                reader.read(model)
            except (RuntimeError, AssertionError, AttributeError, TypeError, IndexError, ValueError, KeyError) as error:
                # IfcOpenShell checks an attribute's type only when it is used.
                raise SceneError(f"not a readable IFC file: an entity does not fit its schema ({error})") from None
    reader.finish()


class _Reader:
    def __init__(self, builder: SceneBuilder) -> None:
        self._builder = builder
        self._namer = ElementPaths()
        self._known_ids: set[str] = set()
        self._meshes: dict[tuple[Shape, bool], list[int]] = {}
        self._solids: list[PlacedShape] = []
        self._stairs: list[PlacedShape] = []
        self._fire_exits: set[str] = set()
        self._ground: float | None = None

    def read(self, model: ifcopenshell.file) -> None:
        builder = self._builder
        if not model.by_type("IfcProject"):
            raise SceneError("not a readable IFC file: it has no IfcProject, and so no units")
        metres = unit.calculate_unit_scale(model)
        to_world = builder.to_world(metres, "z")
        world = to_world @ np.diag([1 / metres] * 3 + [1])  # IfcOpenShell's shapes are in metres
        elevations = self._read_storeys(model, to_world)
        kinds = ("IfcElement", "IfcSpace", "IfcSite", *(() if model.schema == "IFC4X3" else ("IfcProxy",)))
        products = sorted((product for kind in kinds for product in model.by_type(kind)), key=lambda own: own.id())
        products = [product for product in products if not any(map(product.is_a, _NOT_SOLID))]
        bodies = set(filter(keep_only_the_body, products))
        if not bodies:
            raise SceneError("the IFC model has no element with a 3D body")
        builder.expect_instances(len(bodies))
        self._namer.begin_file()
        new = [product for product in products if product.GlobalId not in self._known_ids]
        self._known_ids.update(product.GlobalId for product in products)
        # Those with a body are numbered first, so that a number does not depend on what is never drawn.
        wanted = [product for product in new if product in bodies]
        wanted += [own for own in new if own not in bodies and any(map(own.is_a, ("IfcDoor", "IfcWindow", "IfcSpace")))]
        paths = {product: self._namer.of(product) for product in wanted}
        paths = {product: path for product, path in paths.items() if not builder.excludes_any_part(path)}
        shapes = shapes_of(model, [product for product in paths if product in bodies], world, builder)
        for product in filter(bodies.__contains__, paths):
            self._check(product, paths[product], shapes)
        self._check_it_is_near(shapes)
        spaces = [product for product in paths if product.is_a("IfcSpace")]
        read_spaces(model, spaces, shapes, elevations, world, builder)
        self._read_elements({own: path for own, path in paths.items() if not own.is_a("IfcSpace")}, shapes, to_world)
        if model.schema != "IFC2X3" and model.by_type("IfcSurfaceStyleWithTextures"):
            builder.warn("IFC textures are not drawn")

    def finish(self) -> None:
        builder = self._builder
        lay_floors(self._solids, self._stairs, builder)
        outer = [own for own in builder.elements if own.category == "door" and own.is_external and own.doorway]
        feet = {own: float(own.doorway.middle[2]) for own in outer if own.doorway}
        ground = max(min(feet.values(), default=0), -np.inf if self._ground is None else self._ground)
        upstairs = {own for own in outer if feet[own] > ground + UPSTAIRS_M and own.id not in self._fire_exits}
        for door in filter(upstairs.__contains__, outer):
            builder.warn("an outer door above the ground floor is not taken for an exit", door.path)
        builder.elements = [replace(own, is_external=False) if own in upstairs else own for own in builder.elements]

    def _read_storeys(self, model: ifcopenshell.file, to_world: np.ndarray) -> dict[Entity, float]:
        elevations = {}
        for storey in model.by_type("IfcBuildingStorey"):
            origin = np.array([0, 0, storey.Elevation or 0], float)
            if storey.ObjectPlacement:  # Elevation is measured from the building, which may not be at zero
                origin = placement.get_local_placement(storey.ObjectPlacement)[:3, 3]
            elevations[storey] = float(to_world[2, :3] @ origin)
        earlier = [storey.elevation for storey in self._builder.storeys]
        for storey, elevation in elevations.items():
            if all(abs(elevation - other) > FLOOR_SLACK_M for other in earlier):
                self._builder.storeys.append(Storey(plain_text(storey.Name) or "storey", elevation))
        if self._ground is None and elevations:
            self._ground = elevations[min(elevations, key=lambda storey: abs(storey.Elevation or 0))]
        return elevations

    def _check(self, product: Entity, path: str, shapes: dict[Entity, PlacedShape]) -> None:
        try:
            if product not in shapes:
                raise Undrawable("IfcOpenShell could not build its shape")
            check_triangles(shapes[product].shape.points, shapes[product].shape.triangles)
        except Undrawable as reason:
            shapes.pop(product, None)
            self._builder.warn(f"left out, because {reason}", path)

    def _check_it_is_near(self, shapes: dict[Entity, PlacedShape]) -> None:
        if self._solids and shapes:
            old, new = (np.array([shape.points[0] for shape in own]) for own in (self._solids, shapes.values()))
            gap = float(np.maximum(old.min(axis=0) - new.max(axis=0), new.min(axis=0) - old.max(axis=0)).max())
            if gap > MAX_APART_M:
                raise SceneError(f"it lies {gap:,.0f} m from the files before it; export them all with one origin")

    def _read_elements(self, paths: dict[Entity, str], shapes: dict[Entity, PlacedShape], to_world: np.ndarray) -> None:
        drawn = {product: shapes[product] for product in paths if product in shapes}
        hosts = nested_families(drawn)
        pieces: dict[Entity, list[Entity]] = defaultdict(list)
        for product in paths:
            pieces[whole_of(hosts.get(product, product))].append(product)
        for whole, own in pieces.items():
            element = described(whole, self._namer.of(whole))
            parts = {paths[piece]: drawn[piece] for piece in own if piece in drawn}
            if whole.is_a("IfcDoor") and parts:
                parts = {element.path: joined(list(parts.values()))}
                element = replace(element, doorway=doorway_of(parts[element.path].points))
                self._fire_exits |= {element.id} if element.is_external and is_fire_exit(whole) else set()
            if not parts:
                at = placement.get_local_placement(whole.ObjectPlacement)[:3, 3] if whole.ObjectPlacement else (0, 0, 0)
                element = replace(element, origin=to_world[:3, :3] @ at)
            self._builder.elements.append(element)
            for path, part in parts.items():
                self._place(part, path, whole.is_a("IfcDoor"))
            self._solids += parts.values()
            self._stairs += parts.values() if element.category in ("stair", "ramp") else ()

    def _place(self, part: PlacedShape, path: str, is_door: bool) -> None:
        key = (part.shape, is_door)
        if key not in self._meshes:
            self._meshes[key] = [add_surface(surface, self._builder) for surface in surfaces_of(*key)]
        for mesh in self._meshes[key]:
            self._builder.place(mesh, path, part.to_world[None])
