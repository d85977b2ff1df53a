"""Moves a body, an upright cylinder, in strides too short to pass through anything."""

import math
from typing import NamedTuple

import numpy as np

from simyard.render.arrays import Geometry, Vector
from simyard.render.jit import kernel
from simyard.spatial.kernels.contact import nearest_contact
from simyard.spatial.kernels.rays import cast, face_normal

WALK, FLY, BOUNDS = range(3)
# What stopped a body, when it was not an instance. Other bodies count down from OTHER_BODY.
NOTHING, LEDGE, SCENE_BOUNDS, OTHER_BODY = -1, -2, -3, -4
MAX_STRIDE_M = 0.04
ANKLE_M = 0.1  # furniture that is higher is walked round, and not over
SKIN_M = 1e-4
MAX_PUSHES = 4


class Hull(NamedTuple):
    mode: int
    radius: float
    height: float
    step_height: float
    foot_radius: float  # smaller than the radius, so that brushing a wall does not climb its skirting board
    min_floor_normal_z: float
    low: Vector  # the box that the body's axis keeps to
    high: Vector


@kernel
def move(
    geometry: Geometry, stacks: np.ndarray, hull: Hull, others: np.ndarray, start: Vector, shift: Vector
) -> tuple[Vector, int]:
    """Returns where the feet end up, and the first thing in the way. `others` has rows of x, y, z, radius, height."""
    length = math.sqrt(shift[0] ** 2 + shift[1] ** 2 + shift[2] ** 2)
    strides = math.ceil(length / min(MAX_STRIDE_M, hull.radius / 2))
    at, first_obstacle = start, NOTHING
    for _ in range(strides):
        before = at
        at, obstacle = _slide(geometry, stacks, hull, others, at, shift[0] / strides, shift[1] / strides)
        if shift[2] != 0:
            lifted = (at[0], at[1], at[2] + shift[2] / strides)
            overhead = obstacle_at(geometry, stacks, hull, others, lifted)[0]
            at, obstacle = (lifted, obstacle) if overhead == NOTHING else (at, overhead)
        if first_obstacle == NOTHING:
            first_obstacle = obstacle
        if at == before:
            break
    return at, first_obstacle


@kernel
def height_after_clear_move(
    geometry: Geometry, stacks: np.ndarray, hull: Hull, nobody: np.ndarray, start: Vector, shift: Vector
) -> float:
    """Finds the height at which `move` ends if nothing is in the way. Else -inf, without sliding on as `move` does."""
    length = math.sqrt(shift[0] ** 2 + shift[1] ** 2 + shift[2] ** 2)
    strides = math.ceil(length / min(MAX_STRIDE_M, hull.radius / 2))
    x, y, z = start
    for _ in range(strides):
        x, y = x + shift[0] / strides, y + shift[1] / strides
        z = floor_under(geometry, stacks, hull, (x, y, z))
        if z == -np.inf or obstacle_at(geometry, stacks, hull, nobody, (x, y, z))[0] != NOTHING:
            return -np.inf
        if shift[2] != 0:
            z += shift[2] / strides
            if obstacle_at(geometry, stacks, hull, nobody, (x, y, z))[0] != NOTHING:
                return -np.inf
    return z


@kernel
def floor_under(geometry: Geometry, stacks: np.ndarray, hull: Hull, at: Vector) -> float:
    """Finds the highest floor under the feet within a step up or down, or -inf.

    Bodies that do not walk keep their height.
    """
    if hull.mode != WALK:
        return at[2]
    highest = -np.inf
    top = at[2] + hull.step_height
    for probe in range(9):
        out = hull.foot_radius if probe < 8 else 0.0
        origin = (at[0] + out * math.cos(probe * math.pi / 4), at[1] + out * math.sin(probe * math.pi / 4), top)
        drop, instance, triangle = cast(geometry, stacks, origin, (0.0, 0.0, -1.0), 0.0, 2 * hull.step_height)
        is_fixed = instance >= 0 and not geometry.is_furniture[instance]
        if is_fixed and abs(face_normal(geometry, instance, triangle)[2]) >= hull.min_floor_normal_z:
            highest = max(highest, top - drop)
    return highest


@kernel
def obstacle_at(
    geometry: Geometry, stacks: np.ndarray, hull: Hull, others: np.ndarray, at: Vector
) -> tuple[int, float, float]:
    """Finds what the body would overlap here, and the shift in x and y that would clear it."""
    x, y, z = at
    for index in range(len(others)):
        dx = others[index, 0] - x
        dy = others[index, 1] - y
        apart = others[index, 3] + hull.radius
        if math.hypot(dx, dy) < apart and -others[index, 4] < others[index, 2] - z < hull.height:
            push_x, push_y = _away_from(dx, dy, apart)
            return OTHER_BODY - index, push_x, push_y
    if hull.mode == BOUNDS:
        push_x, push_y = min(max(x, hull.low[0]), hull.high[0]) - x, min(max(y, hull.low[1]), hull.high[1]) - y
        return SCENE_BOUNDS if max(abs(push_x), abs(push_y)) > 1e-9 else NOTHING, push_x, push_y
    instance, dx, dy = nearest_within(geometry, stacks, hull, at, hull.radius)
    push_x, push_y = _away_from(dx, dy, hull.radius)
    return instance, push_x, push_y


@kernel
def nearest_within(
    geometry: Geometry, stacks: np.ndarray, hull: Hull, at: Vector, radius: float
) -> tuple[int, float, float]:
    """Finds the instance (or -1) that is nearest to the body's axis, and that point's x and y from the axis."""
    # A walker steps over whatever is lower than a step.
    bottom = hull.step_height if hull.mode == WALK else SKIN_M
    centre = (at[0], at[1], at[2] + (bottom + hull.height) / 2)
    return nearest_contact(geometry, stacks, centre, radius, (hull.height - bottom) / 2, max(bottom - ANKLE_M, 0.0))


@kernel
def _away_from(dx: float, dy: float, apart: float) -> tuple[float, float]:
    distance = max(math.hypot(dx, dy), 1e-12)
    share = (distance - apart - SKIN_M) / distance
    return dx * share, dy * share


@kernel
def _slide(
    geometry: Geometry, stacks: np.ndarray, hull: Hull, others: np.ndarray, start: Vector, dx: float, dy: float
) -> tuple[Vector, int]:
    """Makes one stride. Being pushed back out of a wall leaves the part of the stride that runs along it."""
    x = start[0] + dx
    y = start[1] + dy
    first_obstacle = NOTHING
    for _ in range(MAX_PUSHES):
        z = floor_under(geometry, stacks, hull, (x, y, start[2]))
        if z == -np.inf:
            return start, LEDGE if first_obstacle == NOTHING else first_obstacle
        obstacle, push_x, push_y = obstacle_at(geometry, stacks, hull, others, (x, y, z))
        if obstacle == NOTHING:
            return (x, y, z), first_obstacle
        if first_obstacle == NOTHING:
            first_obstacle = obstacle
        x, y = x + push_x, y + push_y
        if math.hypot(x - start[0], y - start[1]) > math.hypot(dx, dy) + 2 * SKIN_M:
            break
    return start, first_obstacle
