"""Builds the triangles of IFC products."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import ifcopenshell
import ifcopenshell.geom
import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.building.doorways import opened
from simyard.scenes.formats.surfaces import PLAIN_GREY, Surface
from simyard.scenes.model import NO_TEXTURE, SEE_THROUGH

MAX_THREADS = 8
GLASS_TRANSPARENCY = 0.25  # IfcOpenShell gives a window that has no style 0.3
_NOT_A_BODY = re.compile(
    "axis|footprint|annotation|plan|profile|box|surveypoints|clearance|lighting|cog|walkingline|boundary"
)

Entity: TypeAlias = ifcopenshell.entity_instance


@dataclass(frozen=True, eq=False)
class Shape:
    """A product's triangles in its own space, in metres, with its openings cut."""

    points: np.ndarray
    triangles: np.ndarray
    styles: np.ndarray  # (triangles, 4): sRGB from 0 to 1, and transparency


class PlacedShape(NamedTuple):
    shape: Shape
    to_world: np.ndarray  # (4, 4)

    @property
    def points(self) -> np.ndarray:
        return np.asarray(self.shape.points @ self.to_world[:3, :3].T + self.to_world[:3, 3])


def keep_only_the_body(product: Entity) -> bool:
    """Drops a product's other shapes, such as its clearance, which IfcOpenShell may draw. False if it has no body."""
    shapes = product.Representation.Representations if product.Representation else ()
    names = [str(shape.RepresentationIdentifier).lower() for shape in shapes]
    bodies = [shape for shape, name in zip(shapes, names, strict=True) if name == "body"]
    bodies = bodies or [shape for shape, name in zip(shapes, names, strict=True) if not _NOT_A_BODY.fullmatch(name)]
    if bodies and len(bodies) < len(shapes):
        # The axis stays, since IfcOpenShell joins a wall's layers by it.
        axes = [shape for shape, name in zip(shapes, names, strict=True) if name == "axis"]
        product.Representation.Representations = [*bodies, *axes]
    return bool(bodies)


def shapes_of(
    model: ifcopenshell.file, products: list[Entity], world: np.ndarray, builder: SceneBuilder
) -> dict[Entity, PlacedShape]:
    """Builds each product's shape. Products of one type share one, and those that cannot be built are absent."""
    settings = ifcopenshell.geom.settings()
    settings.set("no-normals", True)
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    shared: dict[str, Shape] = {}
    placed = {}
    triangles = 0
    for built in ifcopenshell.geom.iterator(settings, model, threads, include=products) if products else ():
        key = built.geometry.id
        if key not in shared:
            shared[key] = _shape(built.geometry)
            triangles += len(shared[key].triangles)
            builder.expect_triangles(triangles)
        local = np.reshape(built.transformation.matrix, (4, 4)).T
        placed[model.by_id(built.id)] = PlacedShape(shared[key], world @ local)
    return placed


def joined(parts: Sequence[PlacedShape]) -> PlacedShape:
    """Makes one shape of several."""
    if len(parts) == 1:
        return parts[0]
    to_world = np.eye(4)
    to_world[:3, 3] = parts[0].points[0]
    starts = np.cumsum([0, *(len(part.shape.points) for part in parts)])
    points = np.concatenate([part.points for part in parts]) - to_world[:3, 3]
    triangles = np.concatenate([part.shape.triangles + start for part, start in zip(parts, starts, strict=False)])
    return PlacedShape(Shape(points, triangles, np.concatenate([part.shape.styles for part in parts])), to_world)


def surfaces_of(shape: Shape, is_door: bool) -> Iterator[Surface]:
    """Splits a shape into glass and the rest, since lines of sight pass only through a mesh that is all glass."""
    points, kept = opened(shape.points, shape.triangles) if is_door else (shape.points, True)
    is_glass = shape.styles[:, 3] >= GLASS_TRANSPARENCY
    for chosen, texture in ((kept & ~is_glass, NO_TEXTURE), (kept & is_glass, SEE_THROUGH)):
        if chosen.any():
            colours = np.round(255 * np.clip(shape.styles[chosen, None, :3], 0, 1))
            yield Surface(points, shape.triangles[chosen], colours, texture)


def _shape(geometry: Any) -> Shape:
    styles = [(s.diffuse.r(), s.diffuse.g(), s.diffuse.b(), s.transparency) for s in geometry.materials]
    table = np.nan_to_num([*styles, (*np.divide(PLAIN_GREY, 255), 0)])  # the last is for the index -1
    points = np.reshape(geometry.verts, (-1, 3))
    triangles = np.array(geometry.faces, int).reshape(-1, 3)
    return Shape(points, triangles, table[np.array(geometry.material_ids, int)])
