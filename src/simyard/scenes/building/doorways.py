"""Measures doors, and opens them. Files model them shut, and the twin's bodies have no hands."""

from collections import defaultdict

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from simyard.scenes.model import Doorway

MIN_DOOR_HEIGHT_M = 1.5  # anything lower is a hatch, and stays shut
MAX_DEPTH_SHARE = 0.8  # of a door's width
DOOR_TOP_M = 0.03  # the top of the frame, which an open leaf does not reach
# What reaches this far inside the door's outline is no part of its frame.
FRAME_WIDTH_M, THRESHOLD_HEIGHT_M, HEAD_HEIGHT_M = 0.15, 0.1, 0.2
MAX_FRAME_SHARE = 0.3  # of the doorway, for a frame with a transom or a post
ROLLED_UP_M, LOWEST_LINTEL_M = 0.02, 2.0  # a stall's door is lower, and has no lintel
POST_DEPTHS_M = (0.075, 0.35)  # deeper than a leaf's stile, and less deep than a leaf that stands open
WAIST_M = 1.0
FIXED_DEPTH_SHARE = 0.6  # of the leaf's with its handles, for what fills another bay to be a sidelight
WELD_DECIMALS = 5


def doorway_of(points: np.ndarray) -> Doorway | None:
    """Measures a door from its points, in metres with Z up. Gives None for a thing that is not tall and thin."""
    if not len(points) or np.ptp(points[:, 2]) < MIN_DOOR_HEIGHT_M:
        return None
    bottom, top = points[:, 2].min(), points[:, 2].max()
    along, middle, width, depth = _rectangle(points[:, :2])
    head = _rectangle(points[points[:, 2] > top - DOOR_TOP_M, :2])
    # A handle or an open leaf would turn the rectangle, but an arch's top is narrower than the door.
    if head[2] >= width / 2 and head[3] <= MAX_DEPTH_SHARE * head[2]:
        along, middle, _, depth = head
        across = (points[:, :2] - middle) @ along
        middle, width = middle + along * (across.min() + across.max()) / 2, float(np.ptp(across))
    if depth > MAX_DEPTH_SHARE * width:
        return None
    return Doorway(np.append(middle, bottom), along, width, depth, float(top - bottom))


def opened(points: np.ndarray, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Opens a door. Returns its points, and which triangles remain: its frame, without the leaf, panes and handles.

    A mullion stays, and so does a sidelight behind one.
    A door that is all one piece is rolled up under its lintel, where a goal can still name it.
    """
    everything = np.ones(len(triangles), bool)
    doorway = doorway_of(points[np.unique(triangles)])
    if doorway is None:
        return points, everything
    # The door as seen from the front, from the middle of its foot.
    flat = np.c_[(points[:, :2] - doorway.middle[:2]) @ doorway.along, points[:, 2] - doorway.middle[2]]
    half = doorway.width / 2 - FRAME_WIDTH_M
    inside = shapely.box(-half, THRESHOLD_HEIGHT_M, half, doorway.height - HEAD_HEIGHT_M)
    outlines = shapely.convex_hull(shapely.multipoints(flat[triangles]))
    pieces = _pieces(triangles, len(points))
    in_the_way = [
        piece
        for piece in np.unique(pieces[shapely.intersects(outlines, inside)])
        if not _is_a_barred_frame(outlines[pieces == piece], inside, doorway)
    ]
    corners = np.c_[flat, (points - doorway.middle) @ doorway.through][triangles]
    moving = {piece: corners[pieces == piece].reshape(-1, 3) for piece in in_the_way}
    moving = {piece: own for piece, own in moving.items() if not _is_a_mullion(own, doorway)}
    frame = ~np.isin(pieces, list(moving))
    frame |= np.isin(pieces, _sidelights(moving, outlines[frame], half))
    if frame.any():
        return points, frame
    lintel = doorway.middle[2] + max(doorway.height, LOWEST_LINTEL_M)
    return np.c_[points[:, :2], lintel - ROLLED_UP_M * (1 - flat[:, 1] / doorway.height)], everything


def welded(corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Turns (triangles, 3, 3) corners into points and triangles, so that faces which meet share their points."""
    origin = corners[0, 0]
    points, indices = np.unique((corners - origin).reshape(-1, 3).round(WELD_DECIMALS), axis=0, return_inverse=True)
    return points + origin, indices.reshape(-1, 3)


def _pieces(triangles: np.ndarray, point_count: int) -> np.ndarray:
    edges = (triangles.ravel(), np.roll(triangles, 1, axis=1).ravel())
    links = coo_array((np.ones(triangles.size), edges), shape=(point_count, point_count))
    return np.asarray(connected_components(links, directed=False)[1][triangles[:, 0]])


def _is_a_mullion(corners: np.ndarray, doorway: Doorway) -> bool:
    """True for a post from the door's foot to its head or its transom. `corners` are along, up and through."""
    width, _, depth = np.ptp(corners, axis=0)
    head = min(doorway.height, LOWEST_LINTEL_M) - HEAD_HEIGHT_M
    is_tall = corners[:, 1].min() <= THRESHOLD_HEIGHT_M and corners[:, 1].max() >= head
    return bool(is_tall and width <= FRAME_WIDTH_M and POST_DEPTHS_M[0] <= depth <= POST_DEPTHS_M[1])


def _sidelights(fillings: dict[int, np.ndarray], frame: np.ndarray, half: float) -> list[int]:
    """Lists the pieces in those bays between a frame's posts that hold nothing nearly as deep as a leaf."""
    waist = shapely.LineString([(-half, WAIST_M), (half, WAIST_M)])
    posts = np.sort(shapely.get_coordinates(shapely.intersection(frame, waist))[:, 0])
    bays: dict[int, list[int]] = defaultdict(list)
    for piece, corners in fillings.items():
        if corners[:, 1].min() < LOWEST_LINTEL_M - HEAD_HEIGHT_M:
            bays[int(np.searchsorted(posts, (corners[:, 0].min() + corners[:, 0].max()) / 2))].append(piece)
    depths = {bay: np.ptp(np.concatenate([fillings[piece][:, 2] for piece in own])) for bay, own in bays.items()}
    return [piece for bay in bays if depths[bay] < FIXED_DEPTH_SHARE * max(depths.values()) for piece in bays[bay]]


def _is_a_barred_frame(outlines: np.ndarray, inside: shapely.Polygon, doorway: Doorway) -> bool:
    """True for a piece round the whole door with only bars inside. A glazed leaf is closed at its foot."""
    west, south, east, north = shapely.total_bounds(outlines)
    if east - west < doorway.width - FRAME_WIDTH_M or north - south < doorway.height - HEAD_HEIGHT_M:
        return False
    face = shapely.union_all(outlines[shapely.area(outlines) > 1e-8], grid_size=1e-4)
    foot = shapely.LineString([(west, THRESHOLD_HEIGHT_M / 2), (east, THRESHOLD_HEIGHT_M / 2)])
    is_open_below = face.intersection(foot).length < foot.length / 2
    return bool(is_open_below and face.intersection(inside).area < MAX_FRAME_SHARE * inside.area)


def _rectangle(points: np.ndarray) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Fits a rectangle to points on the plan. Gives the direction of its length, its middle, its length and depth."""
    origin = points[0]  # shapely's rectangle loses millimetres far from the origin
    hull = shapely.multipoints(points - origin).convex_hull.buffer(1e-4, join_style="mitre", cap_style="square")
    corners = shapely.get_coordinates(shapely.oriented_envelope(hull))[:4]
    short, long = sorted(np.diff(corners[:3], axis=0), key=np.linalg.norm)
    length = float(np.linalg.norm(long))
    return long / length, origin + corners.mean(axis=0), length, float(np.linalg.norm(short))
