"""Turns each kind of USD gprim into polygons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from pxr import Usd, UsdGeom
from scipy.interpolate import BSpline

from simyard.scenes.builder import MAX_COORDINATE_M, SceneBuilder
from simyard.scenes.geometry import shapes
from simyard.scenes.geometry.shapes import Shape
from simyard.scenes.model import Undrawable

SAMPLES_PER_SPAN = 4
# Each basis as weights of four control points for t^3, t^2, t and 1, then the step between spans.
_CUBIC_BASES = {
    "bezier": (np.array([[-1, 3, -3, 1], [3, -6, 3, 0], [-3, 3, 0, 0], [1, 0, 0, 0]]), 3),
    "bspline": (np.array([[-1, 3, -3, 1], [3, -6, 3, 0], [-3, 0, 3, 0], [1, 4, 1, 0]]) / 6, 1),
    "catmullRom": (np.array([[-1, 3, -3, 1], [2, -5, 4, -1], [-1, 0, 1, 0], [0, 2, 0, 0]]) / 2, 1),
}


@dataclass(frozen=True)
class Polygons:
    """A polygon mesh, as USD's points, faceVertexCounts and faceVertexIndices."""

    points: np.ndarray
    counts: np.ndarray
    indices: np.ndarray


@dataclass(frozen=True)
class _Gprim:
    prim: Usd.Prim
    time: Usd.TimeCode
    builder: SceneBuilder

    def __getitem__(self, name: str) -> Any:
        return self.prim.GetAttribute(name).Get(self.time)

    def array(self, name: str, dtype: type = float) -> np.ndarray:
        value = self[name]
        return np.array(value if value is not None else [], dtype)

    def points(self) -> np.ndarray:
        points = self.array("points")
        if not points.size:
            raise Undrawable("it has no points")
        if points.shape[1:] != (3,):
            raise Undrawable("its points are not an array of 3D vectors")
        return points

    def radii(self, count: int) -> np.ndarray:
        widths = self.array("widths")
        usual = widths.mean() if len(widths) else 1.0
        return np.full(count, (widths if len(widths) == count else usual) / 2)

    def on_axis(self, shape: Shape) -> Shape:
        return Shape(np.roll(shape.points, "ZXY".find(self["axis"]), axis=1), shape.triangles)


def polygons_of(prim: Usd.Prim, time: Usd.TimeCode, builder: SceneBuilder) -> Polygons:
    """Reads or tessellates a gprim. Raises Undrawable for one that is unsupported or malformed."""
    gprim = _Gprim(prim, time, builder)
    kind = prim.GetTypeName()
    if kind != "Mesh" and kind not in _SHAPES:
        raise Undrawable(f"{kind} prims are not supported")
    try:
        if kind == "Mesh":
            counts, indices = gprim.array("faceVertexCounts", int), gprim.array("faceVertexIndices", int)
            polygons = Polygons(gprim.points(), counts, indices)
        else:
            points, triangles = _SHAPES[kind](gprim)
            polygons = Polygons(points, np.full(len(triangles), 3), triangles.ravel())
    except (ValueError, TypeError, IndexError):
        raise Undrawable("its attributes have the wrong type or length") from None
    if not (polygons.counts >= 3).any():
        raise Undrawable("it has no faces")
    if polygons.counts.min() < 0 or polygons.counts.sum() != len(polygons.indices):
        raise Undrawable("faceVertexCounts does not match faceVertexIndices")
    if polygons.indices.min() < 0 or polygons.indices.max() >= len(polygons.points):
        raise Undrawable("a face uses a point that does not exist")
    if not (np.abs(polygons.points) < MAX_COORDINATE_M).all():
        raise Undrawable("a point is not finite")
    builder.expect_triangles(int(np.maximum(polygons.counts - 2, 0).sum()))
    return polygons


def _plane(gprim: _Gprim) -> Shape:
    # The schema lays width along Z when the axis is X, and along X otherwise.
    sides = (gprim["width"], gprim["length"])
    return gprim.on_axis(shapes.rectangle(*(sides if gprim["axis"] == "Z" else sides[::-1])))


def _points(gprim: _Gprim) -> Shape:
    centres = gprim.points()
    bead = shapes.sphere(1, segments=4)
    gprim.builder.expect_triangles(len(centres) * len(bead.triangles))
    points = centres[:, None] + gprim.radii(len(centres))[:, None, None] * bead.points
    triangles = bead.triangles + len(bead.points) * np.arange(len(centres))[:, None, None]
    return Shape(points.reshape(-1, 3), triangles.reshape(-1, 3))


def _tet_mesh(gprim: _Gprim) -> Shape:
    surface = UsdGeom.TetMesh.ComputeSurfaceFaces(UsdGeom.TetMesh(gprim.prim), gprim.time)
    return Shape(gprim.points(), np.array(surface, int).reshape(-1, 3))


def _curves(gprim: _Gprim) -> Shape:
    points = gprim.points()
    counts = gprim.array("curveVertexCounts", int)
    gprim.builder.expect_triangles(12 * len(points))
    kind = gprim.prim.GetTypeName()
    if kind != "BasisCurves":
        gprim.builder.warn("drawn as straight lines between its control points", gprim.prim.GetPath())
    basis = gprim["basis"] if kind == "BasisCurves" and gprim["type"] == "cubic" else None
    wrap = gprim["wrap"] if kind == "BasisCurves" else None
    paths = [_curve_path(controls, basis, wrap) for controls in np.split(points, np.cumsum(counts)[:-1])]
    return shapes.joined([shapes.tube(path, r) for path, r in zip(paths, gprim.radii(len(paths)), strict=True)])


def _curve_path(controls: np.ndarray, basis: str | None, wrap: str | None) -> np.ndarray:
    if wrap == "periodic":
        controls = np.concatenate([controls, controls[: 3 if basis in ("bspline", "catmullRom") else 1]])
    elif wrap == "pinned" and basis in ("bspline", "catmullRom"):
        controls = np.vstack([2 * controls[0] - controls[1], controls, 2 * controls[-1] - controls[-2]])
    if basis not in _CUBIC_BASES:
        return controls
    matrix, step = _CUBIC_BASES[basis]
    spans = controls[np.arange(0, len(controls) - 3, step)[:, None] + np.arange(4)]
    samples = np.vander(np.linspace(0, 1, SAMPLES_PER_SPAN + 1), 4) @ matrix @ spans
    return np.vstack([samples[:, :-1].reshape(-1, 3), samples[-1, -1]])


def _nurbs_patch(gprim: _Gprim) -> Shape:
    points = gprim.points()
    weights = gprim.array("pointWeights")
    gprim.builder.expect_triangles(2 * SAMPLES_PER_SPAN**2 * len(points))
    if gprim.prim.GetAttribute("trimCurve:counts").HasAuthoredValue():
        gprim.builder.warn("drawn without its trim curves", gprim.prim.GetPath())
    grid = np.c_[points, np.ones(len(points))] * (weights[:, None] if len(weights) else 1)
    grid = grid.reshape(gprim["vVertexCount"], gprim["uVertexCount"], 4)
    for axis, name in enumerate("vu"):
        knots = gprim.array(f"{name}Knots")
        degree = gprim[f"{name}Order"] - 1
        at = np.linspace(knots[degree], knots[-degree - 1], SAMPLES_PER_SPAN * grid.shape[axis] + 1)
        grid = BSpline(knots, grid, degree, axis=axis)(at)
    return shapes.sheet(grid[..., :3] / grid[..., 3:])


_SHAPES: dict[str, Callable[[_Gprim], Shape]] = {
    "Cube": lambda g: shapes.box([g["size"]] * 3),
    "Sphere": lambda g: shapes.sphere(g["radius"]),
    "Cone": lambda g: g.on_axis(shapes.cylinder(g["radius"], 0, g["height"])),
    "Cylinder": lambda g: g.on_axis(shapes.cylinder(g["radius"], g["radius"], g["height"])),
    "Cylinder_1": lambda g: g.on_axis(shapes.cylinder(g["radiusBottom"], g["radiusTop"], g["height"])),
    "Capsule": lambda g: g.on_axis(shapes.capsule(g["radius"], g["radius"], g["height"])),
    "Capsule_1": lambda g: g.on_axis(shapes.capsule(g["radiusBottom"], g["radiusTop"], g["height"])),
    "Plane": _plane,
    "Points": _points,
    "TetMesh": _tet_mesh,
    "BasisCurves": _curves,
    "NurbsCurves": _curves,
    "HermiteCurves": _curves,
    "NurbsPatch": _nurbs_patch,
}
