"""The painted solids that things are made of, with a normal at each point so that light can be painted on them."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from simyard.scenes.geometry import shapes
from simyard.scenes.geometry.shading import CREASE_COSINE, unit

Span = tuple[float, float]
Points = Sequence[Sequence[float]] | np.ndarray
Paint = str | Image.Image  # a CSS colour or a picture


class Glossy(str):
    """A colour that takes highlights."""


class Wood(str):
    """A colour with a grain."""


class Part(NamedTuple):
    """One solid with one paint."""

    points: np.ndarray
    normals: np.ndarray
    triangles: np.ndarray
    paint: Paint
    uvs: np.ndarray | None = None


def block(x: Span, y: Span, z: Span, paint: Paint, rounding: float = 0.0) -> Part:
    spans = np.array([x, y, z], float)
    centre = (spans[:, 0] + spans[:, 1]) / 2
    half = np.abs(spans[:, 1] - spans[:, 0]) / 2
    signs, normals, triangles = _cube(is_rounded=rounding > 0)
    rounding = min(rounding, 0.99 * half.min())
    return Part(centre + signs * (half - rounding) + rounding * normals, normals, triangles, paint)


@functools.cache
def _cube(*, is_rounded: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A cube to build blocks from: each point's corner and normal, and then the triangles."""
    stops = [-1.0, -0.5, 0.5, 1.0] if is_rounded else [-0.5, 0.5]
    u, v = np.meshgrid(stops, stops)
    faces = [np.roll(np.dstack([0 * u + side, u, side * v]), axis, 2) for axis in range(3) for side in (1, -1)]
    points, triangles = shapes.joined([shapes.sheet(face) for face in faces])
    return np.sign(points), unit(np.trunc(points)), triangles


def lathe(profile: Sequence[Span], paint: Paint, x: float = 0, y: float = 0) -> Part:
    """Spins (radius, z) pairs, listed from the bottom up, round an upright axis."""
    pairs = np.array(profile, float)
    facing = unit(np.diff(pairs, axis=0)[:, ::-1] * (1, -1))
    rings = [(*pairs[0], *facing[0])]
    for pair, below, above in zip(pairs[1:], facing, facing[1:], strict=False):
        is_smooth = below @ above > CREASE_COSINE
        rings += [(*pair, *normal) for normal in ([below + above] if is_smooth else [below, above])]
    rings.append((*pairs[-1], *facing[-1]))
    radius, z, outward, upward = np.array(rings).T[:, :, None, None]
    circle = _circle(20 if pairs[:, 0].max() > 0.05 else 8)
    points = radius * circle + z * (0, 0, 1) + (x, y, 0)
    normals = outward * circle + upward * (0, 0, 1)
    return Part(points.reshape(-1, 3), unit(normals).reshape(-1, 3), _grid(*points.shape[:2], is_closed=True), paint)


@functools.cache
def _circle(sides: int) -> np.ndarray:
    angles = np.arange(sides) * math.tau / sides
    return np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)


@functools.cache
def _grid(rows: int, columns: int, *, is_closed: bool) -> np.ndarray:
    return shapes.sheet(np.zeros((rows, columns, 3)), closed=is_closed).triangles


def post(x: float, y: float, z: Span, radius: float, paint: Paint, top_radius: float | None = None) -> Part:
    return lathe([(0, z[0]), (radius, z[0]), (top_radius or radius, z[1]), (0, z[1])], paint, x, y)


def disc(x: float, y: float, z: float, radius: float, depth: float, paint: Paint) -> Part:
    """A cylinder whose face looks along -Y."""
    return moved([post(0, 0, (0, depth), radius, paint)], (x, y, z), tilt_deg=90)[0]


def ball(centre: Sequence[float], radii: Sequence[float] | float, paint: Paint) -> Part:
    points, triangles = _sphere(16 if np.max(radii) > 0.05 else 8)
    return Part(points * radii + centre, unit(points / radii), triangles, paint)


_sphere = functools.cache(functools.partial(shapes.sphere, 1))


def rod(path: Points, radius: float, paint: Paint) -> Part:
    """A round rod along a path, open at its ends. A bent path must lie in one plane."""
    centres = np.array(path, float)
    along = unit(np.gradient(centres, axis=0))
    across = np.linalg.svd(along)[2][-1]  # at right angles to the whole path
    circle = _circle(8 if radius > 0.008 else 4)
    normals = circle[:, :1] * across + circle[:, 1:2] * (along @ np.cross(np.eye(3), across))[:, None]
    points = centres[:, None] + radius * normals
    return Part(points.reshape(-1, 3), normals.reshape(-1, 3), _grid(*points.shape[:2], is_closed=True), paint)


def ring(centre: Sequence[float], radius: float, thickness: float, paint: Paint, degrees: Span = (0, 360)) -> Part:
    """A hoop, or an arc of one, that faces -Y. Angles run from +X towards +Z."""
    angles = np.radians(np.linspace(*degrees, max(round(abs(degrees[1] - degrees[0]) / 15), 2) + 1))
    return rod(radius * np.stack([np.cos(angles), 0 * angles, np.sin(angles)], axis=1) + centre, thickness, paint)


def cloth(grid: np.ndarray, paint: Paint) -> Part:
    """A smooth surface through a (rows, columns, 3) grid of points."""
    normals = unit(np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=0)))
    return Part(grid.reshape(-1, 3), normals.reshape(-1, 3), _grid(*grid.shape[:2], is_closed=False), paint)


def panel(x: Span, y: float, z: Span, paint: Paint) -> Part:
    """An upright picture that faces -Y."""
    points = np.array([(across, y, up) for up in z for across in x], float)
    uvs = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], float)
    return Part(points, np.tile((0.0, -1, 0), (4, 1)), _grid(2, 2, is_closed=False), paint, uvs)


def moved(
    parts: Sequence[Part], offset: Sequence[float], turn_deg: float = 0, tilt_deg: float = 0, roll_deg: float = 0
) -> list[Part]:
    """Rolls parts about Y, tilts them about X, turns them about Z and shifts them. A positive tilt leans forwards."""
    rotation = _rotation(1, roll_deg) @ _rotation(0, tilt_deg) @ _rotation(2, turn_deg)
    return [part._replace(points=part.points @ rotation + offset, normals=part.normals @ rotation) for part in parts]


def _rotation(axis: int, angle_deg: float) -> np.ndarray:
    matrix = np.eye(3)
    first = (axis + 1) % 3
    second = (axis + 2) % 3
    matrix[first, first] = matrix[second, second] = math.cos(math.radians(angle_deg))
    matrix[first, second] = math.sin(math.radians(angle_deg))
    matrix[second, first] = -matrix[first, second]
    return matrix


def scaled(parts: Sequence[Part], factors: Sequence[float] | float) -> list[Part]:
    return [part._replace(points=part.points * factors, normals=unit(part.normals / factors)) for part in parts]
