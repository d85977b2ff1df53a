"""Chooses where to point, to put a thing on a piece of furniture or in it."""

import numpy as np

PIECE_REACH_M = 0.6
TOP_HEIGHTS_M = (0.38, 0.95)
LEVEL_M = 0.001  # of rise from one row of samples to the next
CAME_NEARER_M = 0.08


def top_of(piece: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Finds the middle of the highest level surface at a piece. `points` are a view's, by row and column."""
    heights = points[:-1, :, 2]
    is_level = np.abs(np.diff(points[..., 2], axis=0)) < LEVEL_M
    is_top = is_level & (heights > TOP_HEIGHTS_M[0]) & (heights < TOP_HEIGHTS_M[1])
    tops = points[:-1][is_top & _is_at(piece, points[:-1])]
    return _middle(tops[tops[:, 2] > np.percentile(tops[:, 2], 75) - 0.01]) if len(tops) else piece


def what_opened(piece: np.ndarray, eye: np.ndarray, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Finds the drawer or the door that came out of a piece, between two views from one pose."""
    came_nearer = np.linalg.norm(before - eye, axis=2) - np.linalg.norm(after - eye, axis=2) > CAME_NEARER_M
    moved = after[came_nearer & _is_at(piece, after)]
    return _middle(moved) if len(moved) else piece


def _is_at(piece: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.norm(points[..., :2] - piece[:2], axis=2) < PIECE_REACH_M)


def _middle(points: np.ndarray) -> np.ndarray:
    return np.asarray(points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()])
