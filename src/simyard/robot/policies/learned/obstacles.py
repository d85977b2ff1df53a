"""The things that the policy has seen, as boxes that the hand should keep out of."""

from collections.abc import Iterable

import numpy as np

from simyard.robot.policies.learned.parts import DRAWERS, Part, Thing

HEADROOM_M = 0.04
# Points on the hand's skin, in its own frame: the palm's face and its back, and then the wrist.
_PALM = [(x, y, z) for x in (-0.026, 0.026) for y in (-0.105, -0.05, 0, 0.05, 0.105) for z in (-0.033, -0.085)]
_WRIST = [(x, y, z) for x, y in ((0.042, 0), (-0.042, 0), (0, 0.042), (0, -0.042)) for z in (-0.13, -0.2)]
_BODY = np.array(_PALM + _WRIST)
# Ahead of a part's position and to its left, and then half sizes.
_DRAWER = ((-0.015, 0, 0.023, 0.109), (-0.11, 0.105, 0.085, 0.004), (-0.11, -0.105, 0.085, 0.004))
_HANDLES = {Part.FRYING_PAN: (0.18, 0, 0.08, 0.015), Part.MOKA_POT: (0.06, 0, 0.03, 0.008)}


def hand_points(width: float) -> np.ndarray:
    outside = width / 2 + 0.012
    return np.vstack(
        [_BODY, [(0, outside, 0), (0, -outside, 0), (0, outside + 0.008, -0.02), (0, -outside - 0.008, -0.02)]]
    )


def load_points(thing: Thing, middle: np.ndarray) -> np.ndarray:
    """Outlines a held thing whose middle is here, in the frame of a hand that points down."""
    along, across, up = thing.half
    ring = [(along, 0, 0), (-along, 0, 0), (0, across, 0), (0, -across, 0), (0, 0, up)]
    return np.asarray(middle + np.array(ring))


class Obstacles:
    def __init__(self, things: Iterable[Thing], table: float) -> None:
        boxes = [box for thing in things for box in _boxes(thing)]
        boxes.append((0, 0, table - 1, 0, 9, 9, 1, False))
        numbers = np.array(boxes, float)
        self._centres, self._halves, self._are_round = numbers[:, :3], numbers[:, 4:7], numbers[:, 7] > 0
        self._cosines, self._sines = np.cos(numbers[:, 3]), np.sin(numbers[:, 3])
        self._tops = self._centres[:, 2] + self._halves[:, 2]

    def intrusion(self, points: np.ndarray, margin: float = 0.012) -> float:
        """Adds up how deep the points reach into each box, or into a margin around it."""
        below = self._halves[:, 2] - np.abs(points[:, None, 2] - self._centres[:, 2])
        return float((np.minimum(-self._aside(points), below) + margin).max(axis=0).clip(0).sum())

    def floor(self, points: np.ndarray, start: np.ndarray, end: np.ndarray) -> float:
        """Gives the least height from which the hand may set off. `points` outline it, from its fingertips."""
        length = float(np.linalg.norm((end - start)[:2]))
        ahead = np.linspace(0, length, 2 + int(length / 0.04))
        path = start + ahead[:, None] / max(length, 1e-6) * (end - start)
        is_over = self._aside((path[:, None] + points).reshape(-1, 3)).reshape(len(path), len(points), -1) < 0.015
        # It can still climb on the way to what is far ahead.
        climb = 0.7 * (ahead - 0.09).clip(0)
        needed = self._tops + HEADROOM_M - points[:, 2, None] - climb[:, None, None]
        return float(needed.max(initial=-np.inf, where=is_over))

    def _aside(self, points: np.ndarray) -> np.ndarray:
        """Measures how far each point is from each box, seen from above. It is negative inside."""
        x, y = (points[:, None, axis] - self._centres[:, axis] for axis in (0, 1))
        along, across = x * self._cosines + y * self._sines, y * self._cosines - x * self._sines
        square = np.maximum(np.abs(along) - self._halves[:, 0], np.abs(across) - self._halves[:, 1])
        return np.asarray(np.where(self._are_round, np.hypot(x, y) - self._halves[:, 0], square))


def _boxes(thing: Thing) -> list[tuple[float, ...]]:
    along, across, up = thing.half
    is_round = thing.part.is_loose and along == across and thing.part is not Part.BASKET
    outlines: list[tuple[float, ...]] = list(_DRAWER) if thing.part in DRAWERS else [(0, 0, along, across)]
    outlines += [_HANDLES[thing.part]] if thing.part in _HANDLES else []
    (x, y, z), (cosine, sine, _) = thing.position, thing.forward
    return [
        (
            x + ahead * cosine - left * sine,
            y + ahead * sine + left * cosine,
            z,
            thing.heading,
            *half,
            up,
            is_round and not ahead,
        )
        for ahead, left, *half in outlines
    ]
