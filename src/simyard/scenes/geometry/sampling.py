"""Spreads points evenly over triangles."""

import numpy as np

# The R2 sequence, in place of random draws, so that a replay meets the same points on any version of numpy.
_STEPS = 0.7548776662, 0.5698402910


def even_samples(running_areas: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Picks places by area. Gives each one's triangle, and its shares of the way from the first corner and across."""
    number = np.arange(count) + 0.5
    triangles = np.searchsorted(running_areas, number / count * running_areas[-1])
    return triangles, np.sqrt(number * _STEPS[0] % 1)[:, None], (number * _STEPS[1] % 1)[:, None]
