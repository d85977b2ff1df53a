"""Works drawers, doors and knobs, by holding a handle or by pushing."""

import itertools
import math
from collections.abc import Iterator

import mujoco
import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.carrying import let_go, take_hold
from simyard.robot.skills.grasps import HALF_TURN, Grasp, grasps_of_handles, with_room
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, follow, toward
from simyard.robot.skills.paths import route
from simyard.robot.skills.poses import UP
from simyard.robot.skills.probe import Load, Probe
from simyard.robot.skills.world import Box, World

# How far past the edge of the wanted range a joint is taken, and how far the hand leads it: metres, or radians.
PAST_THE_EDGE = {True: 0.016, False: 0.15}
LEAD_M = 0.025
MOST_LEAD_RADIANS = 0.3
PUSH_GAP_M = 0.016
ROOM_NEEDED_M = (0.001, -0.004, -0.012, -0.03)
PATIENCE = 12


class Joint:
    def __init__(self, world: World, index: int) -> None:
        self._world, self.index = world, index
        self.slides = world.model.jnt_type[index] == mujoco.mjtJoint.mjJNT_SLIDE
        self._axis, self._anchor = world.data.xaxis[index].copy(), world.data.xanchor[index].copy()
        self.boxes = world.boxes(np.flatnonzero(world.model.geom_bodyid == world.model.jnt_bodyid[index]))

    @property
    def position(self) -> float:
        return self._world.joint_position(self.index)

    def carried(self, hand: np.ndarray, change: float) -> np.ndarray:
        if self.slides:
            return poses.shifted(hand, change * self._axis)
        rotation = poses.turn(change * self._axis)
        return poses.pose(self._anchor + rotation @ (hand[:3, 3] - self._anchor), rotation @ hand[:3, :3])

    def velocity_at(self, point: np.ndarray) -> np.ndarray:
        return self._axis if self.slides else poses.cross(self._axis, point - self._anchor)


def operate(
    world: World, probe: Probe, index: int, wanted: tuple[float, float], may_push: bool, failed: list[Grasp]
) -> Motion[None]:
    joint = Joint(world, index)
    start, (low, high) = joint.position, wanted
    inset = min(PAST_THE_EDGE[joint.slides], (high - low) * (0.8 if low < -0.1 else 0.4))
    goal = high - inset if start > high else low + inset
    way = math.copysign(1, goal - start)
    contact = _choose(world, probe, joint, goal - start, may_push, failed)
    failed.append(contact)
    pushes = contact.opening == 0
    if pushes:
        yield from follow(world, route(world, probe, contact.standoff, Load(0)), 0, 0.015)
        yield from follow(world, [contact.hand], 0, 0.01)
    else:
        yield from take_hold(world, probe, contact)
    lever = poses.length(joint.velocity_at(contact.hand[:3, 3]))
    lead = min((LEAD_M + PUSH_GAP_M * pushes) / max(lever, 1e-6), MOST_LEAD_RADIANS)
    farthest, waited = -np.inf, 0
    while way * (goal - joint.position) > 0 and waited < PATIENCE:
        yield toward(world, joint.carried(contact.hand, joint.position - start + way * lead), SQUEEZE)
        progress = way * joint.position
        farthest, waited = (progress, 0) if progress > farthest + 0.001 else (farthest, waited + 1)
    if pushes:
        back = -way * poses.unit(joint.velocity_at(world.hand[:3, 3]))
        yield from follow(world, [poses.shifted(world.hand, 0.04 * back + 0.02 * UP)], 0, 0.02)
    else:
        yield from let_go(world, probe)
    if not is_within(joint.position, wanted, way):
        raise SkillFailed(f"{world.model.joint(index).name} stuck at {joint.position:.2f}")


def is_within(position: float, wanted: tuple[float, float], way: float = 0) -> bool:
    """Overshooting the range, the way the joint was moving, counts too."""
    return (position >= wanted[0] or way < 0) and (position <= wanted[1] or way > 0)


def _choose(world: World, probe: Probe, joint: Joint, change: float, may_push: bool, failed: list[Grasp]) -> Grasp:
    pushes = (
        sorted(_pushes(joint, math.copysign(1, change), world.hand), key=lambda push: push.cost) if may_push else []
    )
    options = [*pushes, *grasps_of_handles(joint.boxes, world.hand)]
    options = [each for each in options if all(poses.distance(each.hand, other.hand) > 0.02 for other in failed)]
    clear = (with_room(probe, each, 0) for each in options)
    best, most = None, ROOM_NEEDED_M[-1]
    for contact in itertools.islice(filter(None, clear), 150):
        room = _room_along(world, probe, joint, contact, change, most)
        if room >= ROOM_NEEDED_M[0]:
            return contact
        if room > most + 0.002:
            best, most = contact, room
    if not best:
        raise SkillFailed(f"found no way to move {world.model.joint(joint.index).name}")
    return best


def _room_along(world: World, probe: Probe, joint: Joint, contact: Grasp, change: float, enough: float) -> float:
    stops = [
        (contact.standoff, 0.0),
        *((joint.carried(contact.hand, part), part) for part in np.linspace(0, change, 6)),
    ]
    narrowest, joints = np.inf, world.joints
    for hand, part in stops:
        if (reached := probe.joints_for(hand, joints)) is None:
            return -np.inf
        joints = reached
        room = probe.room(hand, Load(contact.opening), joints, (joint.index, joint.position + part))
        if (narrowest := min(narrowest, room)) < enough:
            break
    return narrowest


def _pushes(joint: Joint, way: float, hand_now: np.ndarray) -> Iterator[Grasp]:
    """Closed fingers just behind a face that looks away from the motion."""
    for box in joint.boxes:
        for point in _push_points(box):
            velocity = way * joint.velocity_at(point)
            if poses.length(velocity) < 0.1:
                continue
            ahead = poses.unit(velocity)
            at, sideways = point - (box.reach(ahead) + PUSH_GAP_M) * ahead, poses.cross(ahead, UP)
            for tilt in np.radians([15, 35, 55, 75]):
                hand = poses.pose(at, poses.hand_rotation(sideways, math.sin(tilt) * ahead - math.cos(tilt) * UP))
                for each in (hand, hand @ HALF_TURN):
                    turning = poses.length(poses.difference(hand_now, each)[1])
                    yield Grasp(
                        each, 0, 0, 0.3 * tilt + 0.15 * turning - 3 * poses.length(velocity) - 3 * box.half.max()
                    )


def _push_points(box: Box) -> Iterator[np.ndarray]:
    level = np.abs(box.axes[2]) < 0.5
    along = box.axes[:, np.argmax(box.half * level)] * (box.half * level).max()
    for share, rise in itertools.product((0, 0.65, -0.65), dict.fromkeys((0, max(0, box.reach(UP) - 0.018)))):
        yield box.centre + share * along + rise * UP
