"""Tells things apart by geometry alone: points that are near each other, above what they stand on."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from simyard.robot.skills.depth.cloud import thinned

JOINED_M = 0.012  # points this near each other are on one thing
ABOVE_M = 0.004  # a point nearer the table than this is the table
FEWEST_POINTS = 20
SLICE_M = 0.005
CELL_M = 0.01
SUPPORT_CELLS = 100  # a footprint that grows by this many in one slice has met what the thing stands on


def table_height(points: np.ndarray) -> float:
    """Gives the height at which the most points lie."""
    heights, counts = np.unique(points[:, 2].round(3), return_counts=True)
    return float(heights[counts.argmax()])


def regions(standing: np.ndarray) -> list[np.ndarray]:
    """Splits the points above the table into the things that stand apart, from left to right."""
    labels = _labels(len(standing), _neighbours(standing))
    found = [standing[labels == label] for label in np.flatnonzero(np.bincount(labels) >= FEWEST_POINTS)]
    return sorted(found, key=lambda points: points[:, 1].mean())


def thing_at(standing: np.ndarray, point: np.ndarray) -> np.ndarray:
    """Says which points are on the same thing as this one. It goes down in slices, until it meets a wide surface."""
    thing = np.zeros(len(standing), bool)
    distances = np.linalg.norm(standing - point, axis=1)
    if distances.min(initial=np.inf) > JOINED_M:
        return thing
    seed = distances.argmin()
    pairs = _neighbours(standing)
    labels = _labels(len(standing), pairs)
    pairs = pairs[labels[pairs[:, 0]] == labels[seed]]
    lower_ends = standing[pairs, 2].min(axis=1)
    footprint = np.inf
    for level in np.arange(standing[seed, 2] - SLICE_M, standing[:, 2].min() - 2 * SLICE_M, -SLICE_M):
        labels = _labels(len(standing), pairs[lower_ends > level])
        grown = labels == labels[seed]
        cells = len(thinned(standing[grown, :2], CELL_M))
        if cells > footprint + SUPPORT_CELLS:
            break
        thing = grown
        footprint = cells
    return thing


def _neighbours(points: np.ndarray) -> np.ndarray:
    return np.asarray(KDTree(points).query_pairs(JOINED_M, output_type="ndarray"))


def _labels(count: int, pairs: np.ndarray) -> np.ndarray:
    graph = coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1])
