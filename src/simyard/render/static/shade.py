"""Colours each pixel of the visibility buffer once, eight at a time along each run of pixels that show one triangle."""

from typing import Any

import numpy as np

from simyard.render.arrays import Band, Geometry, Surfaces, Vector, Visibility
from simyard.render.jit import inlined, kernel
from simyard.render.mipmaps import bilinear, level_for, tinted
from simyard.render.simd.intrinsics import (
    address_of,
    bits,
    floats,
    floor,
    lane_numbers,
    lane_of,
    load,
    lowest_bit,
    sqrt,
    store,
    store_rgb,
    truncated,
    where,
)
from simyard.render.simd.lanes import LANES, Floats, Ints, maximum, minimum
from simyard.render.static.attributes import COLOUR, NORMAL, ONE, U, V, Workspace, slot_of
from simyard.render.static.texels import REPEAT, level_of, sample
from simyard.render.vectors import dot, rotated, row, scaled

BACKGROUND = 34 | 40 << 8 | 54 << 16
# A floor seen at a slant stays this much sharper than its worst direction asks for.
MAX_STRETCH = 2.0
FROM_SIDE = (0.04, 0.07, 0.06)

Run = tuple[int, int, int]  # the row, start and stop of pixels that show one triangle
Line = tuple[Any, Any]  # a value at a run's start, and its change for each pixel


@kernel
def shade(geometry: Geometry, surfaces: Surfaces, band: Band, workspace: Workspace, rgb: np.ndarray) -> None:
    """Colours the band's pixels into `rgb`. The rows of both are a whole number of lanes long."""
    seen = band.seen
    width = rgb.shape[1]
    for y in range(band.top, band.bottom):
        stop = 0
        while stop < width:
            start = stop
            instance = seen.instances[y, stop]
            triangle = seen.triangles[y, stop]
            stop = _end_of_run(seen, y, start, instance, triangle)
            if instance < 0:
                for x in range(start, stop, LANES):
                    store(workspace.colours, x, BACKGROUND)
            else:
                slot = slot_of(geometry, surfaces, band, instance, triangle, workspace)
                _shade_run(surfaces, band, surfaces.textures[triangle], workspace, slot, (y, start, stop))
        for x in range(0, width, LANES):
            store_rgb(rgb, 3 * (y * width + x), load(workspace.colours, x))


@inlined
def _end_of_run(seen: Visibility, y: int, start: int, instance: int, triangle: int) -> int:
    width = seen.instances.shape[1]
    x = start & -LANES
    wanted = 255 << (start & LANES - 1) & 255
    while x < width:
        is_same = (load(seen.instances, y * width + x) == instance) & (load(seen.triangles, y * width + x) == triangle)
        others = wanted & ~bits(is_same)
        if others:
            return int(x + lowest_bit(others))
        x = x + LANES
        wanted = 255
    return int(width)


@inlined
def _shade_run(surfaces: Surfaces, band: Band, texture: int, workspace: Workspace, slot: int, run: Run) -> None:
    y, start, stop = run
    planes = workspace.planes[slot]
    is_plain = workspace.is_plain[slot]
    pixel = (start + 0.5, y + 0.5, 1.0)
    ones, us, vs = _line(planes, ONE, pixel), _line(planes, U, pixel), _line(planes, V, pixel)
    ray, ray_step = _single(rotated(band.lens.rays, pixel)), _single(rotated(band.lens.rays, (1.0, 0.0, 0.0)))
    ray_squared = dot(ray, ray), 2 * dot(ray, ray_step), dot(ray_step, ray_step)
    normal, colour = _single(row(planes, NORMAL)), _single(row(planes, COLOUR))
    toward = (dot(normal, ray), dot(normal, ray_step))
    upward = abs(normal[2])
    sideways = np.float32(dot(normal, FROM_SIDE))
    x = lane_numbers()
    levels = truncated(floats(0))
    level = -1
    offset = width = height = 0
    for span in range(stop - start + LANES - 1 >> 3):
        first = start + LANES * span
        depth = 1 / _at(ones, x)
        per_ray = 1 / sqrt((x * ray_squared[2] + ray_squared[1]) * x + ray_squared[0])
        if is_plain:
            tint = scaled(colour, _light(_at(toward, x) * per_ray, upward, floats(sideways)))
        else:
            own = _values(planes, NORMAL, pixel, x)
            own = scaled(own, 1 / sqrt(maximum(dot(own, own), 1e-30)))
            away = (dot(own, ray) + dot(own, ray_step) * x) * per_ray
            tint = scaled(
                _values(planes, COLOUR, pixel, x), _light(away, _absolute(own[2]), dot(own, FROM_SIDE)) * depth
            )
            tint = _clamped(tint[0]), _clamped(tint[1]), _clamped(tint[2])
        red, green, blue = truncated(tint[0]), truncated(tint[1]), truncated(tint[2])
        if texture < 0:
            store(workspace.colours, first, red | green << 8 | blue << 16)
        else:
            if not span & LANES - 1:  # the mip levels of this span and the next seven
                levels = _mip_levels(surfaces.levels[texture], planes, (ones, us, vs), (lane_numbers() + span) * LANES)
            if lane_of(levels, span & LANES - 1) != level:
                level = lane_of(levels, span & LANES - 1)
                offset, width, height = level_of(surfaces, texture, level)
            u, v = _at(us, x) * depth, _at(vs, x) * depth
            across, inside_u = _inside(u, width, surfaces.wraps[texture, 0])
            up, inside_v = _inside(v, height, surfaces.wraps[texture, 1])
            # Few pixels are at the texture's edges. They need wrapping, and are done one by one.
            at_edges = ~(inside_u & inside_v) & (1 << min(stop - first, LANES)) - 1
            if min(width, height) > 1:
                texel = bilinear(address_of(surfaces.texels) + 4 * offset, width, across, up, 0)
                store(workspace.colours, first, tinted(texel, red, green, blue, 0))
            while at_edges:
                lane = lowest_bit(at_edges)
                at_edges &= at_edges - 1
                one_tint = lane_of(red, lane), lane_of(green, lane), lane_of(blue, lane)
                place = np.float64(lane_of(u, lane)), np.float64(lane_of(v, lane))
                workspace.colours[first + lane] = _tinted_one(
                    sample(surfaces, texture, level, place[0], place[1]), one_tint
                )
        x = x + LANES


@inlined
def _tinted_one(texel: int, tint: tuple[int, int, int]) -> int:
    red, green, blue = (texel & 255) * tint[0], (texel >> 32 & 255) * tint[1], (texel >> 16 & 255) * tint[2]
    return red >> 8 | green & 0xFF00 | blue >> 8 << 16


@inlined
def _light(away: Floats, upward: Floats, sideways: Floats) -> Floats:
    """The brightness, at most 1: even light from all round, some from above and one side, and a lamp at the eye."""
    steady = np.float32(0.70) + np.float32(0.13) * upward
    return minimum(_absolute(away) * 0.23 + steady + where(away <= 0, sideways, 0 - sideways), 1)


@inlined
def _mip_levels(levels: np.ndarray, planes: np.ndarray, lines: tuple[Line, Line, Line], x: Floats) -> Ints:
    ones, us, vs = lines
    depth = 1 / _at(ones, x)
    u = _at(us, x) * depth
    v = _at(vs, x) * depth
    width = depth * levels[0, 1]
    height = depth * levels[0, 2]
    u_x, v_x = (us[1] - u * ones[1]) * width, (vs[1] - v * ones[1]) * height
    u_y, v_y = (planes[U, 1] - u * planes[ONE, 1]) * width, (planes[V, 1] - v * planes[ONE, 1]) * height
    along_x, along_y = u_x * u_x + v_x * v_x, u_y * u_y + v_y * v_y
    return level_for(maximum(minimum(along_x, along_y), maximum(along_x, along_y) * MAX_STRETCH**-2), len(levels))


@inlined
def _inside(coordinate: Floats, size: int, wrap: int) -> tuple[Ints, int]:
    """Gives positions in 256ths of a texel, moved clear of the edges, and a bit for each that was clear already."""
    place = (coordinate - floor(coordinate) if wrap == REPEAT else coordinate) * (256 * size) - 128
    clear = minimum(maximum(place, 0), 256 * size - 257)
    return truncated(clear), bits((clear == place) & (place >= 0))


@inlined
def _line(planes: np.ndarray, index: int, pixel: Vector) -> Line:
    return np.float32(dot(row(planes, index), pixel)), np.float32(planes[index, 0])


@inlined
def _at(line: Line, x: Floats) -> Floats:
    return x * line[1] + line[0]


@inlined
def _values(planes: np.ndarray, first: int, pixel: Vector, x: Floats) -> Vector:
    return (
        _at(_line(planes, first, pixel), x),
        _at(_line(planes, first + 1, pixel), x),
        _at(_line(planes, first + 2, pixel), x),
    )


@inlined
def _single(vector: Vector) -> Any:
    return np.float32(vector[0]), np.float32(vector[1]), np.float32(vector[2])


@inlined
def _absolute(value: Floats) -> Floats:
    return maximum(value, 0 - value)


@inlined
def _clamped(value: Floats) -> Floats:
    """Clamps to 0-255. It adds an epsilon, so that 3.0 is not truncated to 2."""
    return minimum(maximum(value + 1e-3, 0), 255)
