"""Measures how far a robot is from its goal, from the simulator's true state."""

import mujoco
import numpy as np

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.items import SceneItems
from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.benchmarks.metaworld.tasks import STATE

LEVER_M = 0.1  # what a radian of a door's or a knob's turn counts as
METAWORLD_OBJECT, METAWORLD_GOAL = slice(4, 7), slice(36, 39)  # among Meta-World's own numbers
METAWORLD_HAND_GOALS = ("reach-v3", "reach-wall-v3")


def distance_to_goal(simulator: Simulator) -> float:
    """Adds the hand's way to the nearest thing that must move, and each such thing's way to its place, in metres.

    Every way is a straight line.
    """
    if simulator.success:
        return 0.0
    hand = simulator.physics.readings(objects=False)["robot0_eef_pos"]
    if simulator.items:
        unmet = (text for text, holds in zip(simulator.goal.predicates, simulator.holding, strict=True) if not holds)
        moves = [_move_for(simulator.items, *text.split()) for text in unmet]
    else:
        state = simulator.physics.readings(objects=True)[STATE]
        subject = hand if simulator.task.name in METAWORLD_HAND_GOALS else state[METAWORLD_OBJECT]
        moves = [(subject, _gap_m(subject, state[METAWORLD_GOAL]))]
    return min(_gap_m(hand, subject) for subject, _ in moves) + sum(way_m for _, way_m in moves)


def _move_for(items: SceneItems, verb: str, subject: str, place: str | None = None) -> tuple[np.ndarray, float]:
    """Gives the position of what one predicate needs moved, and how far it has to go."""
    item, body, position = _find(items, subject)
    if place:
        return position, _gap_m(position, _find(items, place)[2])
    model = items.model
    is_part = model.body_rootid[model.jnt_bodyid] == model.body_rootid[body]
    joints = np.flatnonzero(is_part & (model.jnt_type != mujoco.mjtJoint.mjJNT_FREE))
    if not (item and verb.lower() in item.joint_ranges and len(joints)):
        return position, 0.0
    joint = next((own for own in joints if model.jnt_bodyid[own] == model.body_weldid[body]), joints[0])
    now = items.data.qpos[model.jnt_qposadr[joint]]
    travel = float(abs(now - np.clip(now, *item.joint_ranges[verb.lower()])))
    slides = model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_SLIDE
    return items.data.xipos[model.jnt_bodyid[joint]], travel if slides else LEVER_M * travel


def _find(items: SceneItems, name: str) -> tuple[SceneItem | None, int, np.ndarray]:
    """Finds an item or a region: the item that it is or belongs to, its body, and its position."""
    model = items.model
    by_body = {int(model.body(item.root_body).id): item for item in items.layout.items}
    for body, item in by_body.items():
        if item.name == name:
            return item, body, items.data.xpos[body]
    body = int(model.site(name).bodyid[0])
    return by_body.get(int(model.body_rootid[body])), body, items.data.site(name).xpos


def _gap_m(start: np.ndarray, end: np.ndarray) -> float:
    return float(np.linalg.norm(end - start))
