"""Finds where a body can start."""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np
import shapely

from simyard.disk_cache import cached
from simyard.scenes.model import Region
from simyard.spatial.body import NOBODY, Body, point
from simyard.spatial.nav_graph import LARGE_SPOTS, NavGraph, cell_size
from simyard.spatial.pose import Point, Pose

MAX_LAYERS = 200
SURVEY_SIDE, ROOM_SURVEY_SIDE = 21, 12
LOWEST_STOREY_SHARE = 1.5  # of the body's height
MIN_ROOM_M2, AMPLE_ROOM_M2 = 2.0, 10.0
MAX_AMPLE_TRIES = 40
ENOUGH_CLEARANCE_M = 1.2
# A closed shape narrower than this is a wall or a pillar. A wider one may be a room that was modelled as a box.
THICKEST_SOLID_M = 2.5
STOREY_SEARCH_M = 1.0
_COMPASS_DEG = np.arange(-165.0, 181, 15)
_COMPASS = np.stack([np.cos(np.radians(_COMPASS_DEG)), np.sin(np.radians(_COMPASS_DEG)), 0 * _COMPASS_DEG], axis=1)
_AXES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1)], float)


def could_be_large(body: Body) -> bool:
    """True if the scene's bounds have room for a large graph."""
    width, depth, height = np.ptp(body.space.scene.bounds, axis=0)
    cell = cell_size(body)
    layers = max(height // (cell if body.flies else LOWEST_STOREY_SHARE * body.hull.height), 1)
    return bool(width * depth * layers > LARGE_SPOTS * cell**2)


def best_floor_spot(walker: Body) -> Point | None:
    """Finds the usual start: indoors if there is an indoors, low down, clear of walls and near the middle."""
    key = ("best floor", walker.hull, walker.size.eye_height)

    def search() -> list[np.ndarray]:
        return [np.array(_best_floor_spot(walker) or ())]

    def find() -> Point | None:
        (spot,) = cached((walker.space.digest, *key), search) if could_be_large(walker) else search()
        return point(spot) if len(spot) else None

    return walker.space.remembered(key, find)


def _best_floor_spot(walker: Body) -> Point | None:
    scene = walker.space.scene
    # A building on a wide lawn fills little of the bounds, but holds most of the prims.
    boxes = (scene.bounds, np.quantile(scene.instance_boxes.mean(axis=1), [0.1, 0.9], axis=0))
    shares = (np.indices((SURVEY_SIDE, SURVEY_SIDE)).reshape(2, -1).T + 0.5) / SURVEY_SIDE
    columns = np.unique(np.concatenate([low[:2] + shares * (high - low)[:2] for low, high in boxes]).round(3), axis=0)
    spots = np.array(_standing_spots(walker, columns)).reshape(-1, 3)
    clearance = _clearances_m(walker, spots)
    storey = (spots[:, 2] - spots[:, 2].min(initial=np.inf)) // walker.hull.height
    off_centre = np.linalg.norm(spots[:, :2] - scene.bounds.mean(axis=0)[:2], axis=1)
    sheltered = is_sheltered(walker, spots)
    order = np.lexsort((off_centre, -clearance.round(1), storey, ~sheltered))
    first = next((index for index in order if _is_roomy(walker, point(spots[index]))), None)
    if first is None:
        return None
    # The top of a sofa and a table can be roomy, and have no way down.
    alike = order[(storey[order] == storey[first]) & (sheltered[order] == sheltered[first])]
    lowest = alike[spots[alike, 2].round(1).argsort(kind="stable")][:MAX_AMPLE_TRIES]
    ample = (index for index in (first, *lowest) if _is_roomy(walker, point(spots[index]), AMPLE_ROOM_M2))
    return point(spots[next(ample, first)])


def floor_spot_in(walker: Body, room: Region, others: np.ndarray = NOBODY) -> Point | None:
    """Finds a spot on the room's own floor, clear of walls and near the middle."""
    # Along the room's own walls, so that a narrow corridor at a slant is not missed.
    rectangle = shapely.oriented_envelope(shapely.Polygon(room.outline - room.outline[0]))
    corner, along, _, across = room.outline[0] + shapely.get_coordinates(rectangle)[:4]
    for side in (ROOM_SURVEY_SIDE, 4 * ROOM_SURVEY_SIDE):  # a full room needs a closer look
        shares = (np.indices((side, side)).reshape(2, -1).T + 0.5) / side
        surfaces, _ = surfaces_under(walker, (corner + shares @ np.array([along - corner, across - corner])).round(3))
        spots = np.array(_standing_on(walker, surfaces[room.contains(surfaces)], others)).reshape(-1, 3)
        spots = spots[room.contains(spots)]
        level = (spots[:, 2] - spots[:, 2].min(initial=np.inf)) // (walker.hull.step_height / 2)
        off_centre = np.linalg.norm(spots[:, :2] - (along + across) / 2, axis=1).round(6)
        for index in np.lexsort((off_centre, -_clearances_m(walker, spots).round(1), level)):
            if _is_roomy(walker, point(spots[index])):
                return point(spots[index])
    return None


def open_spot_in(body: Body, room: Region, others: np.ndarray = NOBODY) -> Point | None:
    """Finds a free spot near the room's middle, for a body that needs no floor."""
    x, y = shapely.get_coordinates(room.polygon.point_on_surface())[0]
    spot = nearest_open_spot(
        body, point((x, y, max(room.heights[0], (sum(room.heights) - body.hull.height) / 2))), others
    )
    return spot if spot and room.contains(np.array(spot)) else None


def nearest_floor_spot(walker: Body, x: float, y: float, z: float | None, others: np.ndarray = NOBODY) -> Point | None:
    """Finds the nearest place to stand.

    With no z, on the lowest storey near here: a start inside a wall does not end on the roof.
    """
    found: list[Point] = []
    first_found_at = math.inf
    for radius, ring in _rings(walker, x, y):
        found += _standing_spots(walker, ring, others)
        on_storey = [spot for spot in found if z is None or abs(spot[2] - z) < walker.hull.height / 2]
        if z is None and on_storey:
            surfaces, _ = surfaces_under(walker, np.array([spot[:2] for spot in on_storey]))
            lowest_surface = surfaces[:, 2].min(initial=np.inf)
            # Only a roof or an upper floor is free so far, so the search goes on.
            if min(spot[2] for spot in on_storey) > lowest_surface + walker.hull.height and radius < THICKEST_SOLID_M:
                continue
        if on_storey:
            first_found_at = min(first_found_at, radius)
            if z is not None or radius >= first_found_at + STOREY_SEARCH_M:
                found = on_storey
                break
    if not found:
        return None
    if z is not None:
        return min(found, key=lambda spot: math.dist(spot, (x, y, z)))
    lowest = min(found, key=lambda spot: spot[2])
    candidates = sorted(found, key=lambda spot: (round(math.dist(spot[:2], (x, y)), 6), spot[2]))
    level = [s for s in candidates if s[2] - lowest[2] <= walker.hull.step_height or walker.can_go_straight(s, lowest)]
    return next((spot for spot in level if spot[:2] == (x, y) or _is_roomy(walker, spot)), level[0])


def nearest_open_spot(body: Body, wanted: Point, others: np.ndarray = NOBODY) -> Point | None:
    """Finds the nearest free spot for a body that needs no floor."""
    for radius, ring in _rings(body, wanted[0], wanted[1]):
        above_and_below = [(*wanted[:2], wanted[2] + rise) for rise in (radius, -radius)] if body.flies else []
        candidates = [*above_and_below, *((x, y, wanted[2]) for x, y in ring)]
        for spot in _fitting(body, candidates, others):
            if not (body.flies and is_buried(body, spot)):
                return spot
    return None


def outside_view(body: Body) -> Pose:
    """Picks a pose in the air to the scene's south, looking at it, for a scene with nowhere to stand."""
    low, high = body.space.scene.bounds
    centre = (low + high) / 2
    size = high - low
    back = max(0.6 * float(size.max()), 1.2 * body.hull.radius)
    rise = 0.35 * (back + size[1] / 2)
    feet = point((centre[0], low[1] - back, centre[2] + rise - body.size.eye_height))
    return Pose(*feet, yaw=90.0, pitch=-19.0)


def longest_view_deg(body: Body, feet: Point) -> float:
    """Finds the heading towards the farthest thing in sight, so never out of an open end into nothing."""
    distances = body.space.cast(np.add(feet, (0, 0, body.size.eye_height)), _COMPASS).distances
    return float(_COMPASS_DEG[np.nan_to_num(distances, posinf=0).argmax()])


def is_sheltered(body: Body, spots: np.ndarray) -> np.ndarray:
    """Tests whether each spot has a ceiling, and so counts as indoors."""
    return body.space.is_covered(spots + (0, 0, body.size.eye_height))


def _clearances_m(body: Body, spots: np.ndarray) -> np.ndarray:
    eyes = spots + (0, 0, body.size.eye_height)
    return np.asarray(np.minimum(body.space.cast(eyes[:, None], _COMPASS).distances.min(axis=1), ENOUGH_CLEARANCE_M))


def _rings(body: Body, x: float, y: float) -> Iterator[tuple[float, np.ndarray]]:
    yield 0.0, np.array([[x, y]], float)
    radius = 0.05
    farthest = float(np.linalg.norm(np.ptp(body.space.scene.bounds, axis=0))) + 20 * body.hull.radius
    while radius < farthest:
        yield radius, (x, y) + radius * _COMPASS[:, :2]
        radius += max(0.05, radius / 10)


def surfaces_under(body: Body, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Finds each gently sloping surface that a vertical line through each column meets, and its column's index."""
    origins = np.c_[columns, np.full(len(columns), body.space.scene.bounds[1, 2] + 1)]
    indices = np.arange(len(columns))
    found = []
    for _ in range(MAX_LAYERS):
        hits = body.space.cast(origins, (0, 0, -1))
        met = hits.instances >= 0
        indices = indices[met]
        origins = origins[met] - np.outer(hits.distances[met], (0, 0, 1))
        found.append(np.c_[origins, indices][np.abs(hits.normals[met, 2]) >= body.hull.min_floor_normal_z])
        origins = origins - (0, 0, 1e-3)
        if not len(origins):
            break
    surfaces = np.concatenate(found)
    return surfaces[:, :3], surfaces[:, 3].astype(int)


def _standing_spots(walker: Body, columns: np.ndarray, others: np.ndarray = NOBODY) -> list[Point]:
    return _standing_on(walker, surfaces_under(walker, columns)[0], others)


def _standing_on(walker: Body, surfaces: np.ndarray, others: np.ndarray) -> list[Point]:
    spots = _fitting(walker, surfaces, others)
    # The underside of a slab leads to its top, which is then found twice.
    distinct = {(x, y, round(z, 4) + 0.0) for x, y, z in spots}
    highest = [s for s in sorted(distinct) if (again := walker.settled(s)) and again[2] - s[2] < 1e-3]
    return list(itertools.compress(highest, ~_are_buried(walker, np.array(highest).reshape(-1, 3))))


def _fitting(body: Body, candidates: Iterable[Point] | np.ndarray, others: np.ndarray) -> Iterator[Point]:
    return (spot for candidate in candidates if (spot := body.settled(point(candidate), others)))


def is_buried(body: Body, feet: Point) -> bool:
    """True if the spot is inside a wall or a pillar."""
    return bool(_are_buried(body, np.array([feet]))[0])


def _are_buried(body: Body, spots: np.ndarray) -> np.ndarray:
    """Tests which spots are inside a solid.

    A thick wall is hollow, so a body can fit inside it. From in there, every face shows its back.
    """
    distances, instances, normals = body.space.cast(spots[:, None] + (0, 0, body.hull.height / 2), _AXES)
    widths = np.minimum(distances[:, :2].sum(axis=1), distances[:, 2:4].sum(axis=1))
    backs = (normals * _AXES).sum(axis=2) > 0
    above = instances[:, 4:]
    # A ceiling may cut through the wall, and show its own front.
    closed_above = backs[:, 4] | ((above >= 0) & (above != instances[:, :4])).all(axis=1)
    has_parts = len(body.space.scene.transforms) > 1
    return np.asarray(backs[:, :4].all(axis=1) & closed_above & (widths < THICKEST_SOLID_M) & has_parts)


def _is_roomy(walker: Body, feet: Point, area_m2: float = MIN_ROOM_M2) -> bool:
    return NavGraph(walker, feet, math.ceil(area_m2 / cell_size(walker) ** 2)).is_partial
