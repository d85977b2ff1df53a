"""Textures a row of pixels: first finds each run's texels, and then reads them all."""

import numpy as np

from simyard.render.arrays import Surfaces
from simyard.render.jit import inlined
from simyard.render.mipmaps import blended, level_for, tinted
from simyard.render.simd.intrinsics import (
    address_of,
    bits,
    floor,
    gather_pairs,
    item,
    lane_numbers,
    lane_of,
    load,
    lowest_bit,
    prefetch,
    store,
    store_rgb,
    truncated,
    where,
)
from simyard.render.simd.lanes import LANES, Floats, Ints, maximum, minimum
from simyard.render.static.attributes import ONE, Line, Row, Run, U, V, line_of, value_at
from simyard.render.static.texels import REPEAT, sample

# A floor seen at a slant stays this much sharper than its worst direction asks for.
MAX_STRETCH = 2.0
AHEAD = 48  # texels are asked for this many pixels before they are needed; at most SPARE_PIXELS - LANES


@inlined
def place_run(surfaces: Surfaces, texture: int, planes: np.ndarray, run: Run, pixels: Row) -> None:
    """Notes in the row which texels each pixel of a lit run blends."""
    _, first, stop = run
    ones, us, vs = line_of(planes, ONE, run), line_of(planes, U, run), line_of(planes, V, run)
    sizes = surfaces.levels[texture]
    repeats = np.float32(surfaces.wraps[texture, 0] == REPEAT), np.float32(surfaces.wraps[texture, 1] == REPEAT)
    x = lane_numbers()
    levels = _mip_levels(sizes, planes, (ones, us, vs), x * LANES)  # of eight spans
    span = 0
    while first < stop:
        if span and not span & LANES - 1:
            levels = _mip_levels(sizes, planes, (ones, us, vs), (lane_numbers() + span) * LANES)
        level = lane_of(levels, span & LANES - 1)
        offset, width, height = item(sizes, 3 * level), item(sizes, 3 * level + 1), item(sizes, 3 * level + 2)
        depth = 1 / value_at(ones, x)
        u, v = value_at(us, x) * depth, value_at(vs, x) * depth
        across, inside_u = _inside(u, width, repeats[0])
        up, inside_v = _inside(v, height, repeats[1])
        below = (up >> 8) * width + (across >> 8) + offset
        store(pixels.below, first, below)
        store(pixels.above, first, below + width)
        store(pixels.shares, first, across & 255 | up << 8)
        # Few pixels are at the texture's edges. They need wrapping, and are done one by one.
        at_edges = ~(inside_u & inside_v) & (1 << min(stop - first, LANES)) - 1
        while at_edges:
            lane = lowest_bit(at_edges)
            at_edges &= at_edges - 1
            texel = sample(surfaces, texture, level, np.float64(lane_of(u, lane)), np.float64(lane_of(v, lane)))
            pixels.tints[first + lane] = _tinted_one(texel, pixels.tints[first + lane])
            pixels.below[first + lane] = pixels.above[first + lane] = 0
        x, first, span = x + LANES, first + LANES, span + 1
    # The last span reaches into the next run, which may have no texture.
    store(pixels.below, stop, 0)
    store(pixels.above, stop, 0)


@inlined
def texture_row(surfaces: Surfaces, pixels: Row, rgb: np.ndarray, y: int) -> None:
    """Reads a row's texels, tints them, and writes the row into the picture."""
    width = rgb.shape[1]
    texels = address_of(surfaces.texels)
    for x in range(0, width, LANES):
        colours = load(pixels.tints, x)
        is_bare = load(pixels.above, x) == 0
        if bits(is_bare) != 255:
            for ahead in range(0, LANES, 2):
                prefetch(surfaces.texels, item(pixels.below, x + AHEAD + ahead))
                prefetch(surfaces.texels, item(pixels.above, x + AHEAD + ahead + 1))
            below, above = gather_pairs(texels, load(pixels.below, x)), gather_pairs(texels, load(pixels.above, x))
            shares = load(pixels.shares, x)
            texel = blended(below, above, shares & 255, shares >> 8 & 255, 0)
            colours = where(is_bare, colours, tinted(texel, colours & 255, colours >> 8 & 255, colours >> 16, 0))
        store_rgb(rgb, 3 * (y * width + x), colours)


@inlined
def _tinted_one(texel: int, tint: int) -> int:
    red = (texel & 255) * (tint & 255)
    green = (texel >> 32 & 255) * (tint >> 8 & 255)
    blue = (texel >> 16 & 255) * (tint >> 16)
    return red >> 8 | green & 0xFF00 | blue >> 8 << 16


@inlined
def _mip_levels(levels: np.ndarray, planes: np.ndarray, lines: tuple[Line, Line, Line], x: Floats) -> Ints:
    ones, us, vs = lines
    depth = 1 / value_at(ones, x)
    u = value_at(us, x) * depth
    v = value_at(vs, x) * depth
    width = depth * levels[0, 1]
    height = depth * levels[0, 2]
    u_x, v_x = (us[1] - u * ones[1]) * width, (vs[1] - v * ones[1]) * height
    u_y, v_y = (planes[U, 1] - u * planes[ONE, 1]) * width, (planes[V, 1] - v * planes[ONE, 1]) * height
    along_x, along_y = u_x * u_x + v_x * v_x, u_y * u_y + v_y * v_y
    return level_for(maximum(minimum(along_x, along_y), maximum(along_x, along_y) * MAX_STRETCH**-2), len(levels))


@inlined
def _inside(coordinate: Floats, size: int, repeats: Floats) -> tuple[Ints, int]:
    """Gives positions in 256ths of a texel, moved clear of the edges, and a bit for each that was clear already."""
    span = np.float32(256 * size)
    place = (coordinate - floor(coordinate) * repeats) * span - 128
    clear = minimum(maximum(place, 0), span - np.float32(257))
    return truncated(clear), bits((clear == place) & (place >= 0))
