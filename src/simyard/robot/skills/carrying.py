"""Picking up, putting down and pushing."""

import itertools
from collections.abc import Iterator

import numpy as np

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills import poses
from simyard.robot.skills.arm_checker import Load
from simyard.robot.skills.collision_checker import CollisionChecker
from simyard.robot.skills.grasps import FULLY_OPEN_M, Grasp, grasps_to_lift, untried, with_clearance
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, follow, set_fingers, toward
from simyard.robot.skills.paths import line_clearance, route
from simyard.robot.skills.placements import PlacementCandidates, Spot, best_placement
from simyard.robot.skills.poses import UP
from simyard.robot.skills.scene_model import SceneModel

# A plan with room to spare is looked for first, then one that brushes past, then one that nudges things aside.
CLEARANCES_M = (0.002, -0.003, -0.009)
MAX_GRASPS = 300  # bounds the time that planning takes
MAX_LIFTS = 4
SWING_M = 0.008
LIFT_M = 0.05  # enough to tell whether the item is held


def pick_up(
    scene: SceneModel, checker: CollisionChecker, item: SceneItem, bound_for: Spot | None, failed: list[Grasp]
) -> Motion[None]:
    """Chooses a grasp with which the item can also be put where it is bound for."""
    grasp = _choose_grasp(scene, checker, item, bound_for, failed)
    failed.append(grasp)
    yield from take_hold(scene, checker, grasp)
    for _ in range(MAX_LIFTS):  # a long thing swings until its far end is off the table
        before = poses.inverse(scene.hand) @ scene.pose_of(item)
        yield from follow(scene, [poses.shifted(scene.hand, LIFT_M * UP)], SQUEEZE, 0.025)
        if checker.held() is not item:
            raise SkillFailed(f"{item.name} slipped out of the fingers")
        if poses.length(scene.position_of(item) - (scene.hand @ before)[:3, 3]) < SWING_M:
            return


def take_hold(scene: SceneModel, checker: CollisionChecker, grasp: Grasp) -> Motion[None]:
    yield from follow(scene, route(scene, checker, grasp.standoff, Load(grasp.opening)), grasp.opening, 0.009)
    yield from set_fingers(scene, grasp.standoff, grasp.opening)
    yield from follow(scene, [grasp.hand], grasp.opening, 0.004)
    yield from set_fingers(scene, grasp.hand, SQUEEZE)


def let_go(scene: SceneModel, checker: CollisionChecker, way_out: np.ndarray | None = None) -> Motion[None]:
    here = scene.hand
    width = min(FULLY_OPEN_M, round(scene.width + 0.025, 2))
    yield from set_fingers(scene, here, width)
    back = -0.06 * here[:3, 2]
    ways = [poses.shifted(here, way) for way in (way_out, back, 0.06 * UP) if way is not None]
    clear = max(ways, key=lambda end: min(0.002, line_clearance(checker, here, end, Load(width), -1)))
    yield from follow(scene, [clear], width, 0.015)


def put_down(scene: SceneModel, checker: CollisionChecker, item: SceneItem, spot: Spot) -> Motion[None]:
    load = _load(scene, item)
    options = PlacementCandidates(scene, checker, item, spot)
    plans = (best_placement(checker, options, spot, load, scene.joints, needed) for needed in CLEARANCES_M)
    plan = next(filter(None, plans), None)
    if plan is None:
        raise SkillFailed(f"found no way to put {item.name} there")
    for action in follow(scene, route(scene, checker, plan.entry, load), SQUEEZE, 0.012):
        if poses.length(scene.position_of(item) - (scene.hand @ load.in_hand)[:3, 3]) > 0.07:
            raise SkillFailed(f"dropped {item.name} on the way")
        yield action
    # The item may have swung in the fingers.
    slip = plan.item_pose[:3, 3] - (plan.hand @ _load(scene, item).in_hand)[:3, 3]
    yield from follow(scene, [poses.shifted(plan.entry, slip * (1, 1, 0))], SQUEEZE, 0.007)
    yield from follow(scene, [poses.shifted(plan.hand, slip)], SQUEEZE, 0.004, speed=0.7)
    yield from let_go(scene, checker, plan.entry[:3, 3] - plan.hand[:3, 3])


def push(scene: SceneModel, checker: CollisionChecker, item: SceneItem, spot: Spot) -> Motion[None]:
    """Drags a hollow thing by its inside, and shoves any other from behind."""
    centre = scene.position_of(item)
    corners = scene.corners_of(item)
    boxes = scene.boxes(scene.geoms_of(item))
    heading = poses.unit((spot.box.centre - centre) * (1, 1, 0))
    cloud = np.vstack([box.points(0.007) for box in boxes])
    middle_top = cloud[np.linalg.norm(cloud[:, :2] - centre[:2], axis=1) < 0.02, 2].max(initial=corners[:, 2].min())
    is_hollow = middle_top < corners[:, 2].max() - 0.004
    behind = 0 if is_hollow else float(((centre - corners) @ heading).max()) + 0.012
    height = middle_top + 0.004 if is_hollow else corners[:, 2].min() + 0.014

    def fingertips(way: np.ndarray, ahead: float) -> np.ndarray:
        at = scene.position_of(item) + (ahead - behind) * way
        return poses.pose(np.array([*at[:2], height]), checker.rest_pose[:3, :3] if is_hollow else rotation)

    sideways = poses.cross(heading, UP)
    rotation = poses.hand_rotation(sideways * np.sign(sideways @ scene.hand[:3, 0] or 1), -UP)
    start = fingertips(heading, 0.0 if is_hollow else -0.01)
    width = 0.0 if is_hollow else 0.02
    yield from follow(scene, route(scene, checker, poses.shifted(start, 0.06 * UP), Load(width)), width, 0.01)
    yield from follow(scene, [start], width, 0.006)
    for _ in range(120):
        left = (spot.box.centre - scene.position_of(item)) * (1, 1, 0)
        if poses.length(left) < 0.012:
            break
        grip = float((scene.hand[:3, 3] - scene.position_of(item)) @ poses.unit(left)) + behind
        yield toward(scene, fingertips(poses.unit(left), min(grip, 0.06 if is_hollow else 0.01) + 0.015), width, 0.7)
    yield from follow(scene, [poses.shifted(scene.hand, 0.07 * UP)], width, 0.02)


def _load(scene: SceneModel, item: SceneItem) -> Load:
    return Load(min(FULLY_OPEN_M, scene.width + 0.012), item, poses.inverse(scene.hand) @ scene.pose_of(item))


def _choose_grasp(
    scene: SceneModel, checker: CollisionChecker, item: SceneItem, spot: Spot | None, failed: list[Grasp]
) -> Grasp:
    grasps = list(untried(grasps_to_lift(scene.boxes(scene.geoms_of(item)), scene.hand), failed))
    options = PlacementCandidates(scene, checker, item, spot) if spot else None
    if options and options.least_cost == np.inf:
        raise SkillFailed(f"{item.name} does not fit there")
    for needed in CLEARANCES_M:
        best = None
        least = np.inf
        for grasp, joints in itertools.islice(_reachable(scene, checker, grasps, needed), MAX_GRASPS):
            if not (spot and options):
                return grasp
            if grasp.cost + options.least_cost > least - 0.1:
                break
            load = Load(min(FULLY_OPEN_M, grasp.width + 0.012), item, poses.inverse(grasp.hand) @ scene.pose_of(item))
            plan = best_placement(checker, options, spot, load, joints, needed)
            if plan and grasp.cost + plan.cost < least:
                best = grasp
                least = grasp.cost + plan.cost
        if best:
            return best
    raise SkillFailed(f"found no way to take hold of {item.name}{' and put it there' if spot else ''}")


def _reachable(
    scene: SceneModel, checker: CollisionChecker, grasps: list[Grasp], needed: float
) -> Iterator[tuple[Grasp, np.ndarray]]:
    for candidate in grasps:
        if grasp := with_clearance(checker, candidate, needed):
            joints = checker.joints_for(grasp.standoff, scene.joints)
            joints = None if joints is None else checker.joints_for(grasp.hand, joints)
            if joints is not None and checker.clearance(grasp.hand, Load(grasp.opening), joints) >= needed:
                yield grasp, joints
