"""Finds the triangles that can colour a picture. Most of LIBERO's are so small that they fall between its samples."""

from typing import NamedTuple

import numpy as np

from simyard.render.jit import kernel

# In pixels. OpenGL moves corners by up to 1/512, and a sample this near an edge may fall on either side.
EDGE_MARGIN = 1 / 128
# A triangle is hidden only if all of it lies this far behind what is in front.
DEPTH_MARGIN_M = 0.001
# Larger triangles are few, and slow to test.
MAX_TESTED_PIXELS = 48

Point = tuple[float, float, float]  # column, row and depth


class Screen(NamedTuple):
    """The samples of a picture, and how near the nearest thing at each is."""

    window: tuple[float, float, float, float]  # left, bottom, right, top
    near_m: float
    is_mirrored: bool
    samples: np.ndarray  # the places within a pixel at which OpenGL looks
    depths: np.ndarray  # by row, column and sample; nothing further away shows there


@kernel
def project(vertices: np.ndarray, matrix: np.ndarray, points: np.ndarray) -> None:
    """Projects vertices to column, row and depth. The matrix gives pixels times depth, and depth."""
    for row in range(len(vertices)):
        x, y, z = vertices[row, 0], vertices[row, 1], vertices[row, 2]
        depth = matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z + matrix[2, 3]
        scale = 1 / depth
        points[row, 0] = (matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z + matrix[0, 3]) * scale
        points[row, 1] = (matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z + matrix[1, 3]) * scale
        points[row, 2] = depth


@kernel
def strike_out(points: np.ndarray, faces: np.ndarray, screen: Screen, hides: bool, shows: np.ndarray) -> None:
    """Clears `shows` for each face that reaches no sample. If they `hide`, the others lower the screen's depths."""
    second, third = (2, 1) if screen.is_mirrored else (1, 2)
    for face in range(len(faces)):
        if shows[face]:
            a, b = _point(points, faces[face, 0]), _point(points, faces[face, second])
            c = _point(points, faces[face, third])
            if min(a[2], b[2], c[2]) < 2 * screen.near_m:  # OpenGL may cut it, so it is left to OpenGL
                shows[face] = max(a[2], b[2], c[2]) > screen.near_m / 2
            else:
                shows[face] = _reaches_a_sample(a, b, c, screen, hides)


@kernel
def _point(points: np.ndarray, row: int) -> Point:
    return points[row, 0], points[row, 1], points[row, 2]


@kernel
def _reaches_a_sample(a: Point, b: Point, c: Point, screen: Screen, hides: bool) -> bool:
    left, right = min(a[0], b[0], c[0]) - EDGE_MARGIN, max(a[0], b[0], c[0]) + EDGE_MARGIN
    bottom, top = min(a[1], b[1], c[1]) - EDGE_MARGIN, max(a[1], b[1], c[1]) + EDGE_MARGIN
    slack, area = EDGE_MARGIN * (right - left + top - bottom), _side(a, b, c[0], c[1])
    left, bottom = max(left, screen.window[0]), max(bottom, screen.window[1])
    right, top = min(right, screen.window[2]), min(top, screen.window[3])
    if (area < -3 * slack) | (left > right) | (bottom > top):
        return False
    if (right - left) * (top - bottom) > MAX_TESTED_PIXELS:
        return True
    nearest, furthest, reaches = min(a[2], b[2], c[2]), max(a[2], b[2], c[2]) + DEPTH_MARGIN_M, False
    for sample in range(len(screen.samples)):
        dx, dy = screen.samples[sample, 0], screen.samples[sample, 1]
        columns, rows = (int(left - dx + 1), int(right - dx + 1)), (int(bottom - dy + 1), int(top - dy + 1))
        if (columns[0] == columns[1]) | (rows[0] == rows[1]):
            continue
        for row in range(rows[0], rows[1]):
            for column in range(columns[0], columns[1]):
                first, second = _side(a, b, column + dx, row + dy), _side(b, c, column + dx, row + dy)
                inside, depth = min(first, second, area - first - second), screen.depths[row, column, sample]
                if (inside >= -slack) & (nearest <= depth):
                    if not hides:
                        return True
                    reaches = True
                    if inside > slack:
                        screen.depths[row, column, sample] = min(depth, furthest)
    return reaches


@kernel
def _side(start: Point, end: Point, x: float, y: float) -> float:
    """Says which side of an edge a point is on: positive to the left."""
    return (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])
