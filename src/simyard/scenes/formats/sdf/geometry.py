"""Builds the meshes of an SDF <geometry>."""

import functools
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from simyard.scenes.builder import Placement, SceneBuilder
from simyard.scenes.formats.paths import path_part
from simyard.scenes.formats.sdf.document import numbers_in, text_in
from simyard.scenes.formats.sdf.materials import Paint
from simyard.scenes.formats.sdf.resources import Resources
from simyard.scenes.formats.surfaces import Surface, add_surface
from simyard.scenes.geometry import shapes
from simyard.scenes.geometry.shading import estimated_normals, unit
from simyard.scenes.model import SceneError, Undrawable, errors_naming

MeshReader = Callable[[Path, SceneBuilder], None]

# Shapes of one metre each way, so that all boxes of one colour share a mesh.
_UNIT_SHAPES: dict[str, Callable[[], shapes.Shape]] = {
    "box": lambda: shapes.box((1, 1, 1)),
    "cone": lambda: shapes.cylinder(0.5, 0, 1),
    "cylinder": lambda: shapes.cylinder(0.5, 0.5, 1),
    "ellipsoid": lambda: shapes.sphere(0.5),
    "plane": lambda: shapes.rectangle(1, 1),
    "sphere": lambda: shapes.sphere(0.5),
}


class SdfGeometry:
    """Reads each mesh file once, and builds each simple shape once for each paint."""

    def __init__(self, resources: Resources, builder: SceneBuilder, read_mesh: MeshReader) -> None:
        self._resources = resources
        self._builder = builder
        self._read_mesh = read_mesh
        self._placements_in = functools.cache(self._read_file)
        self._unit_mesh = functools.cache(lambda kind, paint: self._add(_UNIT_SHAPES[kind](), paint, kind))
        self._repainted = functools.cache(lambda mesh, paint: builder.add_repainted(mesh, *paint[:2]))

    def meshes_of(self, geometry: Element | None, paint: Paint | None, file: Path) -> list[Placement]:
        """Raises SceneError for a mesh file that is missing, and Undrawable for a kind of shape that is not read."""
        shape = None if geometry is None else next(iter(geometry), None)
        if shape is None or shape.tag == "empty":
            return []
        if shape.tag == "mesh":
            return self._from_file(shape, paint, file)
        paint = paint or Paint()
        if shape.tag in _UNIT_SHAPES:
            return [Placement(self._unit_mesh(shape.tag, paint), "", _stretch(shape)[None])]
        if shape.tag == "capsule":
            radius, length = numbers_in(shape, "radius", (0.5,))[0], numbers_in(shape, "length", (1,))[0]
            return [Placement(self._add(shapes.capsule(radius, radius, length), paint, shape.tag), "", np.eye(4)[None])]
        if shape.tag == "polyline" and geometry is not None:
            return [Placement(self._add(_prism(geometry), paint, "box"), "", np.eye(4)[None])]
        raise Undrawable(f"a <{shape.tag}> is not read")

    def _from_file(self, mesh: Element, paint: Paint | None, file: Path) -> list[Placement]:
        uri = text_in(mesh, "uri")
        found = self._resources.find(uri, file)
        if found is None or not found.is_file():
            raise SceneError(f"its mesh {uri or '(no <uri>)'} is missing")
        placements = self._placements_in(found)
        if name := text_in(mesh, "submesh/name"):
            placements = [own for own in placements if path_part(name) in own.path.split("/")]
        if not placements:
            raise SceneError(f"its mesh {uri} has nothing to draw{f' that is named {name}' if name else ''}")
        scale = np.diag([*numbers_in(mesh, "scale", (1, 1, 1)), 1])
        if text_in(mesh, "submesh/center") in ("true", "1"):
            scale[:3, 3] = -scale[:3, :3] @ self._builder.middle_of(placements)
        return [
            Placement(self._repainted(mesh, paint) if paint else mesh, path, scale @ at)
            for mesh, path, at in placements
        ]

    def _read_file(self, file: Path) -> list[Placement]:
        with self._builder.holding_back() as placements, errors_naming(file):
            self._read_mesh(file, self._builder)
        return placements

    def _add(self, shape: shapes.Shape, paint: Paint, kind: str) -> int:
        corners = shape.points[shape.triangles]
        # Each face gets the whole picture, seen along the axis that it faces.
        facing = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])).argmax(axis=1)
        axes = np.array([(1, 2), (0, 2), (0, 1)])[facing]
        uvs = (np.take_along_axis(corners, axes[:, None], axis=2) + 0.5) * paint.uv_scale
        normals = estimated_normals(shape.points, shape.triangles, smooth=kind not in ("box", "plane"))
        surface = Surface(shape.points, shape.triangles, np.array(paint.colour), paint.texture, uvs, normals)
        return add_surface(surface, self._builder)


def _stretch(shape: Element) -> np.ndarray:
    """Gives the transform from a unit shape to this one."""
    transform = np.eye(4)
    if shape.tag == "plane":
        up = unit(numbers_in(shape, "normal", (0, 0, 1)))
        sideways = unit(np.cross((0, 1, 0) if abs(up[1]) < 0.9 else (0, 0, -1), up))
        transform[:3, :3] = np.array([sideways, np.cross(up, sideways), up]).T * [*numbers_in(shape, "size", (1, 1)), 1]
    elif shape.tag in ("box", "ellipsoid"):
        sides = (
            numbers_in(shape, "size", (1, 1, 1)) if shape.tag == "box" else 2 * numbers_in(shape, "radii", (1, 1, 1))
        )
        transform[:3, :3] = np.diag(sides)
    else:
        width = 2 * numbers_in(shape, "radius", (1,))[0]
        transform[:3, :3] = np.diag(
            [width, width, width if shape.tag == "sphere" else numbers_in(shape, "length", (1,))[0]]
        )
    return transform


def _prism(geometry: Element) -> shapes.Shape:
    """Extrudes a geometry's polylines. One that lies inside another is a hole in it."""
    from trimesh.creation import extrude_polygon

    outline = shapely.Polygon()
    for line in geometry.findall("polyline"):
        corners = [numbers_in(point, ".", (0, 0)) for point in line.findall("point")]
        if len(corners) >= 3:
            outline = outline.symmetric_difference(shapely.Polygon(corners).buffer(0))
    height = numbers_in(geometry, "polyline/height", (1,))[0]
    if outline.is_empty or height <= 0:
        raise Undrawable("its polyline encloses nothing")
    solids = (extrude_polygon(part, height) for part in shapely.get_parts(outline))
    return shapes.joined([shapes.Shape(np.asarray(own.vertices), np.asarray(own.faces)) for own in solids])
