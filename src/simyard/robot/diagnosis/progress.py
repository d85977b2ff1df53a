"""Grades how far an episode has got, so that two failures can be compared."""

import numpy as np

from simyard.robot.diagnosis.trace import LIFTED_M, REACHED_M, Subgoal, Trace

# The shares of a subgoal's credit. The rest comes when it holds.
REACHING, TAKING, MOVING = 0.3, 0.2, 0.4


def progress(trace: Trace) -> np.ndarray:
    """Gives the best progress up to each step, from 0 to 1: the mean over the subgoals that were unmet at first."""
    credits = [_credit(subgoal) for subgoal in trace.subgoals if not subgoal.holds[0]]
    if not credits:
        return np.zeros(trace.steps + 1)
    return np.asarray(np.maximum.accumulate(credits, axis=1).mean(axis=0))


def _credit(subgoal: Subgoal) -> np.ndarray:
    track = subgoal.subject
    if subgoal.place is None:
        is_taken = track.is_touched
        moved = track.travel.clip(0, 1)
    else:
        is_taken = track.is_gripped & (track.position[:, 2] > track.position[0, 2] + LIFTED_M)
        moved = _share_closed(np.linalg.norm((track.position - subgoal.place)[:, :2], axis=1))
    is_at_hand = track.gap_m < REACHED_M  # a thing that is knocked towards its place earns nothing
    credit = REACHING * _share_closed(track.gap_m) + TAKING * is_taken + MOVING * moved * is_at_hand
    return np.where(subgoal.holds, 1.0, credit)


def _share_closed(distances: np.ndarray) -> np.ndarray:
    return np.asarray((1 - distances / max(distances[0], REACHED_M)).clip(0, 1))
