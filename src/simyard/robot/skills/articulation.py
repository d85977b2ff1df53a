"""Works drawers, doors and knobs, by holding a handle or by pushing."""

import itertools
import math
from collections.abc import Iterator

import mujoco
import numpy as np

from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import REST, Load
from simyard.robot.skills.carrying import let_go, take_hold
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.grasps import Grasp, grasps_of_handles, turnings, untried, with_clearance
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, follow, toward
from simyard.robot.skills.paths import route
from simyard.robot.skills.poses import UP
from simyard.robot.skills.scene_model import Box, SceneModel

PAST_THE_EDGE_M, PAST_THE_EDGE_RADIANS = 0.016, 0.15  # into the wanted range, since a joint springs back a little
LEAD_M, MAX_LEAD_RADIANS = 0.025, 0.3  # how far the hand aims ahead of the joint, which sets its force
PUSH_GAP_M = 0.016  # between a face and the point between the closed fingers
WANTED_CLEARANCE_M, MIN_CLEARANCE_M = 0.001, -0.03  # with no clear way, the least overlap is taken
PATIENCE = 12  # steps without progress, after which the joint is stuck
MAX_CONTACTS = 150  # bounds the time that planning takes
MAX_HOLDS, SHARES = 3, (0.75, 0.6, 0.45, 0.3)  # of what is left of the travel, for one hold
BEST_PUSH_TILT = math.radians(55)  # keeps the forearm away from what the part closes into
BRUSHING_M = -0.008
BAR_HALF_HEIGHT_M = 0.015
PRESS_M, PRESS_LEAD_M = 0.035, 0.014  # the hand presses harder than it pulls, so that friction holds


class Press(Grasp):
    """A contact in which closed fingers bear down on a bar, and drag it."""


class Joint:
    """A drawer's slide, or the hinge of a door or a knob."""

    def __init__(self, scene: SceneModel, index: int) -> None:
        self._scene = scene
        self.index = index
        self.slides = scene.model.jnt_type[index] == mujoco.mjtJoint.mjJNT_SLIDE
        self._axis = scene.data.xaxis[index].copy()
        self._anchor = scene.data.xanchor[index].copy()
        self.boxes = scene.boxes(np.flatnonzero(scene.model.geom_bodyid == scene.model.jnt_bodyid[index]))

    @property
    def position(self) -> float:
        return self._scene.joint_position(self.index)

    def carried(self, hand: np.ndarray, change: float) -> np.ndarray:
        if self.slides:
            return poses.shifted(hand, change * self._axis)
        rotation = poses.turn(change * self._axis)
        return poses.pose(self._anchor + rotation @ (hand[:3, 3] - self._anchor), rotation @ hand[:3, :3])

    def velocity_at(self, point: np.ndarray) -> np.ndarray:
        return self._axis if self.slides else poses.cross(self._axis, point - self._anchor)


def operate(
    scene: SceneModel,
    checker: CollisionChecker,
    index: int,
    wanted: tuple[float, float],
    pushes_first: bool,
    failed: list[Grasp],
) -> Motion[None]:
    """Takes the joint into the wanted range, by contacts unlike those in `failed`. It may change its hold."""
    start = scene.joint_position(index)
    low, high = wanted
    slides = Joint(scene, index).slides
    inset = min(PAST_THE_EDGE_M if slides else PAST_THE_EDGE_RADIANS, (high - low) * (0.8 if low < -0.1 else 0.4))
    goal = high - inset if start > high else low + inset
    way = math.copysign(1, goal - start)
    for hold in range(MAX_HOLDS):
        joint = Joint(scene, index)
        contact, change = _choose(scene, checker, joint, goal - joint.position, pushes_first or hold > 0, failed)
        failed.append(contact)
        stop = joint.position + change
        yield from _move(scene, checker, joint, contact, change)
        if is_within(joint.position, wanted, way):
            return
        if math.isclose(stop, goal):
            break
    raise SkillFailed(f"{scene.model.joint(index).name} stuck at {scene.joint_position(index):.2f}")


def _move(scene: SceneModel, checker: CollisionChecker, joint: Joint, contact: Grasp, change: float) -> Motion[None]:
    start = joint.position
    way = math.copysign(1, change)
    pushes = contact.opening == 0
    if pushes:
        yield from follow(scene, route(scene, checker, contact.standoff, Load(0)), 0, 0.006)
        yield from follow(scene, [contact.hand], 0, 0.004 if isinstance(contact, Press) else 0.01)
    else:
        yield from take_hold(scene, checker, contact)
    lead_m = LEAD_M + PUSH_GAP_M if pushes else LEAD_M
    hand = contact.hand
    if isinstance(contact, Press):
        lead_m = PRESS_LEAD_M
        hand = poses.shifted(hand, -PRESS_M * UP)
        yield from follow(scene, [hand], 0, 0.004)
    lead = min(lead_m / max(poses.length(joint.velocity_at(hand[:3, 3])), 1e-6), MAX_LEAD_RADIANS)
    farthest = -np.inf
    waited = 0
    while way * (start + change - joint.position) > 0 and waited < PATIENCE:
        yield toward(scene, joint.carried(hand, joint.position - start + way * lead * (1 + waited / PATIENCE)), SQUEEZE)
        progress = way * joint.position
        farthest, waited = (progress, 0) if progress > farthest + 0.001 else (farthest, waited + 1)
    if isinstance(contact, Press):
        yield from follow(scene, [poses.shifted(scene.hand, 0.04 * UP)], 0, 0.02)
    elif pushes:
        back = -way * poses.unit(joint.velocity_at(scene.hand[:3, 3]))
        yield from follow(scene, [poses.shifted(scene.hand, 0.04 * back + 0.02 * UP)], 0, 0.02)
    else:
        yield from let_go(scene, checker)


def is_within(position: float, wanted: tuple[float, float], way: float = 0) -> bool:
    """True if a joint is in the range, or has overshot it in the way that it was moving."""
    return (position >= wanted[0] or way < 0) and (position <= wanted[1] or way > 0)


def _choose(
    scene: SceneModel, checker: CollisionChecker, joint: Joint, change: float, pushes_first: bool, failed: list[Grasp]
) -> tuple[Grasp, float]:
    """Chooses a contact, and how much of the change it can make: all of it, where any can."""
    way = math.copysign(1, change)
    pushes = sorted(_pushes(joint, way, scene.hand), key=lambda push: push.cost)
    presses = sorted(_presses(joint, scene.hand), key=lambda press: press.cost)

    def usable(options: list[Grasp]) -> list[Grasp]:
        clear = filter(None, (with_clearance(checker, option, 0) for option in untried(options, failed)))
        return list(itertools.islice(clear, MAX_CONTACTS))

    handles = grasps_of_handles(joint.boxes, scene.hand)
    firm = usable([*pushes, *handles] if pushes_first else [*handles, *pushes])
    options = [*firm, *usable(presses)]
    for contacts, share, least in (
        (options, 1, BRUSHING_M),
        (firm, 1, MIN_CLEARANCE_M),
        *((options, share, BRUSHING_M) for share in SHARES),
    ):
        if contact := _roomiest(scene, checker, joint, contacts, share * change, least):
            return contact, share * change
    raise SkillFailed(f"found no way to move {scene.model.joint(joint.index).name}")


def _roomiest(
    scene: SceneModel, checker: CollisionChecker, joint: Joint, contacts: list[Grasp], change: float, least: float
) -> Grasp | None:
    best = None
    most = least
    for contact in contacts:
        room = _clearance_along(scene, checker, joint, contact, change, most)
        if room >= WANTED_CLEARANCE_M:
            return contact
        if room > most + 0.002:
            best = contact
            most = room
    return best


def _clearance_along(
    scene: SceneModel, checker: CollisionChecker, joint: Joint, contact: Grasp, change: float, enough: float
) -> float:
    if contact.opening == 0 and not isinstance(contact, Press):  # the hand has to close the gap first
        change += math.copysign(PUSH_GAP_M / 2 / poses.length(joint.velocity_at(contact.hand[:3, 3])), change)
    along = [(joint.carried(contact.hand, part), part) for part in np.linspace(0, change, 6)]
    narrowest = np.inf
    joints = scene.joints
    for hand, part in [(contact.standoff, 0.0), *along]:
        reached = checker.joints_for(hand, joints)
        if reached is None and joints is scene.joints:  # a route can unwind the wrist on its way
            reached = checker.joints_for(hand, REST)
        if reached is None:
            return -np.inf
        joints = reached
        room = checker.clearance(hand, Load(contact.opening), joints, (joint.index, joint.position + part))
        narrowest = min(narrowest, room)
        if narrowest < enough:
            break
    return narrowest


def _pushes(joint: Joint, way: float, hand_now: np.ndarray) -> Iterator[Grasp]:
    """Yields pushes: closed fingers just behind a face that looks away from the motion."""
    for box in joint.boxes:
        for point in _push_points(box):
            velocity = way * joint.velocity_at(point)
            if poses.length(velocity) < 0.1:
                continue
            ahead = poses.unit(velocity)
            at = point - (box.reach(ahead) + PUSH_GAP_M) * ahead
            sideways = poses.cross(ahead, UP)
            for tilt in np.radians([15, 35, 55, 75]):
                hand = poses.pose(at, poses.hand_rotation(sideways, math.sin(tilt) * ahead - math.cos(tilt) * UP))
                for flipped, turning in turnings(hand, hand_now):
                    awkwardness = 0.3 * abs(tilt - BEST_PUSH_TILT) + 0.15 * turning
                    cost = awkwardness - 3 * poses.length(velocity) - 3 * box.half.max()
                    yield Grasp(flipped, width=0, opening=0, cost=cost)


def _presses(joint: Joint, hand_now: np.ndarray) -> Iterator[Grasp]:
    """Yields presses on each level bar, for where there is no room round it for the open hand."""
    for box in joint.boxes:
        if box.reach(UP) > BAR_HALF_HEIGHT_M or box.half.max() < 2 * box.reach(UP):
            continue
        ahead = poses.unit(joint.velocity_at(box.centre))
        for tilt, gap in itertools.product(np.radians([35, -35, 45, -45, 55, -55, 65, -65]), (0.012, 0.016, 0.02)):
            rotation = poses.hand_rotation(poses.cross(ahead, UP), -math.sin(tilt) * ahead - math.cos(tilt) * UP)
            hand = poses.pose(box.centre + (box.reach(UP) + gap) * UP, rotation)
            for flipped, turning in turnings(hand, hand_now):
                cost = 0.3 * abs(tilt) + 0.15 * turning + 10 * gap - box.half.max()
                yield Press(flipped, width=0, opening=0, cost=cost)


def _push_points(box: Box) -> Iterator[np.ndarray]:
    level = np.abs(box.axes[2]) < 0.5
    along = box.axes[:, np.argmax(box.half * level)] * (box.half * level).max()
    for share, rise in itertools.product((0, 0.65, -0.65), dict.fromkeys((0, max(0, box.reach(UP) - 0.018)))):
        yield box.centre + share * along + rise * UP
