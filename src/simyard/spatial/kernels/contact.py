"""Finds what an upright cylinder touches."""

import numpy as np

from simyard.render.arrays import Geometry, Vector
from simyard.render.jit import kernel
from simyard.render.vectors import absolute, cross, dot, minus, placed, placed_triangle, row

Offset = tuple[float, float, float]  # squared distance from the cylinder's axis, then x and y from it
_NOWHERE = (np.inf, 0.0, 0.0)


@kernel
def nearest_contact(
    geometry: Geometry, stacks: np.ndarray, centre: Vector, radius: float, half_height: float, skirt: float
) -> tuple[int, float, float]:
    """Finds the instance (or -1) that reaches deepest into the cylinder, and that point's x and y from the axis.

    For furniture, the cylinder goes `skirt` farther down.
    """
    best = (radius * radius, 0.0, 0.0)
    best_instance = -1
    reach = (radius, radius, half_height)
    low_centre, low_reach = (centre[0], centre[1], centre[2] - skirt / 2), (radius, radius, half_height + skirt / 2)
    stack = stacks[0]
    size = 1
    stack[0] = 0
    while size:
        size -= 1
        node = stack[size]
        if not _overlaps(geometry.boxes[node], low_centre, low_reach):
            continue
        child, first, count = geometry.links[node, 0], geometry.links[node, 1], geometry.links[node, 2]
        if child:
            stack[size] = child
            stack[size + 1] = child + 1
            size += 2
            continue
        for instance in geometry.order[first : first + count]:
            own_centre, own_reach = (low_centre, low_reach) if geometry.is_furniture[instance] else (centre, reach)
            found = _nearest_in_instance(geometry, stacks[1], instance, own_centre, own_reach)
            if found[0] < best[0]:
                best, best_instance = found, instance
    return best_instance, best[1], best[2]


@kernel
def _nearest_in_instance(geometry: Geometry, stack: np.ndarray, instance: int, centre: Vector, reach: Vector) -> Offset:
    to_local = geometry.to_local[instance]
    best = _NOWHERE
    local_centre = placed(to_local, centre)
    local_reach = (
        dot(absolute(row(to_local, 0)), reach),
        dot(absolute(row(to_local, 1)), reach),
        dot(absolute(row(to_local, 2)), reach),
    )
    stack[0] = geometry.roots[instance]
    size = 1
    while size:
        size -= 1
        node = stack[size]
        if not _overlaps(geometry.boxes[node], local_centre, local_reach):
            continue
        child, first, count = geometry.links[node, 0], geometry.links[node, 1], geometry.links[node, 2]
        if child:
            stack[size] = child
            stack[size + 1] = child + 1
            size += 2
            continue
        for triangle in range(first, first + count):
            a, b, c = placed_triangle(geometry.to_world[instance], geometry.corners[triangle])
            best = _closer(best, _nearest_in_slab(minus(a, centre), minus(b, centre), minus(c, centre), reach[2]))
    return best


@kernel
def _overlaps(box: np.ndarray, centre: Vector, reach: Vector) -> bool:
    apart = False
    for axis in range(3):
        apart |= box[0, axis] > centre[axis] + reach[axis] or box[1, axis] < centre[axis] - reach[axis]
    return not apart


@kernel
def _nearest_in_slab(a: Vector, b: Vector, c: Vector, half: float) -> Offset:
    """Finds the point nearest to the Z axis, of the part of a triangle that lies between heights -half and half."""
    if min(a[2], b[2], c[2]) > half or max(a[2], b[2], c[2]) < -half:
        return _NOWHERE
    wa, wb, wc = cross(b, c)[2], cross(c, a)[2], cross(a, b)[2]
    pierced = (min(wa, wb, wc) >= 0 or max(wa, wb, wc) <= 0) and abs(wa + wb + wc) > 1e-12
    if pierced and abs((wa * a[2] + wb * b[2] + wc * c[2]) / (wa + wb + wc)) <= half:
        return 0.0, 0.0, 0.0
    # That part's outline is made of the clipped edges, and of cuts along the slab's top and bottom.
    best = _NOWHERE
    for p, q, r in ((a, b, c), (b, c, a), (c, a, b)):
        if min(p[2], q[2]) <= half and max(p[2], q[2]) >= -half:
            start, end = _at_height(p, q, min(max(p[2], -half), half)), _at_height(q, p, min(max(q[2], -half), half))
            best = _closer(best, _nearest_on_segment(start, end))
        for height in (-half, half):
            if (p[2] > height) != (q[2] > height) and (p[2] > height) != (r[2] > height):
                best = _closer(best, _nearest_on_segment(_at_height(p, q, height), _at_height(p, r, height)))
    return best


@kernel
def _at_height(p: Vector, q: Vector, height: float) -> tuple[float, float]:
    share = 0.0 if p[2] == height else (height - p[2]) / (q[2] - p[2])
    return p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])


@kernel
def _nearest_on_segment(p: tuple[float, float], q: tuple[float, float]) -> Offset:
    dx, dy = q[0] - p[0], q[1] - p[1]
    share = min(max(-(p[0] * dx + p[1] * dy) / max(dx * dx + dy * dy, 1e-30), 0.0), 1.0)
    x, y = p[0] + share * dx, p[1] + share * dy
    return x * x + y * y, x, y


@kernel
def _closer(a: Offset, b: Offset) -> Offset:
    return b if b[0] < a[0] else a
