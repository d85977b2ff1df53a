"""Simple solids as triangles, centred on the origin with their axis along Z."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simyard.scenes.geometry.shading import unit

SEGMENTS = 32  # a multiple of four, so that round shapes touch their exact bounds
TUBE_SIDES = 6


class Shape(NamedTuple):
    """Points, and triangles of their indices."""

    points: np.ndarray
    triangles: np.ndarray

    def moved(self, offset: Sequence[float]) -> "Shape":
        return Shape(self.points + offset, self.triangles)


def joined(shapes: Sequence[Shape]) -> Shape:
    """Joins several shapes into one."""
    offsets = np.cumsum([0, *(len(shape.points) for shape in shapes)])
    return Shape(
        np.concatenate([np.zeros((0, 3)), *(shape.points for shape in shapes)]),
        np.concatenate([np.zeros((0, 3), int), *(s.triangles + at for s, at in zip(shapes, offsets, strict=False))]),
    )


def sheet(grid: np.ndarray, *, closed: bool = False) -> Shape:
    """A (rows, columns, 3) grid of points as a surface. `closed` joins the last column to the first."""
    rows, columns, _ = grid.shape
    number = np.arange(rows * columns).reshape(rows, columns)
    if closed:
        number = np.concatenate([number, number[:, :1]], axis=1)
    a, b, c, d = number[:-1, :-1], number[:-1, 1:], number[1:, 1:], number[1:, :-1]
    return Shape(grid.reshape(-1, 3), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3))


def lathe(profile: Sequence[tuple[float, float]] | np.ndarray, segments: int = SEGMENTS) -> Shape:
    """Spins (radius, z) pairs, listed from the bottom up, around Z. A repeated pair makes a sharp edge."""
    radius, z = np.asarray(profile, float).T[:, :, None]
    angle = np.arange(segments) * 2 * np.pi / segments
    grid = np.stack(np.broadcast_arrays(radius * np.cos(angle), radius * np.sin(angle), z), axis=-1)
    points, triangles = sheet(grid, closed=True)
    a, b, c = points[triangles].transpose(1, 0, 2)
    return Shape(points, triangles[np.cross(b - a, c - a).any(axis=1)])


def cylinder(bottom_radius: float, top_radius: float, height: float) -> Shape:
    low, high = (bottom_radius, -height / 2), (top_radius, height / 2)
    return lathe([(0, -height / 2), low, low, high, high, (0, height / 2)])


def capsule(bottom_radius: float, top_radius: float, height: float, segments: int = SEGMENTS) -> Shape:
    arc = np.linspace(0, np.pi / 2, segments // 4 + 1)
    bottom = np.stack([bottom_radius * np.sin(arc), -bottom_radius * np.cos(arc) - height / 2], axis=1)
    top = np.stack([top_radius * np.sin(arc), top_radius * np.cos(arc) + height / 2], axis=1)[::-1]
    return lathe(np.concatenate([bottom, top[0 if height else 1 :]]), segments)


def sphere(radius: float, segments: int = SEGMENTS) -> Shape:
    return capsule(radius, radius, 0, segments)


def rectangle(width: float, length: float) -> Shape:
    return sheet(np.array([[(x * width / 2, y * length / 2, 0) for x in (-1, 1)] for y in (-1, 1)]))


def box(size: Sequence[float] | np.ndarray) -> Shape:
    face = rectangle(1, 1).moved((0, 0, 0.5))
    faces = [
        Shape(np.roll(face.points * (1, sign, sign), turn, axis=1) * size, face.triangles)
        for turn in range(3)
        for sign in (1, -1)
    ]
    return joined(faces)


def tube(path: np.ndarray, radius: float) -> Shape:
    along = unit(np.gradient(path, axis=0))
    least_parallel = np.eye(3)[np.abs(along).max(axis=0).argmin()]
    across = unit(np.cross(along, least_parallel))[:, None]
    angle = (np.arange(TUBE_SIDES) * 2 * np.pi / TUBE_SIDES)[:, None]
    rings = np.cos(angle) * across + np.sin(angle) * np.cross(along[:, None], across)
    return sheet(path[:, None] + radius * rings, closed=True)
