"""Finds the edges of the known floor, and chooses which is most worth a look."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simyard.embodied.navigation.voxel_map import VoxelMap, Walkable

FRONTIER_SIDE_M = 1.0  # edge cells are grouped into squares of this size
UNSEEN_REACH_M = 2.0
# Less unseen floor than this is the shadow of a piece of furniture, and hides nothing that the agent has missed.
MIN_UNSEEN_M2 = 0.6
ENOUGH_UNSEEN_M2 = 3.0  # a doorway shows this much, and more is no better
TURN_COST_M = 1.0  # added to every distance, so that the nearest scrap does not always win
STAIR_SPOTS, STAIR_RISE_M = 12, 0.6  # the way there climbs or falls this much over its last spots
KEEP_BONUS, SAME_FRONTIER_M = 1.5, 1.5  # for the one that it was heading for, so that it does not dither


@dataclass(frozen=True, eq=False)
class Frontier:
    """An edge of the known floor.

    `score` is what a look may reveal, and how promising that is, for each metre of walking.
    """

    spot: int
    position: np.ndarray
    score: float


def find_frontiers(
    voxels: VoxelMap, walkable: Walkable, promise: Callable[[np.ndarray], float], previous: np.ndarray | None
) -> list[Frontier]:
    """Lists the frontiers, the best first.

    `promise` is 1 where the models say nothing, more near a likely goal, and 0 where the agent may not go.
    """
    is_frontier = walkable.is_frontier.copy()
    top = int(walkable.spots[:, 2].argmax())
    # Treads above the eyes cannot be seen, so stairs that lead up seem to end at a wall.
    leads_higher = walkable.spots[top, 2] > voxels.highest_walk + STAIR_RISE_M and _is_on_stairs(walkable, top)
    is_frontier[top] |= leads_higher and not voxels.is_dismissed(walkable.spots[top])
    edge = np.flatnonzero(is_frontier)
    squares = np.unique(walkable.spots[edge] // FRONTIER_SIDE_M, axis=0, return_inverse=True)[1].ravel()
    frontiers = []
    for square in range(squares.max(initial=-1) + 1):
        members = edge[squares == square]
        spots = walkable.spots[members]
        spot = int(members[np.linalg.norm(spots - spots.mean(axis=0), axis=1).argmin()])
        position = walkable.spots[spot]
        # From below, the risers hide that a whole storey lies beyond them.
        unseen = ENOUGH_UNSEEN_M2 if _is_on_stairs(walkable, spot) else voxels.unseen_area_m2(position, UNSEEN_REACH_M)
        if unseen >= MIN_UNSEEN_M2 and (worth := promise(position)):
            score = min(unseen, ENOUGH_UNSEEN_M2) * worth / (walkable.costs_m[spot] + TURN_COST_M)
            is_kept = previous is not None and np.linalg.norm(position - previous) < SAME_FRONTIER_M
            frontiers.append(Frontier(spot, position, score * (KEEP_BONUS if is_kept else 1)))
    return sorted(frontiers, key=lambda frontier: -frontier.score)


def _is_on_stairs(walkable: Walkable, spot: int) -> bool:
    earlier = spot
    for _ in range(STAIR_SPOTS):
        earlier = max(walkable.parents[earlier], 0)
    return bool(abs(walkable.spots[spot, 2] - walkable.spots[earlier, 2]) > STAIR_RISE_M)
