"""Walks the tree from near to far, and rasterises only what may show.

A node is skipped if it is out of view, falls between pixels, or lies behind what is drawn already. So the cost follows
the picture, and not the size of the scene.
"""

import numpy as np

from simyard.render.arrays import SEE_THROUGH, Band, Geometry, Surfaces
from simyard.render.culling import box_at, cannot_show
from simyard.render.jit import kernel
from simyard.render.projection import compose
from simyard.render.static.raster import fill
from simyard.render.tree import push_far_then_near
from simyard.render.vectors import placed_triangle, row

# Testing a node costs about as much as rejecting a few triangles.
CLUSTER_TRIANGLES = 16


@kernel
def draw_scene(geometry: Geometry, surfaces: Surfaces, band: Band, figures: np.ndarray, stacks: np.ndarray) -> None:
    """Rasterises all that may show in the band. `figures` are instances that move, and so are not in the tree."""
    for instance in figures:
        _draw_instance(geometry, surfaces, band, instance, stacks[1])
    stack = stacks[0]
    size = 1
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
    stack[0] = geometry.roots[instance]
    size = 1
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
