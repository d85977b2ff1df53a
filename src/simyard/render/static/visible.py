"""Walks the tree from near to far, and rasterises only what may show.

A node is skipped if it is out of view, falls between pixels, or lies behind what is drawn already. So the cost follows
the picture, and not the size of the scene.
"""

import numpy as np

from simyard.render.arrays import SEE_THROUGH, Band, Box, Geometry, Surfaces
from simyard.render.jit import kernel
from simyard.render.simd.intrinsics import bits, load
from simyard.render.simd.lanes import LANES
from simyard.render.static.raster import compose, fill
from simyard.render.tree import push_far_then_near
from simyard.render.vectors import absolute, dot, minus, placed, placed_triangle, row, scaled

# Testing a node costs about as much as rejecting a few triangles.
CLUSTER_TRIANGLES = 16
# Keeps rounding from hiding a surface that lies on the edge of its box.
HAIR_PX, NEARER = 1e-4, 1.0001


@kernel
def draw_scene(geometry: Geometry, surfaces: Surfaces, band: Band, figures: np.ndarray, stacks: np.ndarray) -> None:
    """`figures` are instances that move, and so are not in the tree."""
    for instance in figures:
        _draw_instance(geometry, surfaces, band, instance, stacks[1])
    stack, size = stacks[0], 1
    stack[0] = 0
    while size:
        size -= 1
        node = stack[size]
        if cannot_show(box_at(geometry.boxes, node), band.lens.projection, band):
            continue
        child, first, count = geometry.links[node, 0], geometry.links[node, 1], geometry.links[node, 2]
        if child:
            size = push_far_then_near(geometry.boxes, stack, size, child, row(band.lens.projection, 2))
            continue
        for instance in geometry.order[first : first + count]:
            _draw_instance(geometry, surfaces, band, instance, stacks[1])


@kernel
def _draw_instance(geometry: Geometry, surfaces: Surfaces, band: Band, instance: int, stack: np.ndarray) -> None:
    to_screen = band.to_screen
    compose(band.lens.projection, geometry.to_world[instance], to_screen)
    stack[0], size = geometry.roots[instance], 1
    while size:
        size -= 1
        node = stack[size]
        if cannot_show(box_at(geometry.boxes, node), to_screen, band):
            continue
        child, first, count = geometry.links[node, 0], geometry.links[node, 1], geometry.links[node, 2]
        if count > CLUSTER_TRIANGLES:
            size = push_far_then_near(geometry.boxes, stack, size, child, row(to_screen, 2))
            continue
        for triangle in range(first, first + count):
            if surfaces.textures[triangle] != SEE_THROUGH:
                a, b, c = placed_triangle(to_screen, geometry.corners[triangle])
                fill(a, b, c, surfaces, band, instance, triangle)


@kernel
def box_at(boxes: np.ndarray, index: int) -> Box:
    return row(boxes[index], 0), row(boxes[index], 1)


@kernel
def cannot_show(box: Box, to_screen: np.ndarray, band: Band) -> bool:
    lens, seen, top, bottom, _ = band
    reach, width = scaled(minus(box[1], box[0]), 0.5), seen.nearness.shape[1]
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
    nearness, x, y = 1 / (depth - depth_reach), x / depth, y / depth
    across = dot(absolute(minus(per_x, scaled(per_depth, x))), reach) * nearness + HAIR_PX
    down = dot(absolute(minus(per_y, scaled(per_depth, y))), reach) * nearness + HAIR_PX
    left, right = max(0.0, np.ceil(x - across - 0.5)), min(width - 1.0, np.floor(x + across - 0.5))
    upper, lower = max(float(top), np.ceil(y - down - 0.5)), min(bottom - 1.0, np.floor(y + down - 0.5))
    if left > right or upper > lower:
        return True
    front = np.float32(NEARER * nearness)
    start, last = int(left) & -LANES, int(right)
    first_lanes, last_lanes = 255 << (int(left) & LANES - 1), 255 >> (~last & LANES - 1)
    for line in range(int(upper) * width, (int(lower) + 1) * width, width):
        lanes = first_lanes
        for x in range(start, last & -LANES, LANES):
            if bits(load(seen.nearness, line + x) < front) & lanes:
                return False
            lanes = 255
        if bits(load(seen.nearness, line + (last & -LANES)) < front) & lanes & last_lanes:
            return False
    return True
