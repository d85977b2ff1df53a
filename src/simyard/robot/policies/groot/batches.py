"""Joins several episodes' requests into one of GR00T's batches, and parts its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from simyard.robot.specs.actions import EpisodeError, InvalidAction
from simyard.robot.specs.observations import Sensors


@dataclass(frozen=True)
class Request:
    """One episode's observation, under the data config's keys. Each array's first axis is time."""

    arrays: Sensors
    instruction: str


def batched(requests: Sequence[Request], state_type: DTypeLike = np.float64) -> Sensors:
    stacks = {key: np.stack([request.arrays[key] for request in requests]) for key in requests[0].arrays}
    return {key: stack if stack.dtype == np.uint8 else stack.astype(state_type) for key, stack in stacks.items()}


def rows_of(chunk: object, count: int) -> list[object]:
    """Parts a batch's actions into each episode's. What is not an array is left for the episode to judge."""
    if not isinstance(chunk, dict):
        return [chunk] * count
    parts = {key: part for key, part in chunk.items() if isinstance(part, np.ndarray | list)}
    for key, part in parts.items():
        rows = len(part) if isinstance(part, list) or part.ndim else 0
        if rows != count and count == 1:
            raise InvalidAction(f"the server's {key} has the wrong shape, or is not numbers")
        if rows != count:
            raise EpisodeError(f"the server got a batch of {count}, and its {key} has {rows} rows; pass --batch-size 1")
    return [chunk | {key: part[row] for key, part in parts.items()} for row in range(count)]
