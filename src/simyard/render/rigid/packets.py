"""Rasterises moving instances into the visibility buffer: eight triangles, and then eight pixels, at a time."""

import numpy as np

from simyard.render.arrays import Band, Box, Vector, Vectors
from simyard.render.culling import box_at, cannot_show
from simyard.render.jit import inlined, kernel
from simyard.render.projection import compose, weight_planes
from simyard.render.rigid.meshes import CLUSTER_PACKETS, ERRORS_M, PACKET_NUMBERS
from simyard.render.rigid.scene import INSTANCE_SHIFT, PACKET_SHIFT, DrawnPackets, Shapes
from simyard.render.rigid.simplifier import CORNER_NUMBERS, POSITION
from simyard.render.rigid.spans import NEARNESS, fill_spans, store_edge
from simyard.render.simd.intrinsics import bits, floats, floats_at, floor, load, lowest_bit, store, where
from simyard.render.simd.lanes import LANES, Floats, maximum, minimum
from simyard.render.vectors import absolute, blend, cross, dot, minus, placed, row, scaled

MAX_ERROR_PX = 0.5  # of the level of detail that is drawn
OVERLAP = 1e-4  # of a corner's weight, so that no crack opens between neighbours


@kernel
def rasterise(
    shapes: Shapes,
    to_world: np.ndarray,
    order: np.ndarray,
    band: Band,
    nearest: Vector,
    two_sided: bool,
    drawn: DrawnPackets,
) -> None:
    """Draws the instances in `order`. `nearest` gives the greatest nearness to draw, as a function of (x, y, 1)."""
    projection = band.lens.projection
    count = 1
    across, down, forward = row(projection, 0), row(projection, 1), row(projection, 2)
    front = 0.0 if two_sided else np.sign(dot(across, cross(down, forward)))
    focal_px = np.sqrt(dot(cross(across, forward), cross(across, forward)))
    for instance in order:
        compose(projection, to_world[instance], band.to_screen)
        box = box_at(shapes.boxes, instance)
        if cannot_show(box, band.to_screen, band):
            continue
        to_screen = drawn.to_screen[instance]
        for i in range(3):
            for j in range(4):
                to_screen[i, j] = band.to_screen[i, j]
        detail = shapes.details[instance, _level_of_detail(box, to_world[instance], band.lens.eye, focal_px)]
        for first in range(0, detail[2], CLUSTER_PACKETS):
            if cannot_show(_cluster_box(detail[1], first // CLUSTER_PACKETS), band.to_screen, band):
                continue
            for packet in range(first, min(first + CLUSTER_PACKETS, detail[2])):
                address = detail[0] + 4 * PACKET_NUMBERS * packet
                first_id = instance << INSTANCE_SHIFT | count << PACKET_SHIFT
                if count < len(drawn.packets) and _draw_packet(
                    address, to_screen, band, nearest, front, first_id, drawn.setup
                ):
                    drawn.packets[count] = address
                    count += 1


@inlined
def _cluster_box(address: int, cluster: int) -> Box:
    box = floats_at(address + 4 * 6 * cluster)
    return (box[0], box[1], box[2]), (box[3], box[4], box[5])


@inlined
def _level_of_detail(box: Box, to_world: np.ndarray, eye: Vector, focal_px: float) -> int:
    reach = scaled(minus(box[1], box[0]), 0.5)
    away = minus(eye, placed(to_world, minus(box[1], reach)))
    gap = minus(absolute(blend(row(to_world, 0), row(to_world, 1), row(to_world, 2), away)), reach)
    gap = max(gap[0], 0.0), max(gap[1], 0.0), max(gap[2], 0.0)
    # Most of a thing is farther than its nearest part, so that alone would ask for too much.
    distance = max(np.sqrt(dot(gap, gap)), np.sqrt(dot(away, away)) / 2)
    level = 0
    while level + 1 < len(ERRORS_M) and ERRORS_M[level + 1] * focal_px <= MAX_ERROR_PX * distance:
        level += 1
    return level


@inlined
def corner_numbers(address: int, corner: int, first: int) -> Vector:
    """Loads three of a corner's numbers, for each triangle of a packet."""
    packet = floats_at(address)
    start = (corner * CORNER_NUMBERS + first) * LANES
    return load(packet, start), load(packet, start + LANES), load(packet, start + 2 * LANES)


@inlined
def projected(address: int, to_screen: np.ndarray) -> Vectors:
    return (
        placed(to_screen, corner_numbers(address, 0, POSITION)),
        placed(to_screen, corner_numbers(address, 1, POSITION)),
        placed(to_screen, corner_numbers(address, 2, POSITION)),
    )


@inlined
def planes_about(corners: Vectors, x: Floats, y: Floats) -> tuple[Vectors, Vector]:
    """The corners' weights and their sum, as functions of the offset from (x, y). Small offsets keep precision."""
    a, b, c = _shifted(corners[0], x, y), _shifted(corners[1], x, y), _shifted(corners[2], x, y)
    normal = cross(minus(b, a), minus(c, a))
    return weight_planes(a, b, c), scaled(normal, 1 / dot(a, normal))


@inlined
def _shifted(corner: Vector, x: Floats, y: Floats) -> Vector:
    return corner[0] - x * corner[2], corner[1] - y * corner[2], corner[2]


@inlined
def _draw_packet(
    address: int, to_screen: np.ndarray, band: Band, nearest: Vector, front: float, first_id: int, scratch: np.ndarray
) -> bool:
    corners = a, b, c = projected(address, to_screen)
    volume = dot(a, cross(minus(b, a), minus(c, a)))
    width = band.seen.nearness.shape[1]
    shows = volume * front < 0 if front else volume * volume > 0
    shows = shows & (maximum(maximum(a[2], b[2]), c[2]) > band.lens.near)
    if not bits(shows):
        return False
    left, right = _pixel_range(corners, 0, 0, width)
    top, bottom = _pixel_range(corners, 1, band.top, band.bottom)
    lanes = bits(shows & (left <= right) & (top <= bottom))
    if not lanes:
        return False
    weights, nearness = planes_about(corners, left + 0.5, top + 0.5)
    for corner in range(3):
        store_edge(scratch, corner, minus(weights[corner], scaled(nearness, -OVERLAP)))
    limit = floats(nearest[0]), floats(nearest[1]), dot((left + 0.5, top + 0.5, floats(1)), nearest)
    store_edge(scratch, 3, minus(limit, nearness))
    for i, numbers in enumerate((nearness[0], nearness[1], nearness[2], left, right, top, bottom)):
        store(scratch, (NEARNESS + i) * LANES, numbers)
    has_drawn = False
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        has_drawn |= fill_spans(scratch, lane, band, first_id | lane)
    return has_drawn


@inlined
def _pixel_range(corners: Vectors, axis: int, start: int, stop: int) -> tuple[Floats, Floats]:
    """The first and last pixel whose centre a triangle may cover."""
    a, b, c = corners
    p, q, r = a[axis] * (1 / a[2]), b[axis] * (1 / b[2]), c[axis] * (1 / c[2])
    low, high = minimum(minimum(p, q), r), maximum(maximum(p, q), r)
    passes_eye = minimum(minimum(a[2], b[2]), c[2]) < 1e-6
    if bits(passes_eye):  # such a triangle has no bounds on the screen, unless it lies wholly to one side
        is_before = (a[axis] < a[2] * start) & (b[axis] < b[2] * start) & (c[axis] < c[2] * start)
        is_after = (a[axis] > a[2] * stop) & (b[axis] > b[2] * stop) & (c[axis] > c[2] * stop)
        low = where(passes_eye, where(is_before | is_after, floats(stop + 1), start), low)
        high = where(passes_eye, stop, high)
    return maximum(0 - floor(0.5 - low), start), minimum(floor(high - 0.5), stop - 1)
