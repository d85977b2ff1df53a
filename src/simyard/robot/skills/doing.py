"""Carries out the steps of an instruction, trying each again when it goes wrong."""

import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.carrying import let_go, pick_up, push, put_down
from simyard.robot.skills.grasps import FULLY_OPEN_M, Grasp
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, follow
from simyard.robot.skills.language import Step
from simyard.robot.skills.naming import Place, joint_of, spot_of
from simyard.robot.skills.operating import is_within, operate
from simyard.robot.skills.paths import route
from simyard.robot.skills.probe import Load, Probe
from simyard.robot.skills.world import World

HOVER_M = 0.08


def carry_out(world: World, probe: Probe, steps: list[Step], attempts: int) -> Motion[None]:
    for step in steps:
        failed: list[Grasp] = []
        for attempt in range(1, attempts + 1):
            try:
                yield from _attempt(world, probe, step, failed)
                break
            except SkillFailed:
                if attempt == attempts:
                    raise


def _attempt(world: World, probe: Probe, step: Step, failed: list[Grasp]) -> Motion[None]:
    held = probe.held()
    if step.verb == "release" or (held and step.verb != "reach" and (held is not step.item or step.verb == "push")):
        yield from let_go(world, probe)
        held = None
    if step.verb == "pick" and step.item and not held:
        yield from pick_up(world, probe, step.item, None, failed)
    elif step.verb == "reach" and step.place:
        yield from _hover(world, probe, step.place)
    elif step.item and step.place:
        if step.verb == "push":
            yield from push(world, probe, step.item, spot_of(world, step.place))
        else:
            if not held:
                yield from _open_if_shut(world, probe, step.place)
                yield from pick_up(world, probe, step.item, spot_of(world, step.place, step.share), failed)
            yield from put_down(world, probe, step.item, spot_of(world, step.place, step.share))
        if not spot_of(world, step.place).holds(world.position_of(step.item)):
            raise SkillFailed(f"{step.item.name} did not end up in its place")
    elif step.place:
        joint, wanted = joint_of(world, step.place), step.place.item.joint_ranges[step.verb]
        if not is_within(world.joint_position(joint), wanted):
            yield from operate(world, probe, joint, wanted, step.verb == "close", failed)


def _open_if_shut(world: World, probe: Probe, place: Place) -> Motion[None]:
    if place.inside and (wanted := place.item.joint_ranges.get("open")):
        joint = joint_of(world, place)
        if abs(world.joint_position(joint)) < abs(wanted[1]) / 2:
            yield from operate(world, probe, joint, wanted, False, [])


def _hover(world: World, probe: Probe, place: Place) -> Motion[None]:
    held, top = probe.held(), world.corners_of(place.item)[:, 2].max()
    hanging = world.hand[2, 3] - world.corners_of(held)[:, 2].min() if held else 0
    above = np.array([*spot_of(world, place).box.centre[:2], top + hanging + HOVER_M])
    load = Load(world.width, held, poses.inverse(world.hand) @ world.pose_of(held)) if held else Load(FULLY_OPEN_M)
    corners = route(world, probe, poses.pose(above, world.hand[:3, :3]), load)
    yield from follow(world, corners, SQUEEZE if held else FULLY_OPEN_M, 0.01)
