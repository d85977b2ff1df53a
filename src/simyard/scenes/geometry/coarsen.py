"""Thins a triangle mesh by merging the points that share a cell of a grid.

It reaches any budget of triangles, even for a scan full of UV seams or a heap of small parts. The rasteriser's
`Simplifier` keeps a shape far better, but collapses only edges, and so cannot thin those at all.
"""

import numpy as np

CORNERS_TRIED = 8
SAME_SEAM_UV = 0.06


def coarsened(points: np.ndarray, triangles: np.ndarray, cell: float) -> tuple[np.ndarray, np.ndarray]:
    """Merges the points in each cell. Returns the triangles that are left, by number, and their corners in `points`."""
    cells = np.floor((points - points.min(axis=0)) / cell).astype(np.int64)
    _, cell_of = np.unique(np.ravel_multi_index(cells.T, cells.max(axis=0) + 1), return_inverse=True)
    # The point farthest out stands for its cell, so that the shape does not shrink.
    outermost = np.argsort(-np.linalg.norm(points - points.mean(axis=0), axis=1), kind="stable")
    standing_for = outermost[np.unique(cell_of[outermost], return_index=True)[1]]
    corners = standing_for[cell_of][triangles]
    whole = np.flatnonzero((corners != np.roll(corners, 1, axis=1)).all(axis=1))
    # Begun at the lowest corner and not sorted, so that the two sides of a thin sheet stay two triangles.
    turned = np.take_along_axis(corners[whole], (corners[whole].argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    kept = whole[np.sort(np.unique(turned, axis=0, return_index=True)[1])]
    return kept, corners[kept]


def nearest_corners(
    values: np.ndarray, triangles: np.ndarray, kept: np.ndarray, corners: np.ndarray, within: float
) -> np.ndarray:
    """Finds the original corner whose normal or UV each moved corner should take, as an index into all corners.

    A point on a seam has several values. The one nearest the corner's own is on the same side of the seam.
    """
    values = values.reshape(triangles.size, -1)
    by_point = np.argsort(triangles.ravel(), kind="stable")
    first, after = (np.searchsorted(triangles.ravel()[by_point], corners, side) for side in ("left", "right"))
    candidates = by_point[np.minimum(first[..., None] + np.arange(CORNERS_TRIED), after[..., None] - 1)]
    own = 3 * kept[:, None] + np.arange(3)
    distances = np.linalg.norm(values[candidates] - values[own][:, :, None], axis=3)
    nearest = np.take_along_axis(candidates, distances.argmin(axis=2)[..., None], axis=2)[..., 0]
    return np.where(distances.min(axis=2) <= within, nearest, own)
