"""Finds from where an exit sign can be seen, with the doors shut."""

from collections.abc import Sequence

import numpy as np

from simyard.scenes.building.things import Thing
from simyard.scenes.model import Doorway
from simyard.spatial.collision_world import CollisionWorld

SIGN_SLACK_M = 0.02
SAME_LEVEL_M = 4.0


def sees_a_sign(
    space: CollisionWorld, eyes: np.ndarray, signs: Sequence[Thing], doorways: Sequence[Doorway], within_m: float
) -> np.ndarray:
    """Tests, for each of (n, 3) eyes, whether the middle of some sign is in plain sight and near enough to read."""
    sees = np.zeros(len(eyes), bool)
    sills = np.array([doorway.middle for doorway in doorways]).reshape(-1, 3)
    for sign in signs:
        middle = sign.box.mean(axis=0)
        is_near = (np.linalg.norm(eyes - middle, axis=1) <= within_m) & (np.abs(eyes[:, 2] - middle[2]) < SAME_LEVEL_M)
        trying = np.flatnonzero(is_near & ~sees)
        sight = middle - eyes[trying]
        hits = space.cast(eyes[trying], sight, 1.0)
        met = eyes[trying] + sight * np.minimum(hits.distances, 1)[:, None]
        is_at_it = ((sign.box[0] - SIGN_SLACK_M <= met) & (met <= sign.box[1] + SIGN_SLACK_M)).all(axis=1)
        is_it = np.isin(hits.instances, [-1, *sign.instances]) if len(sign.instances) else is_at_it
        trying = trying[is_it]
        for number in np.flatnonzero(np.linalg.norm(sills - middle, axis=1) <= within_m).tolist():
            trying = trying[~_passes_through(doorways[number], eyes[trying], middle)]
        sees[trying] = True
    return sees


def _passes_through(doorway: Doorway, eyes: np.ndarray, target: np.ndarray) -> np.ndarray:
    before, behind = (eyes - doorway.middle) @ doorway.through, float((target - doorway.middle) @ doorway.through)
    crosses = before * behind < 0
    share = before / np.where(crosses, before - behind, 1)
    at = eyes + share[:, None] * (target - eyes) - doorway.middle
    is_inside = (
        (np.abs(at[:, :2] @ doorway.along) <= doorway.width / 2) & (at[:, 2] >= 0) & (at[:, 2] <= doorway.height)
    )
    return np.asarray(crosses & is_inside)
