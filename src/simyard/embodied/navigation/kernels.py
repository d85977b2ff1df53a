"""The map's compiled loops. A column of voxels is a row of bits, so a body's whole height is tested at once."""

import heapq
import math

import numpy as np

from simyard.render.jit import allocating_kernel, kernel

CELL_M, LAYER_M = 0.1, 0.05
# The planes of the map's array.
SOLID, FLOOR, WALKED, DISMISSED, FELT = range(5)  # no view clears a solid that is also felt
WORD_BITS = 64
BELOW = 12  # a window on a column starts this many layers under the feet
STOREY_LAYERS = 20  # two floors in one column are at least this far apart
MIN_FLOOR_NORMAL_Z = 0.75
NEAR_OBSTACLE_COST = 2.5  # keeps a path in the middle of a doorway
# A low thing may be a step, which the body climbs, or furniture, which stops it. So a path goes round it if it can.
LOW_THING_COST = 10.0
LOW_THING_LAYERS = 3  # a body walks over whatever is lower
TREAD_CELLS = 4
SMOOTHING_PX = 2
SAME_SURFACE_DEVIATIONS = 5.0
_NEIGHBOURS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])


@kernel
def mark(bits: np.ndarray, plane: int, x: int, y: int, z: int) -> None:
    bits[plane, x, y, z // WORD_BITS] |= np.uint64(1) << np.uint64(z % WORD_BITS)


@kernel
def window(bits: np.ndarray, plane: int, x: int, y: int, z: int) -> int:
    """Reads 63 layers of a column, in which layer `z` is bit BELOW."""
    word = (z - BELOW) // WORD_BITS
    shift = np.uint64((z - BELOW) % WORD_BITS)
    value = bits[plane, x, y, word] >> shift
    if shift:
        value |= bits[plane, x, y, word + 1] << (np.uint64(WORD_BITS) - shift)
    return np.int64(value & np.uint64(2**63 - 1))  # type: ignore[return-value]


@kernel
def layers(low: int, high: int) -> int:
    """Returns a mask of a window's bits from `low` to `high` layers above the feet, both included."""
    return ((1 << (high - low + 1)) - 1) << (BELOW + low)


@allocating_kernel
def smoothed(depth: np.ndarray, deviation: float) -> np.ndarray:
    """Averages out noise of this size in one over the depth, and keeps planes and edges where they are.

    On a plane, the mean of two opposite neighbours is the pixel's own value. A pair that is far from it spans an edge.
    """
    height, width = depth.shape
    inverse = np.float32(1) / depth
    result = np.full_like(depth, np.inf)
    tolerance = np.float32(SAME_SURFACE_DEVIATIONS * deviation)
    totals = np.empty(width - 2 * SMOOTHING_PX, np.float32)
    counts = np.empty_like(totals)
    for row in range(SMOOTHING_PX, height - SMOOTHING_PX):
        middle = inverse[row, SMOOTHING_PX:]
        totals[:] = middle[: len(totals)]
        counts[:] = 1
        for dy in range(SMOOTHING_PX + 1):
            for dx in range(-SMOOTHING_PX if dy else 1, SMOOTHING_PX + 1):
                first, second = inverse[row + dy, SMOOTHING_PX + dx :], inverse[row - dy, SMOOTHING_PX - dx :]
                for column in range(len(totals)):
                    pair = first[column] + second[column]
                    fits = np.float32(abs(np.float32(0.5) * pair - middle[column]) < tolerance)
                    totals[column] += fits * pair
                    counts[column] += fits + fits
        for column in range(len(totals)):
            if middle[column] > 0:
                result[row, column + SMOOTHING_PX] = counts[column] / totals[column]
    return result


@kernel
def _is_seen_through(
    depth: np.ndarray, axes: np.ndarray, focal: float, offset: tuple[float, float, float], near: float, far: float
) -> bool:
    """True if the view has a surface behind all of a voxel's width. `offset` is from the eye to the voxel's centre."""
    height, width = depth.shape
    x, y, z = offset
    ahead = x * axes[2, 0] + y * axes[2, 1] + z * axes[2, 2]
    if not near < ahead < far:
        return False
    scale = focal / ahead
    column = width / 2 + scale * (x * axes[0, 0] + y * axes[0, 1])
    row = height / 2 + scale * (x * axes[1, 0] + y * axes[1, 1] + z * axes[1, 2])
    half = scale * CELL_M / 2
    if not (half < column < width - half - 1 and half < row < height - half - 1):
        return False
    for side in range(-2, 3):  # noqa: SIM110  # numba has no all() of a generator
        if not ahead + CELL_M / 2 < depth[int(row), int(column + side * half / 2)] < np.inf:
            return False
    return True


@kernel
def clear_seen_through(
    bits: np.ndarray,
    depth: np.ndarray,
    axes: np.ndarray,
    eye: np.ndarray,
    focal: float,
    near: float,
    far: float,
    z: int,
) -> None:
    """Unmarks the solids above layer `z` that the view sees through. `eye` is from the map's corner."""
    reach = int(far / CELL_M)
    for x in range(int(eye[0] / CELL_M) - reach, int(eye[0] / CELL_M) + reach + 1):
        for y in range(int(eye[1] / CELL_M) - reach, int(eye[1] / CELL_M) + reach + 1):
            solids = (window(bits, SOLID, x, y, z) & ~window(bits, FELT, x, y, z)) >> (BELOW + LOW_THING_LAYERS)
            layer = z + LOW_THING_LAYERS
            while solids:
                offset = (x + 0.5) * CELL_M - eye[0], (y + 0.5) * CELL_M - eye[1], (layer + 0.5) * LAYER_M - eye[2]
                if solids & 1 and _is_seen_through(depth, axes, focal, offset, near, far):
                    bits[SOLID, x, y, layer // WORD_BITS] &= ~(np.uint64(1) << np.uint64(layer % WORD_BITS))
                solids >>= 1
                layer += 1


@kernel
def add_view(
    bits: np.ndarray, depth: np.ndarray, axes: np.ndarray, eye: np.ndarray, focal: float, far: float, span: int
) -> None:
    """Marks each pixel's voxel as solid, and as floor too if it faces up. `eye` is from the map's corner.

    A surface's slope is measured between pixels that are `span` apart.
    """
    height, width = depth.shape
    for row in range(height - span):
        down = (row + 0.5 - height / 2) / focal
        for column in range(0, width - span, 2):
            here = np.float64(depth[row, column])
            right = (column + 0.5 - width / 2) / focal
            if not here * math.sqrt(1 + right * right + down * down) < far:
                continue
            x = int((eye[0] + here * (right * axes[0, 0] + down * axes[1, 0] + axes[2, 0])) / CELL_M)
            y = int((eye[1] + here * (right * axes[0, 1] + down * axes[1, 1] + axes[2, 1])) / CELL_M)
            z = int((eye[2] + here * (down * axes[1, 2] + axes[2, 2])) / LAYER_M)
            mark(bits, SOLID, x, y, z)
            # On a plane, inverse depth is linear in the picture, and its slopes are the plane's normal.
            nx = focal / span * (1 / depth[row, column + span] - 1 / here)
            ny = focal / span * (1 / depth[row + span, column] - 1 / here)
            nz = 1 / here - nx * right - ny * down
            if -(ny * axes[1, 2] + nz * axes[2, 2]) > MIN_FLOOR_NORMAL_Z * math.sqrt(nx * nx + ny * ny + nz * nz):
                mark(bits, FLOOR, x, y, z)


@kernel
def _any_within(bits: np.ndarray, plane: int, x: int, y: int, z: int, radius: float) -> int:
    """Merges the windows of all the columns within `radius` cells."""
    merged = 0
    reach = int(radius)
    for dx in range(-reach, reach + 1):
        for dy in range(-reach, reach + 1):
            if dx * dx + dy * dy <= radius * radius:
                merged |= window(bits, plane, x + dx, y + dy, z)
    return merged


@kernel
def _is_on_a_flight(bits: np.ndarray, x: int, y: int, z: int, radius: float, step: int) -> bool:
    """True if there is a further tread nearby: two steps up, or one down."""
    treads = layers(step + 1, 2 * step + 2) | layers(-step, -min(step, LOW_THING_LAYERS))
    return _any_within(bits, FLOOR, x, y, z, radius + TREAD_CELLS) & treads != 0


@allocating_kernel
def flood(
    bits: np.ndarray, start: tuple[int, int, int], radius: float, step: int, height: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Runs dijkstra's search over the floor that is known to have room for the body. Lengths are in cells and layers.

    Returns the cells, the cost of each, the one before it, whether it borders unseen floor, an index of them, and
    whether a low thing is in the way there.
    """
    index = np.full((bits.shape[1], bits.shape[2], bits.shape[3] * WORD_BITS // STOREY_LAYERS + 1), -1, np.int32)
    cells = [start]
    costs = [0.0]
    parents = [-1]
    weights = [1.0]
    is_edge = [False]
    index[start[0], start[1], start[2] // STOREY_LAYERS] = 0
    queue = [(0.0, 0)]
    in_the_way = layers(step + 1, height)
    low = layers(LOW_THING_LAYERS, step) if step >= LOW_THING_LAYERS else 0
    while queue:
        cost, node = heapq.heappop(queue)
        if cost > costs[node]:
            continue
        for way in range(8):
            x, y, z = cells[node][0] + _NEIGHBOURS[way, 0], cells[node][1] + _NEIGHBOURS[way, 1], cells[node][2]
            # Like the body, it stands on the highest floor under its feet.
            floors = _any_within(bits, FLOOR, x, y, z, 1.5) & layers(-step, step)
            if floors:
                z += int(math.log2(floors)) - BELOW
            other = index[x, y, z // STOREY_LAYERS]
            if other < 0 or not floors:
                is_walked = window(bits, WALKED, x, y, z) & layers(-step, step)
                solids = 0 if is_walked else _any_within(bits, SOLID, x, y, z, radius)
                if solids & in_the_way:
                    continue
                if not floors:
                    is_edge[node] |= not window(bits, DISMISSED, x, y, z) & layers(-step, step)
                    continue
                other = index[x, y, z // STOREY_LAYERS] = len(cells)
                cells.append((x, y, z))
                costs.append(np.inf)
                parents.append(node)
                is_edge.append(False)
                if solids & low and not _is_on_a_flight(bits, x, y, z, radius, step):
                    weights.append(LOW_THING_COST)
                else:
                    is_tight = _any_within(bits, SOLID, x, y, z, radius + 1) & in_the_way
                    weights.append(NEAR_OBSTACLE_COST if is_tight else 1)
            onward = cost + weights[other] * (1 if way < 4 else math.sqrt(2))
            if onward < costs[other]:
                costs[other], parents[other] = onward, node
                heapq.heappush(queue, (onward, np.int64(other)))  # type: ignore[misc]
    return (
        np.array(cells),
        np.array(costs),
        np.array(parents),
        np.array(is_edge),
        index,
        np.array(weights) == LOW_THING_COST,
    )


@allocating_kernel
def unseen_cells(bits: np.ndarray, start: tuple[int, int, int], reach: int, step: int, height: int) -> int:
    """Counts how many columns with nothing known in them adjoin a frontier: what a look at it may reveal."""
    visited = np.zeros((2 * reach + 1, 2 * reach + 1), np.bool_)
    waiting = [(0, 0)]
    count = 0
    while waiting:
        dx, dy = waiting.pop()
        if dx * dx + dy * dy > reach * reach or visited[dx + reach, dy + reach]:
            continue
        visited[dx + reach, dy + reach] = True
        column = window(bits, SOLID, start[0] + dx, start[1] + dy, start[2])
        floors = window(bits, FLOOR, start[0] + dx, start[1] + dy, start[2])
        # A solid under the feet that is no floor may be the ceiling below, which says nothing of this storey.
        if not (column & layers(0, height) or floors & layers(-step, 0)):
            count += 1
        elif max(abs(dx), abs(dy)) > 2 or column & layers(step + 1, height):
            continue
        for way in range(4):
            waiting.append((dx + _NEIGHBOURS[way, 0], dy + _NEIGHBOURS[way, 1]))
    return count


@kernel
def is_in_sight(bits: np.ndarray, eye: np.ndarray, point: np.ndarray, short_m: float) -> bool:
    """True if no solid voxel lies on the line, less its last `short_m`. Both ends are from the map's corner."""
    length = math.sqrt((point[0] - eye[0]) ** 2 + (point[1] - eye[1]) ** 2 + (point[2] - eye[2]) ** 2)
    for number in range(int((length - short_m) / LAYER_M)):
        share = number * LAYER_M / length
        x = int((eye[0] + share * (point[0] - eye[0])) / CELL_M)
        y = int((eye[1] + share * (point[1] - eye[1])) / CELL_M)
        if window(bits, SOLID, x, y, int((eye[2] + share * (point[2] - eye[2])) / LAYER_M)) & layers(0, 0):
            return False
    return True
