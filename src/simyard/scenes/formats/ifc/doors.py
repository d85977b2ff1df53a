"""Opens doors. IFC models them shut, and the twin's bodies have no hands."""

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

MIN_DOOR_HEIGHT_M = 1.5  # anything lower is a hatch, and stays shut
# What reaches this far inside the door's outline is no part of its frame.
FRAME_WIDTH_M, THRESHOLD_HEIGHT_M, HEAD_HEIGHT_M = 0.15, 0.1, 0.2
ROLLED_UP_M = 0.02


def opened(points: np.ndarray, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Opens a door. Returns its points, and which triangles remain: its frame, without the leaf, panes and handles.

    The points are in metres, with Z up. A door that is all one piece is rolled up under its lintel, where a goal can
    still name it.
    """
    everything = np.ones(len(triangles), bool)
    bottom, top = points[:, 2].min(), points[:, 2].max()
    if top - bottom < MIN_DOOR_HEIGHT_M:
        return points, everything
    across = points[:, :2] @ _width_axis(points)
    left, right = across.min() + FRAME_WIDTH_M, across.max() - FRAME_WIDTH_M
    doorway = shapely.box(left, bottom + THRESHOLD_HEIGHT_M, right, top - HEAD_HEIGHT_M)
    outlines = shapely.convex_hull(shapely.multipoints(np.c_[across, points[:, 2]][triangles]))
    edges = (triangles.ravel(), np.roll(triangles, 1, axis=1).ravel())
    links = coo_array((np.ones(triangles.size), edges), shape=(len(points),) * 2)
    pieces = connected_components(links, directed=False)[1][triangles[:, 0]]
    frame = ~np.isin(pieces, pieces[shapely.intersects(outlines, doorway)])
    if frame.any():
        return points, frame
    return np.c_[points[:, :2], top - ROLLED_UP_M * (top - points[:, 2]) / (top - bottom)], everything


def _width_axis(points: np.ndarray) -> np.ndarray:
    corners = shapely.get_coordinates(shapely.oriented_envelope(shapely.multipoints(points[:, :2])))
    sides = np.vstack([np.diff(corners, axis=0), (1e-9, 0)])
    longest = sides[np.linalg.norm(sides, axis=1).argmax()]
    return np.asarray(longest / np.linalg.norm(longest))
