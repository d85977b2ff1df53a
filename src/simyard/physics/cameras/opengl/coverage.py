"""Finds the triangles that can colour a picture. Most of LIBERO's are so small that they fall between its samples."""

from typing import NamedTuple

import numpy as np

from simyard.render.jit import kernel

# How far OpenGL may move a corner along each axis, in pixels: 1/512 as it snaps it, and as much again for rounding.
CORNER_ERROR = 1 / 256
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
    left, right = min(a[0], b[0], c[0]) - CORNER_ERROR, max(a[0], b[0], c[0]) + CORNER_ERROR
    bottom, top = min(a[1], b[1], c[1]) - CORNER_ERROR, max(a[1], b[1], c[1]) + CORNER_ERROR
    is_turned_away = _side(a, b, c[0], c[1]) < -2 * CORNER_ERROR * (right - left + top - bottom)
    left, bottom = max(left, screen.window[0]), max(bottom, screen.window[1])
    right, top = min(right, screen.window[2]), min(top, screen.window[3])
    if is_turned_away | (left > right) | (bottom > top):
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
                may_cover, must_cover = _covers(a, b, c, column + dx, row + dy)
                depth = screen.depths[row, column, sample]
                if may_cover & (nearest <= depth):
                    if not hides:
                        return True
                    reaches = True
                    if must_cover:
                        screen.depths[row, column, sample] = min(depth, furthest)
    return reaches


@kernel
def _covers(a: Point, b: Point, c: Point, x: float, y: float) -> tuple[bool, bool]:
    """Says whether the face may cover a sample once OpenGL has moved its corners, and whether it must.

    Moving one end of an edge changes `_side` by at most the move times the other end's distance from the sample.
    """
    from_a, from_b, from_c = _side_error(a, x, y), _side_error(b, x, y), _side_error(c, x, y)
    sides = _side(a, b, x, y), _side(b, c, x, y), _side(c, a, x, y)
    errors = from_a + from_b, from_b + from_c, from_c + from_a
    may_cover = (sides[0] >= -errors[0]) & (sides[1] >= -errors[1]) & (sides[2] >= -errors[2])
    must_cover = (sides[0] > errors[0]) & (sides[1] > errors[1]) & (sides[2] > errors[2])
    return may_cover, must_cover


@kernel
def _side_error(corner: Point, x: float, y: float) -> float:
    return CORNER_ERROR * (abs(corner[0] - x) + abs(corner[1] - y) + CORNER_ERROR)


@kernel
def _side(start: Point, end: Point, x: float, y: float) -> float:
    """Says which side of an edge a point is on: positive to the left."""
    return (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])
