"""Decides whether anything inside a box could show in a band of the picture."""

import numpy as np

from simyard.render.arrays import Band, Box
from simyard.render.jit import kernel
from simyard.render.simd.intrinsics import bits, load
from simyard.render.simd.lanes import LANES
from simyard.render.vectors import absolute, dot, minus, placed, row, scaled

# These keep rounding from hiding a surface that lies on the edge of its box.
MARGIN_PX, NEARER = 1e-4, 1.0001


@kernel
def box_at(boxes: np.ndarray, index: int) -> Box:
    return row(boxes[index], 0), row(boxes[index], 1)


@kernel
def cannot_show(box: Box, to_screen: np.ndarray, band: Band) -> bool:
    lens, seen, top, bottom, _ = band
    reach = scaled(minus(box[1], box[0]), 0.5)
    width = seen.nearness.shape[1]
    x, y, depth = placed(to_screen, minus(box[1], reach))
    per_x, per_y, per_depth = row(to_screen, 0), row(to_screen, 1), row(to_screen, 2)
    depth_reach = dot(absolute(per_depth), reach)
    if depth + depth_reach < lens.near or depth - depth_reach > lens.far:
        return True
    if depth < 3 * depth_reach:  # too close for a rectangle on the screen to fit it well
        return (
            x + dot(absolute(per_x), reach) < 0
            or x - width * depth > dot(absolute(minus(per_x, scaled(per_depth, float(width)))), reach)
            or top * depth - y > dot(absolute(minus(per_y, scaled(per_depth, float(top)))), reach)
            or y - bottom * depth > dot(absolute(minus(per_y, scaled(per_depth, float(bottom)))), reach)
        )
    nearness = 1 / (depth - depth_reach)
    x = x / depth
    y = y / depth
    across = dot(absolute(minus(per_x, scaled(per_depth, x))), reach) * nearness + MARGIN_PX
    down = dot(absolute(minus(per_y, scaled(per_depth, y))), reach) * nearness + MARGIN_PX
    left, right = max(0.0, np.ceil(x - across - 0.5)), min(width - 1.0, np.floor(x + across - 0.5))
    upper, lower = max(float(top), np.ceil(y - down - 0.5)), min(bottom - 1.0, np.floor(y + down - 0.5))
    if left > right or upper > lower:
        return True
    front = np.float32(NEARER * nearness)
    start = int(left) & -LANES
    last = int(right)
    first_lanes = 255 << (int(left) & LANES - 1)
    last_lanes = 255 >> (~last & LANES - 1)
    for line in range(int(upper) * width, (int(lower) + 1) * width, width):
        lanes = first_lanes
        for x in range(start, last & -LANES, LANES):
            if bits(load(seen.nearness, line + x) < front) & lanes:
                return False
            lanes = 255
        if bits(load(seen.nearness, line + (last & -LANES)) < front) & lanes & last_lanes:
            return False
    return True
