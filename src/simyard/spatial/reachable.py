"""The graph of places that a body can get to, built once for all who ask.

In a small scene each start has its own. A large building has one, spread from its usual start and cached on disk, and
every start that is on it shares it. So which graph a start gets never depends on what is in the cache.
"""

import math

from simyard.spatial.body import Body, point
from simyard.spatial.nav_graph import NavGraph, cell_size
from simyard.spatial.placement import best_floor_spot, could_be_large
from simyard.spatial.pose import Point

# About 31,000 square metres of floor, or 9,000 cubic metres of air: a search of either fits in 2 GB.
MAX_SHARED_FLOOR_SPOTS, MAX_SHARED_AIR_SPOTS = 2_000_000, 600_000
# A start may be closer to a wall than any spot is.
JOINING_SPOTS, JOINING_CELLS = 16, 4
ROAMING_SPOTS = 10_000  # 150 square metres, which is more than any heap


def reachable_from(body: Body, start: Point) -> NavGraph:
    """Returns the graph of the places that the body can get to.

    It may be shared, so its first spot need not be the start.
    """
    whole = MAX_SHARED_AIR_SPOTS if body.flies else MAX_SHARED_FLOOR_SPOTS

    def spread_from(feet: Point, limit: int | None, *, on_disk: bool = True) -> NavGraph:
        key = ("graph", body.hull, body.size.eye_height, feet, limit)
        return body.space.remembered(key, lambda: NavGraph(body, feet, limit, on_disk=on_disk))

    if not could_be_large(body):
        return spread_from(start, whole, on_disk=False)
    usual = best_floor_spot(Body(body.space, body.size))
    if not usual:
        return spread_from(start, None if body.flies else whole)
    shared = spread_from(usual, whole)
    if shared.is_large and _joins(shared, start):
        return shared
    # Open ground or air goes on past any limit, so there the search stays near the start.
    return spread_from(start, None if shared.is_partial else whole)


def can_roam_from(graph: NavGraph, start: Point) -> bool:
    """True if the body can get from here to the rest of the scene.

    A walker can get onto a heap of low things from which no step leads back down.
    """
    if graph.is_large:
        return NavGraph(graph.body, start, ROAMING_SPOTS).is_partial
    return len(reachable_from(graph.body, start).spots) > len(graph.spots) / 2


def _joins(graph: NavGraph, start: Point) -> bool:
    body = graph.body
    nearest = graph.nearest(start, JOINING_SPOTS)
    if graph.is_partial and nearest[0] > len(graph.spots) / 2:  # it may end just past this start
        return False
    nearby = [spot for spot in graph.spots[nearest] if math.dist(spot, start) <= JOINING_CELLS * cell_size(body)]
    return any(body.can_go_straight(start, point(spot)) for spot in nearby)
