"""Finds the nearest spot from which a see goal is really met."""

from collections.abc import Callable

import numpy as np

from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point

# Estimates of how large a thing looks are rough, so a spot that falls this short is still worth a look.
ESTIMATE_SLACK = 0.7
NEIGHBOURHOOD_M = 0.3
MAX_LOOKS = 400


def nearest_viewpoint(
    graph: NavGraph, feet: Point, estimates: np.ndarray, measure: Callable[[int], float], untried: np.ndarray
) -> int | None:
    """Finds the nearest spot that shows enough of the target.

    `estimates` and `measure` give a spot's view of the target, where 1 is just enough. Measuring draws a picture.
    """
    is_here = np.arange(len(graph.spots)) == graph.nearest(feet, 1)
    lengths, _ = graph.distances_to(np.where(is_here, 0.0, np.inf))
    waiting = np.flatnonzero(untried & (is_here | (estimates >= ESTIMATE_SLACK)) & np.isfinite(lengths))
    waiting = waiting[lengths[waiting].argsort(kind="stable")]
    for _ in range(MAX_LOOKS):
        if not len(waiting):
            break
        spot = int(waiting[0])
        waiting = waiting[1:]
        if (measured := measure(spot)) >= 1:
            return spot
        # Its neighbours' estimates are taken to be wrong by the same factor.
        is_near = np.linalg.norm(graph.spots[waiting] - graph.spots[spot], axis=1) < NEIGHBOURHOOD_M
        waiting = waiting[~(is_near & (estimates[waiting] * measured < estimates[spot]))]
    return None
