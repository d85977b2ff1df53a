"""Lights a run of pixels that show one triangle, and leaves their tints in the row."""

from typing import Any

import numpy as np

from simyard.render.arrays import Lens, Vector
from simyard.render.jit import inlined
from simyard.render.simd.intrinsics import floats, lane_numbers, load, magnitude, sqrt, store, truncated, where
from simyard.render.simd.lanes import LANES, Floats, Ints, maximum, minimum
from simyard.render.static.attributes import AWAY, COLOUR, NORMAL, ONE, Row, Run, line_of, value_at
from simyard.render.vectors import dot, rotated, row, scaled

FROM_SIDE = (0.04, 0.07, 0.06)


@inlined
def measure_rays(lens: Lens, y: int, width: int, pixels: Row) -> None:
    """Fills in `per_ray` for a row."""
    ray, step = rotated(lens.rays, (0.5, y + 0.5, 1.0)), rotated(lens.rays, (1.0, 0.0, 0.0))
    squared = _single((dot(ray, ray), 2 * dot(ray, step), dot(step, step)))
    x = lane_numbers()
    for first in range(0, width, LANES):
        store(pixels.per_ray, first, 1 / sqrt((x * squared[2] + squared[1]) * x + squared[0]))
        x = x + LANES


@inlined
def light_plain_run(planes: np.ndarray, run: Run, pixels: Row) -> None:
    """Lights a run whose triangle has one normal and one colour."""
    normal, colour = _single(row(planes, NORMAL)), _single(row(planes, COLOUR))
    away = line_of(planes, AWAY, run)
    sideways = floats(dot(normal, FROM_SIDE))
    x = lane_numbers()
    first = run[1]
    while first < run[2]:
        light = _light(value_at(away, x) * load(pixels.per_ray, first), abs(normal[2]), sideways)
        store(pixels.tints, first, _packed(scaled(colour, light)))
        x, first = x + LANES, first + LANES


@inlined
def light_smooth_run(lens: Lens, planes: np.ndarray, run: Run, pixels: Row) -> None:
    """Lights a run whose triangle blends the normals and colours of its corners."""
    ray = _single(rotated(lens.rays, (run[1] + 0.5, run[0] + 0.5, 1.0)))
    ray_step = _single(rotated(lens.rays, (1.0, 0.0, 0.0)))
    x = lane_numbers()
    first = run[1]
    while first < run[2]:
        normal = _values(planes, NORMAL, run, x)
        normal = scaled(normal, 1 / sqrt(maximum(dot(normal, normal), 1e-30)))
        away = (dot(normal, ray) + dot(normal, ray_step) * x) * load(pixels.per_ray, first)
        light = _light(away, magnitude(normal[2]), dot(normal, FROM_SIDE))
        red, green, blue = scaled(_values(planes, COLOUR, run, x), light / value_at(line_of(planes, ONE, run), x))
        store(pixels.tints, first, _packed((_clamped(red), _clamped(green), _clamped(blue))))
        x, first = x + LANES, first + LANES


@inlined
def _light(away: Floats, upward: Floats, sideways: Floats) -> Floats:
    """The brightness, at most 1: even light from all round, some from above and one side, and a lamp at the eye."""
    steady = np.float32(0.70) + np.float32(0.13) * upward
    return minimum(magnitude(away) * 0.23 + steady + where(away <= 0, sideways, 0 - sideways), 1)


@inlined
def _values(planes: np.ndarray, first: int, run: Run, x: Floats) -> Vector:
    return (
        value_at(line_of(planes, first, run), x),
        value_at(line_of(planes, first + 1, run), x),
        value_at(line_of(planes, first + 2, run), x),
    )


@inlined
def _packed(colour: Vector) -> Ints:
    return truncated(colour[0]) | truncated(colour[1]) << 8 | truncated(colour[2]) << 16


@inlined
def _single(vector: Vector) -> Any:
    return np.float32(vector[0]), np.float32(vector[1]), np.float32(vector[2])


@inlined
def _clamped(value: Floats) -> Floats:
    """Clamps to 0-255. It adds an epsilon, so that 3.0 is not truncated to 2."""
    return minimum(maximum(value + 1e-3, 0), 255)
