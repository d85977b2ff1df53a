"""How one agent looks to another."""

import colorsys

import numpy as np

from simyard.scenes.geometry import shapes
from simyard.scenes.geometry.shading import estimated_normals, packed_normals
from simyard.scenes.model import NO_TEXTURE, Mesh

SKIN, DARK = (226, 184, 150), (45, 50, 66)


def shirt_colour(number: int) -> tuple[int, ...]:
    """Picks an agent's colour. Hues a golden angle apart stay distinct, however many agents there are."""
    return tuple(round(255 * channel) for channel in colorsys.hsv_to_rgb((0.08 + 0.382 * number) % 1, 0.8, 0.92))


def figure(number: int, radius: float, height: float) -> Mesh:
    """Builds an agent's figure. Each number has a shirt of its own colour."""
    return person(shirt_colour(number), radius, height)


def person(shirt: tuple[int, ...], radius: float, height: float) -> Mesh:
    """Builds a person who faces +X and fills the body's cylinder."""
    parts = [
        (shapes.capsule(0.14, 0.155, 0.36, 16).moved((0, 0, 1.12)), shirt),
        (shapes.sphere(0.12, 16).moved((0, 0, 1.58)), SKIN),
        (shapes.box((0.08, 0.18, 0.05)).moved((0.085, 0, 1.6)), DARK),
    ]
    for side in (-1, 1):
        parts.append((shapes.capsule(0.06, 0.08, 0.78, 12).moved((0, 0.08 * side, 0.45)), DARK))
        parts.append((shapes.box((0.24, 0.1, 0.07)).moved((0.05, 0.08 * side, 0.035)), DARK))
        parts.append((shapes.capsule(0.04, 0.05, 0.48, 12).moved((0, 0.2 * side, 1.1)), shirt))
        parts.append((shapes.sphere(0.045, 8).moved((0, 0.2 * side, 0.8)), SKIN))
    points, triangles = shapes.joined([shape for shape, _ in parts])
    width = min(radius / 0.25, height / 1.7)
    points = points * (width, width, height / 1.7)
    colours = np.concatenate([np.broadcast_to(colour, (len(shape.triangles), 3, 3)) for shape, colour in parts])
    return painted(shapes.Shape(points, triangles), colours)


def painted(shape: shapes.Shape, colours: np.ndarray) -> Mesh:
    """Makes a mesh of a shape. `colours` holds one for each corner of each triangle."""
    normals = packed_normals(estimated_normals(*shape))
    count = len(shape.triangles)
    return Mesh.of(*shape, normals, np.zeros((count, 3, 2)), colours, np.full(count, NO_TEXTURE))
