"""Colours the pixels that `rasterise` drew: light is worked out at the vertices, and blended between them."""

import numpy as np

from simyard.render.arrays import Band, Vector
from simyard.render.jit import inlined, kernel
from simyard.render.mipmaps import LEVELS, TWO_BYTES, level_for, sample_repeating, tinted
from simyard.render.rigid.lighting import lit_colour
from simyard.render.rigid.packets import corner_numbers, planes_about, projected
from simyard.render.rigid.scene import INSTANCE_SHIFT, MAX_PACKETS, PACKET_SHIFT, DrawnPackets, Shapes
from simyard.render.rigid.simplifier import CORNER_NUMBERS, NORMAL, POSITION, UV
from simyard.render.simd.intrinsics import (
    bits,
    floats_at,
    lane_numbers,
    lane_of,
    load,
    lowest_bit,
    store,
    truncated,
    where,
)
from simyard.render.simd.lanes import LANES, Floats, Ints, maximum, minimum
from simyard.render.vectors import blend, placed, rotated

# The rows of a packet's planes: the pixel that they count from, then three for each quantity divided by depth.
X, Y, ONE, RED, GREEN, BLUE, U, V, PLANE_ROWS = 0, 1, 2, 5, 8, 11, 14, 17, 20
PACKET_BITS = MAX_PACKETS - 1 << PACKET_SHIFT


@kernel
def shade_drawn(
    shapes: Shapes,
    to_world: np.ndarray,
    materials: np.ndarray,
    lights: np.ndarray,
    band: Band,
    drawn: DrawnPackets,
    colours: np.ndarray,
) -> None:
    """Writes packed RGB where a packet was drawn, and then clears the packet from the pixel's id."""
    ids = band.seen.triangles
    width = ids.shape[1]
    for y in range(band.top, band.bottom):
        for x in range(0, width, LANES):
            block = load(ids, y * width + x)
            lanes = bits(block & PACKET_BITS > 0)
            if not lanes:
                continue
            colour = load(colours, y * width + x)
            while lanes:
                lane = lowest_bit(lanes)
                triangle_id = ids[y, np.uint64(x + lane)]
                instance = np.uint64(triangle_id >> INSTANCE_SHIFT)
                packet = np.uint64((triangle_id & PACKET_BITS) >> PACKET_SHIFT)
                if drawn.packets[packet]:
                    placement = to_world[instance], drawn.to_screen[instance]
                    _set_up(drawn.packets[packet], placement, materials[instance], lights, band, drawn.planes[packet])
                    drawn.packets[packet] = 0
                planes = drawn.planes[packet, :, triangle_id & LANES - 1]
                its_own = block == triangle_id
                colour = where(its_own, _colour(planes, shapes.textures[instance], x, y, lane), colour)
                lanes &= ~bits(its_own)
            store(colours, y * width + x, colour)
            store(ids, y * width + x, block & -1 << INSTANCE_SHIFT)


@inlined
def _set_up(
    address: int,
    placement: tuple[np.ndarray, np.ndarray],
    material: np.void,
    lights: np.ndarray,
    band: Band,
    planes: np.ndarray,
) -> None:
    to_world, to_screen = placement
    corners = projected(address, to_screen)
    height, width = band.seen.triangles.shape
    x = minimum(maximum(corners[0][0] / corners[0][2], 0), width)
    y = minimum(maximum(corners[0][1] / corners[0][2], 0), height)
    store(planes, X * LANES, x)
    store(planes, Y * LANES, y)
    weights, _ = planes_about(corners, x, y)
    for corner in range(3):  # the rows first hold each corner's own values
        point = placed(to_world, corner_numbers(address, corner, POSITION))
        normal = rotated(to_world, corner_numbers(address, corner, NORMAL))
        red, green, blue = lit_colour(point, normal, material, lights, band.lens.eye)
        uv = (corner * CORNER_NUMBERS + UV) * LANES
        store(planes, (ONE + corner) * LANES, 1)
        store(planes, (RED + corner) * LANES, red * 256)
        store(planes, (GREEN + corner) * LANES, green * 256)
        store(planes, (BLUE + corner) * LANES, blue * 256)
        store(planes, (U + corner) * LANES, load(floats_at(address), uv))
        store(planes, (V + corner) * LANES, load(floats_at(address), uv + LANES))
    for first in range(ONE * LANES, PLANE_ROWS * LANES, 3 * LANES):
        values = load(planes, first), load(planes, first + LANES), load(planes, first + 2 * LANES)
        plane = blend(weights[0], weights[1], weights[2], values)
        for i in range(3):
            store(planes, first + i * LANES, plane[i])


@inlined
def _colour(planes: np.ndarray, levels: np.ndarray, x: int, y: int, lane: int) -> Ints:
    """Shades eight pixels in a row. The one in `lane` is inside the triangle, and chooses the mip level."""
    half = np.float32(0.5)
    across = lane_numbers() + (np.float32(x) + half - planes[X])
    down = np.float32(y) + half - planes[Y]
    ones = _plane(planes, ONE)
    depth = 1 / _value(ones, across, down)
    red = _tint(_value(_plane(planes, RED), across, down) * depth)
    green = _tint(_value(_plane(planes, GREEN), across, down) * depth)
    blue = _tint(_value(_plane(planes, BLUE), across, down) * depth)
    if not levels[0, 0]:
        return minimum(red, 255) | minimum(green, 255) << 8 | minimum(blue, 255) << 16
    us, vs = _plane(planes, U), _plane(planes, V)
    u, v = _value(us, across, down) * depth, _value(vs, across, down) * depth
    level = lane_of(level_for(_footprint(ones, us, vs, u, v, levels) * (depth * depth), LEVELS), lane)
    return tinted(sample_repeating(levels[np.uint64(level)], u, v), red, green, blue, TWO_BYTES)


@inlined
def _footprint(ones: Vector, us: Vector, vs: Vector, u: Floats, v: Floats, levels: np.ndarray) -> Floats:
    """The square of the most texels that a step of one pixel crosses, at a depth of 1."""
    u_x, v_x = (us[0] - u * ones[0]) * levels[0, 1], (vs[0] - v * ones[0]) * levels[0, 2]
    u_y, v_y = (us[1] - u * ones[1]) * levels[0, 1], (vs[1] - v * ones[1]) * levels[0, 2]
    return maximum(u_x * u_x + v_x * v_x, u_y * u_y + v_y * v_y)


@inlined
def _tint(value: Floats) -> Ints:
    return truncated(minimum(maximum(value, 0), 256))


@inlined
def _plane(numbers: np.ndarray, first: int) -> Vector:
    return numbers[first], numbers[first + 1], numbers[first + 2]


@inlined
def _value(plane: Vector, across: Floats, down: float) -> Floats:
    return across * plane[0] + (plane[1] * down + plane[2])
