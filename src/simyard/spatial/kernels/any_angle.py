"""Finds shortest ways over a walker's spots that may run at any angle, by Theta*."""

import heapq
import math

import numpy as np

from simyard.render.jit import allocating_kernel


@allocating_kernel
def any_angle_search(
    spots: np.ndarray, cells: np.ndarray, neighbours: np.ndarray, end_costs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Gives each spot's least length plus end cost, and the next corner of that way (-1 at its end)."""
    costs = end_costs.copy()
    corners = np.full(len(spots), -1, np.int64)
    is_settled = np.zeros(len(spots), np.bool_)
    passed = np.empty(0, np.int64)
    waiting = [(costs[end], int(end)) for end in np.flatnonzero(np.isfinite(costs))]
    heapq.heapify(waiting)
    while waiting:
        _, spot = heapq.heappop(waiting)
        if is_settled[spot]:
            continue
        is_settled[spot] = True
        for other in neighbours[spot]:
            if other < 0 or is_settled[other]:
                continue
            corner = spot if corners[spot] < 0 else corners[spot]
            cost = costs[corner] + _distance(spots, corner, other)
            if cost < costs[other] and not follow_line(cells, neighbours, corner, other, passed):
                corner, cost = spot, costs[spot] + _distance(spots, spot, other)
            if cost < costs[other]:
                costs[other], corners[other] = cost, corner
                heapq.heappush(waiting, (cost, int(np.int64(other))))  # a heap holds one type
    return costs, corners


@allocating_kernel
def follow_line(cells: np.ndarray, neighbours: np.ndarray, start: int, end: int, passed: np.ndarray) -> bool:
    """True if steps along the line lead from one spot to the other. It lists them in `passed`, if that has room."""
    di, dj = cells[end, 0] - cells[start, 0], cells[end, 1] - cells[start, 1]
    count = max(abs(di), abs(dj))
    at, i, j = start, 0, 0
    passed[:] = start
    for number in range(1, count + 1):
        next_i, next_j = round(di * number / count), round(dj * number / count)
        step = 3 * (next_i - i + 1) + next_j - j + 1  # the eight steps are in order, less the one that stays
        at, i, j = neighbours[at, step - (step > 4)], next_i, next_j
        if at < 0:
            return False
        if number < len(passed):
            passed[number] = at
    return at == end


@allocating_kernel
def _distance(spots: np.ndarray, a: int, b: int) -> float:
    return math.sqrt(
        (spots[a, 0] - spots[b, 0]) ** 2 + (spots[a, 1] - spots[b, 1]) ** 2 + (spots[a, 2] - spots[b, 2]) ** 2
    )
