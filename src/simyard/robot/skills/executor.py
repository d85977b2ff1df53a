"""Carries out the steps of an instruction, trying each again when it goes wrong."""

import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import Load
from simyard.robot.skills.articulation import is_within, operate
from simyard.robot.skills.carrying import let_go, pick_up, push, put_down
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.grasps import FULLY_OPEN_M, Grasp
from simyard.robot.skills.grounding import Destination, joint_of, spot_of
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, follow
from simyard.robot.skills.language import Clause
from simyard.robot.skills.paths import route
from simyard.robot.skills.scene_model import SceneModel

HOVER_M = 0.08


def carry_out(scene: SceneModel, checker: CollisionChecker, steps: list[Clause], attempts: int) -> Motion[None]:
    for step in (*steps, *_lasting(steps)):
        failed: list[Grasp] = []
        for attempt in range(1, attempts + 1):
            try:
                yield from _attempt(scene, checker, step, failed)
                break
            except SkillFailed:
                if attempt == attempts:
                    raise


def _lasting(steps: list[Clause]) -> list[Clause]:
    """Lists the steps that open or close what should stay so. A later step may knock it; if not, a repeat is free."""
    last_word = {(step.place.item.name, step.place.region): step for step in steps if step.place and not step.item}
    return [step for step in last_word.values() if step.verb in ("open", "close") and steps[-1].verb == "put"]


def _attempt(scene: SceneModel, checker: CollisionChecker, step: Clause, failed: list[Grasp]) -> Motion[None]:
    held = checker.held()
    if step.verb == "release" or (held and step.verb != "reach" and (held is not step.item or step.verb == "push")):
        yield from let_go(scene, checker)
        held = None
    if step.verb == "pick" and step.item and not held:
        yield from pick_up(scene, checker, step.item, None, failed)
    elif step.verb == "reach" and step.place:
        yield from _hover(scene, checker, step.place)
    elif step.item and step.place:
        if step.verb == "push":
            yield from push(scene, checker, step.item, spot_of(scene, step.place))
        else:
            if not held:
                yield from _open_if_shut(scene, checker, step.place)
                yield from pick_up(scene, checker, step.item, spot_of(scene, step.place, step.share), failed)
            yield from put_down(scene, checker, step.item, spot_of(scene, step.place, step.share))
        if not spot_of(scene, step.place).holds(scene.position_of(step.item)):
            raise SkillFailed(f"{step.item.name} did not end up in its place")
    elif step.place:
        joint = joint_of(scene, step.place)
        wanted = step.place.item.joint_ranges[step.verb]
        if not is_within(scene.joint_position(joint), wanted):
            yield from operate(scene, checker, joint, wanted, step.verb == "close", failed)


def _open_if_shut(scene: SceneModel, checker: CollisionChecker, place: Destination) -> Motion[None]:
    if place.inside and (wanted := place.item.joint_ranges.get("open")):
        joint = joint_of(scene, place)
        if abs(scene.joint_position(joint)) < abs(wanted[1]) / 2:
            yield from operate(scene, checker, joint, wanted, False, [])


def _hover(scene: SceneModel, checker: CollisionChecker, place: Destination) -> Motion[None]:
    held = checker.held()
    top = scene.corners_of(place.item)[:, 2].max()
    hanging = scene.hand[2, 3] - scene.corners_of(held)[:, 2].min() if held else 0
    above = np.array([*spot_of(scene, place).box.centre[:2], top + hanging + HOVER_M])
    load = Load(scene.width, held, poses.inverse(scene.hand) @ scene.pose_of(held)) if held else Load(FULLY_OPEN_M)
    corners = route(scene, checker, poses.pose(above, scene.hand[:3, :3]), load)
    yield from follow(scene, corners, SQUEEZE if held else FULLY_OPEN_M, 0.01)
