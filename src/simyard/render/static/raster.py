"""Rasterises one triangle into a band of the visibility buffer.

Triangles stay in homogeneous coordinates, so none needs clipping: the cross product of two corners gives the
third corner's weight as a linear function of the pixel, even when part of the triangle is behind the camera.
"""

import math

import numpy as np

from simyard.render.arrays import Band, Surfaces, Vector
from simyard.render.jit import inlined, kernel
from simyard.render.projection import weight_planes
from simyard.render.simd.intrinsics import (
    bits,
    doubles,
    floats,
    floor,
    lane_numbers,
    lane_of,
    load,
    lowest_bit,
    rounded_product,
    store,
    truncated,
    where,
)
from simyard.render.simd.lanes import LANES, Floats, maximum, minimum
from simyard.render.static.texels import is_cut_out
from simyard.render.vectors import blend, dot, scaled


@kernel
def fill(a: Vector, b: Vector, c: Vector, surfaces: Surfaces, band: Band, instance: int, triangle: int) -> None:
    lens, seen, top, bottom, _ = band
    if max(a[2], b[2], c[2]) < lens.near:
        return
    x_first = 0.0
    x_last = seen.nearness.shape[1] - 1.0
    y_first = float(top)
    y_last = bottom - 1.0
    if min(a[2], b[2], c[2]) > 1e-6:
        p, q, r = scaled(a, 1 / a[2]), scaled(b, 1 / b[2]), scaled(c, 1 / c[2])
        x_first = max(x_first, np.ceil(min(p[0], q[0], r[0]) - 0.5))
        x_last = min(x_last, np.floor(max(p[0], q[0], r[0]) - 0.5))
        y_first = max(y_first, np.ceil(min(p[1], q[1], r[1]) - 0.5))
        y_last = min(y_last, np.floor(max(p[1], q[1], r[1]) - 0.5))
        if x_first > x_last or y_first > y_last:
            return
    wa, wb, wc = weight_planes(a, b, c)
    nearness = blend(wa, wb, wc, (1.0, 1.0, 1.0))
    if not math.isfinite(nearness[0] + nearness[1] + nearness[2]):
        return
    texture = surfaces.textures[triangle]
    has_holes = texture >= 0 and surfaces.cutoffs[texture] > 0
    limit = np.float32(1 / lens.near)
    slope = np.float32(nearness[0])
    runs = -1 / wa[0], -1 / wb[0], -1 / wc[0]
    for first_row in range(int(y_first), int(y_last) + 1, LANES):
        ys = doubles(lane_numbers()) + (first_row + 0.5)
        left, right = _narrowed(wa, runs[0], ys, ys * 0 + x_first, ys * 0 + x_last)
        left, right = _narrowed(wb, runs[1], ys, left, right)
        left, right = _narrowed(wc, runs[2], ys, left, right)
        left, right = 0 - floor(0 - left), floor(right)
        rows = bits((left <= right) & (ys < y_last + 1))
        lefts = truncated(left)
        rights = truncated(right)
        while rows:
            lane = lowest_bit(rows)
            rows &= rows - 1
            y = first_row + lane
            start = lane_of(lefts, lane)
            stop = lane_of(rights, lane) + 1
            at_start = np.float32(dot(nearness, (start + 0.5, y + 0.5, 1.0)))
            if has_holes:
                for x in range(start, stop):
                    here = at_start + slope * np.float32(x - start)
                    pixel = (x + 0.5, y + 0.5, 1.0)
                    weights = dot(wa, pixel), dot(wb, pixel), dot(wc, pixel)
                    if seen.nearness[y, x] < here <= limit and not is_cut_out(surfaces, triangle, weights):
                        seen.nearness[y, x], seen.instances[y, x], seen.triangles[y, x] = here, instance, triangle
                continue
            line = y * seen.nearness.shape[1]
            along = lane_numbers() - (start & LANES - 1)
            block = line + (start & -LANES)
            while block < line + stop:
                nearer = rounded_product(along, floats(slope)) + at_start
                before = load(seen.nearness, block)
                wins = (nearer > before) & (nearer <= limit) & (along >= 0) & (along < stop - start)
                # Writing every block costs less than the branches that would skip some.
                store(seen.nearness, block, where(wins, nearer, before))
                store(seen.instances, block, where(wins, instance, load(seen.instances, block)))
                store(seen.triangles, block, where(wins, triangle, load(seen.triangles, block)))
                block, along = block + LANES, along + LANES


@inlined
def _narrowed(weight: Vector, run: float, ys: Floats, left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Narrows each row to where the weight is not negative. Neighbours overlap slightly, so that no crack opens."""
    at_zero = ys * weight[1] + weight[2]
    if weight[0] > 0:
        return maximum(at_zero * run - 0.500001, left), right
    if weight[0] < 0:
        return left, minimum(at_zero * run - 0.499999, right)
    return left, where(at_zero >= 0, right, -1)
