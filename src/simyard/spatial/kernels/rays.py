"""Finds the first triangle along a ray."""

import numpy as np

from simyard.render.arrays import Geometry, Hits, Vector
from simyard.render.jit import kernel
from simyard.render.tree import push_far_then_near
from simyard.render.vectors import cross, dot, minus, placed, rotated, row, world_normal

# Without a little slack, a ray could slip between two triangles along their shared edge.
SLACK = 1e-7


@kernel
def cast(
    geometry: Geometry, stacks: np.ndarray, origin: Vector, direction: Vector, start: float, end: float
) -> tuple[float, int, int]:
    """Returns how far along `direction` the hit is, its instance (-1 for a miss) and its triangle."""
    hit_instance, hit_triangle = -1, -1
    inverse = _inverse(direction)
    stack = stacks[0]
    size = 1
    stack[0] = 0
    while size:
        size -= 1
        node = stack[size]
        if _entry(geometry.boxes[node], origin, inverse, start) > end:
            continue
        child, first, count = geometry.links[node, 0], geometry.links[node, 1], geometry.links[node, 2]
        if child:
            size = push_far_then_near(geometry.boxes, stack, size, child, direction)
            continue
        for instance in geometry.order[first : first + count]:
            to_local = geometry.to_local[instance]
            here, way = placed(to_local, origin), rotated(to_local, direction)
            end, triangle = _cast_in_mesh(geometry, stacks[1], geometry.roots[instance], here, way, start, end)
            if triangle >= 0:
                hit_instance, hit_triangle = instance, triangle
    return end, hit_instance, hit_triangle


@kernel
def cast_many(
    geometry: Geometry, stacks: np.ndarray, origins: np.ndarray, directions: np.ndarray, end: float, hits: Hits
) -> None:
    distances, instances, normals = hits
    for ray in range(len(origins)):
        distance, instance, triangle = cast(geometry, stacks, row(origins, ray), row(directions, ray), 0.0, end)
        distances[ray], instances[ray] = distance, instance
        if instance >= 0:
            normals[ray, 0], normals[ray, 1], normals[ray, 2] = face_normal(geometry, instance, triangle)


@kernel
def face_normal(geometry: Geometry, instance: int, triangle: int) -> Vector:
    corners = geometry.corners[triangle]
    a = row(corners, 0)
    return world_normal(geometry.to_local[instance], cross(minus(row(corners, 1), a), minus(row(corners, 2), a)))


@kernel
def _cast_in_mesh(
    geometry: Geometry, stack: np.ndarray, root: int, origin: Vector, direction: Vector, start: float, end: float
) -> tuple[float, int]:
    hit = -1
    inverse = _inverse(direction)
    stack[0], size = root, 1
    while size:
        size -= 1
        node = stack[size]
        if _entry(geometry.boxes[node], origin, inverse, start) > end:
            continue
        child, first, count = geometry.links[node, 0], geometry.links[node, 1], geometry.links[node, 2]
        if child:
            size = push_far_then_near(geometry.boxes, stack, size, child, direction)
            continue
        for triangle in range(first, first + count):
            distance = _distance_to(geometry.corners[triangle], origin, direction)
            if start < distance < end:
                end, hit = distance, triangle
    return end, hit


@kernel
def _inverse(direction: Vector) -> Vector:
    x, y, z = direction
    return 1 / x if x else 1e100, 1 / y if y else 1e100, 1 / z if z else 1e100


@kernel
def _entry(box: np.ndarray, origin: Vector, inverse: Vector, start: float) -> float:
    """Finds where the ray enters the box, or infinity."""
    leave = np.inf
    for axis in range(3):
        a = (box[0, axis] - SLACK - origin[axis]) * inverse[axis]
        b = (box[1, axis] + SLACK - origin[axis]) * inverse[axis]
        start, leave = max(start, min(a, b)), min(leave, max(a, b))
    return start if start <= leave else np.inf


@kernel
def _distance_to(corners: np.ndarray, origin: Vector, direction: Vector) -> float:
    """Intersects a ray with a triangle from either side, by Möller and Trumbore's test."""
    a = row(corners, 0)
    ab = minus(row(corners, 1), a)
    ac = minus(row(corners, 2), a)
    offset = minus(origin, a)
    p, q = cross(direction, ac), cross(offset, ab)
    scale = 1 / dot(ab, p)
    u, v = dot(offset, p) * scale, dot(direction, q) * scale
    return dot(ac, q) * scale if u >= -SLACK and v >= -SLACK and u + v <= 1 + SLACK else np.inf
