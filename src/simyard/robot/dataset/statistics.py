"""The figures of meta/stats.json and of each episode, by which LeRobot normalises what it trains on."""

from collections.abc import Mapping

import numpy as np

QUANTILES = {"q01": 0.01, "q10": 0.10, "q50": 0.50, "q90": 0.90, "q99": 0.99}


def statistics_of(
    vectors: Mapping[str, np.ndarray], levels: Mapping[str, np.ndarray], frames: int
) -> dict[str, dict[str, object]]:
    """Works out the figures, by feature and then by name. Each vector has a row for each frame."""
    figures = {key: vector_statistics(rows) for key, rows in vectors.items()}
    figures |= {key: picture_statistics(counts) for key, counts in levels.items()}
    return {
        key: {name: values.tolist() for name, values in own.items()} | {"count": [frames]}
        for key, own in figures.items()
    }


def vector_statistics(rows: np.ndarray) -> dict[str, np.ndarray]:
    figures = {"min": rows.min(0), "max": rows.max(0), "mean": rows.mean(0), "std": rows.std(0)}
    return figures | {name: np.quantile(rows, share, axis=0) for name, share in QUANTILES.items()}


def picture_statistics(counts: np.ndarray) -> dict[str, np.ndarray]:
    """Works out a camera's figures from its counts of each level. LeRobot wants them from 0 to 1, shaped 3 x 1 x 1."""
    levels = np.linspace(0, 1, 256)
    shares = counts / counts.sum(1, keepdims=True)
    mean = shares @ levels
    every_level = np.broadcast_to(levels, counts.shape)
    figures = {
        "min": every_level.min(1, where=counts > 0, initial=1),
        "max": every_level.max(1, where=counts > 0, initial=0),
        "mean": mean,
        "std": np.sqrt((shares * (levels - mean[:, None]) ** 2).sum(1)),
    }
    figures |= {name: levels[(shares.cumsum(1) >= share).argmax(1)] for name, share in QUANTILES.items()}
    return {name: values.reshape(3, 1, 1) for name, values in figures.items()}
