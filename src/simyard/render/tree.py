"""Builds a bounding volume tree by the surface area heuristic."""

import numpy as np

from simyard.render.arrays import STACK_DEPTH, Vector
from simyard.render.jit import kernel
from simyard.render.vectors import dot, minus, row

BINS = 12
LEAF_ITEMS = 4
# Below this depth nodes are halved, which keeps any tree within the traversal stacks.
MAX_SEARCHED_DEPTH = STACK_DEPTH - 40


def build_tree(item_boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Builds a tree over boxes. Returns boxes and links as in Geometry, and the order that the items were put in."""
    max_nodes = 2 * len(item_boxes)
    boxes = np.empty((max_nodes, 2, 3))
    links = np.zeros((max_nodes, 3), np.int64)
    order = np.arange(len(item_boxes), dtype=np.int64)
    scratch = np.zeros(max_nodes, np.int64), np.empty((BINS + 1, 2, 3)), np.empty((BINS, 2))
    nodes = _build(np.ascontiguousarray(item_boxes, float), boxes, links, order, scratch)
    return boxes[:nodes].copy(), links[:nodes].copy(), order


@kernel
def push_far_then_near(boxes: np.ndarray, stack: np.ndarray, size: int, child: int, direction: Vector) -> int:
    lead = 0.0
    for side in range(2):
        lead += dot(minus(row(boxes[child], side), row(boxes[child + 1], side)), direction)
    stack[size], stack[size + 1] = (child, child + 1) if lead > 0 else (child + 1, child)
    return size + 2


@kernel
def _build(
    items: np.ndarray, boxes: np.ndarray, links: np.ndarray, order: np.ndarray, scratch: tuple[np.ndarray, ...]
) -> int:
    depths, bins, tallies = scratch
    links[0, 2] = len(order)
    node, nodes = 0, 1
    while node < nodes:
        first, count = links[node, 1], links[node, 2]
        members = order[first : first + count]
        _clear(boxes[node])
        for item in members:
            _grow(boxes[node], items[item])
        if count > LEAF_ITEMS:
            left = _partition(items, members, bins, tallies) if depths[node] < MAX_SEARCHED_DEPTH else 0
            if left == 0 or left == count:
                left = count // 2
            links[node, 0] = nodes
            links[nodes, 1], links[nodes, 2] = first, left
            links[nodes + 1, 1], links[nodes + 1, 2] = first + left, count - left
            depths[nodes] = depths[nodes + 1] = depths[node] + 1
            nodes += 2
        node += 1
    return nodes


@kernel
def _partition(items: np.ndarray, members: np.ndarray, bins: np.ndarray, tallies: np.ndarray) -> int:
    """Moves the members on one side of the cheapest split to the front, and counts them."""
    axis, start, width = 0, 0.0, 0.0
    for candidate in range(3):
        low, high = np.inf, -np.inf
        for item in members:
            centre = items[item, 0, candidate] + items[item, 1, candidate]
            low, high = min(low, centre), max(high, centre)
        if high - low > width:
            axis = candidate
            start = low
            width = high - low
    if width < 1e-30:
        return 0
    per_unit = BINS * 0.9999 / width
    for index in range(BINS):
        _clear(bins[index])
        tallies[index, 0] = tallies[index, 1] = 0
    for item in members:
        index = int((items[item, 0, axis] + items[item, 1, axis] - start) * per_unit)
        _grow(bins[index], items[item])
        tallies[index, 0] += 1
    for sweep in range(2):
        _clear(bins[BINS])
        count = 0.0
        for step in range(BINS - 1):
            index = BINS - 1 - step if sweep else step
            _grow(bins[BINS], bins[index])
            count += tallies[index, 0]
            tallies[index - sweep, 1] += count * _area(bins[BINS])
    last_left = 0
    for index in range(BINS - 1):
        if tallies[index, 1] < tallies[last_left, 1]:
            last_left = index
    left = 0
    for position in range(len(members)):
        item = members[position]
        if int((items[item, 0, axis] + items[item, 1, axis] - start) * per_unit) <= last_left:
            members[position] = members[left]
            members[left] = item
            left += 1
    return left


@kernel
def _clear(box: np.ndarray) -> None:
    for axis in range(3):
        box[0, axis], box[1, axis] = np.inf, -np.inf


@kernel
def _grow(box: np.ndarray, other: np.ndarray) -> None:
    for axis in range(3):
        box[0, axis], box[1, axis] = min(box[0, axis], other[0, axis]), max(box[1, axis], other[1, axis])


@kernel
def _area(box: np.ndarray) -> float:
    x, y, z = box[1, 0] - box[0, 0], box[1, 1] - box[0, 1], box[1, 2] - box[0, 2]
    return float(x * y + y * z + z * x)
