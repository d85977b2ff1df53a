"""The painted solids that everything in the flat is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation

from simyard.scenes.generate.solids import Paint, Span
from simyard.scenes.geometry import shapes
from simyard.scenes.geometry.shading import estimated_normals, unit
from simyard.scenes.geometry.shapes import Shape


@dataclass(frozen=True, eq=False)
class FlatPart:
    """One solid with one paint."""

    shape: Shape
    normals: np.ndarray  # (triangles, 3, 3)
    paint: Paint
    uvs: np.ndarray | None = None  # (points, 2)


def solid(shape: Shape, paint: Paint) -> FlatPart:
    return FlatPart(shape, estimated_normals(*shape), paint)


def block(x: Span, y: Span, z: Span, paint: Paint, rounding: float = 0.0) -> FlatPart:
    low, high = np.sort([x, y, z]).T
    if not rounding:
        return solid(shapes.box(high - low).moved((low + high) / 2), paint)
    half = (high - low) / 2
    rounding = min(rounding, 0.99 * half.min())
    stops = [np.array([-h, rounding - h, h - rounding, h]) for h in half]
    faces = []
    for axis in range(3):
        u, v = np.meshgrid(stops[(axis + 1) % 3], stops[(axis + 2) % 3])
        for sign in (1, -1):
            faces.append(shapes.sheet(np.roll(np.dstack([np.full_like(u, sign * half[axis]), u, sign * v]), axis, 2)))
    points, triangles = shapes.joined(faces)
    core = np.clip(points, rounding - half, half - rounding)
    outward = unit(points - core)
    return FlatPart(Shape(core + rounding * outward + (low + high) / 2, triangles), outward[triangles], paint)


def post(x: float, y: float, z: Span, radius: float, paint: Paint, top_radius: float | None = None) -> FlatPart:
    segments = 20 if radius > 0.04 else 12
    shape = shapes.cylinder(radius, radius if top_radius is None else top_radius, z[1] - z[0], segments)
    return solid(shape.moved((x, y, sum(z) / 2)), paint)


def ball(centre: Sequence[float], radii: Sequence[float] | float, paint: Paint) -> FlatPart:
    points, triangles = shapes.sphere(1, 12)
    return FlatPart(Shape(points * radii + centre, triangles), unit(points / radii)[triangles], paint)


def rod(path: Sequence[Sequence[float]], radius: float, paint: Paint) -> FlatPart:
    return solid(shapes.tube(np.array(path, float), radius, 10), paint)


def disc(x: float, y: float, z: float, radius: float, depth: float, paint: Paint) -> FlatPart:
    """A cylinder whose face looks along -Y."""
    return moved([post(0, 0, (0, depth), radius, paint)], (x, y, z), tilt_deg=90)[0]


def panel(x: Span, y: float, z: Span, picture: Image.Image) -> FlatPart:
    """An upright picture that faces -Y."""
    shape = shapes.sheet(np.array([[(across, y, up) for across in x] for up in z]))
    return replace(solid(shape, picture), uvs=np.array([(0, 0), (1, 0), (0, 1), (1, 1)], float))


def mapped(part: FlatPart, axes: tuple[int, int], u: Span, v: Span) -> FlatPart:
    """Stretches the part's picture over the given spans of two axes."""
    low, high = np.transpose([u, v])
    return replace(part, uvs=(part.shape.points[:, axes] - low) / (high - low))


def moved(
    parts: Sequence[FlatPart], offset: Sequence[float], turn_deg: float = 0, tilt_deg: float = 0
) -> list[FlatPart]:
    rotation = Rotation.from_euler("xz", [tilt_deg, turn_deg], degrees=True).as_matrix().T
    placed = (Shape(part.shape.points @ rotation + offset, part.shape.triangles) for part in parts)
    return [replace(old, shape=new, normals=old.normals @ rotation) for old, new in zip(parts, placed, strict=True)]
