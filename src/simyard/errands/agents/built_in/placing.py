"""Chooses where to point, to put a thing on a piece of furniture or in it."""

import numpy as np

from simyard.errands.agents.built_in.walker import Walker
from simyard.errands.names import PlaceName

PIECE_REACH_M = 0.6
TOP_HEIGHTS_M = (0.38, 0.95)
LEVEL_M = 0.001  # of rise from one row of samples to the next


def aims_for(place: PlaceName, piece: np.ndarray, walker: Walker) -> list[np.ndarray]:
    """Lists points to try: for a top, its highest level surface; for an inside, what sticks out, as a drawer does."""
    points = walker.points[:-1]
    is_near = np.linalg.norm(points[..., :2] - piece[:2], axis=2) < PIECE_REACH_M
    is_near &= (points[..., 2] > TOP_HEIGHTS_M[0]) & (points[..., 2] < TOP_HEIGHTS_M[1])
    if place.preposition == "on":
        is_near &= np.abs(np.diff(walker.points[..., 2], axis=0)) < LEVEL_M
    near = points[is_near]
    if not len(near):
        return [piece]
    if place.preposition == "on":
        top = near[near[:, 2] > np.percentile(near[:, 2], 75) - 0.01]
        return [top[np.linalg.norm(top - top.mean(axis=0), axis=1).argmin()], piece]
    sticks_out = near[np.linalg.norm(near[:, :2] - walker.view.eye[:2], axis=1).argmin()]
    return [sticks_out, piece] if piece[2] < TOP_HEIGHTS_M[1] else [piece, sticks_out]
