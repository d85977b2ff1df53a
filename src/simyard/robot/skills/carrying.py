"""Picking up, putting down and pushing."""

import itertools
from collections.abc import Iterator

import numpy as np

from simyard.robot.sim.layout import Item
from simyard.robot.skills import poses
from simyard.robot.skills.grasps import FULLY_OPEN_M, Grasp, grasps_to_lift, with_room
from simyard.robot.skills.hand import SQUEEZE, Motion, SkillFailed, follow, set_fingers, toward
from simyard.robot.skills.paths import line_room, route
from simyard.robot.skills.placements import Spot, best_placement, rests
from simyard.robot.skills.poses import UP
from simyard.robot.skills.probe import Load, Probe
from simyard.robot.skills.world import World

# A plan with room to spare is looked for first, and then one that brushes past.
ROOM_NEEDED_M = (0.002, -0.003)
MOST_GRASPS = 60
LIFT_M = 0.05


def pick_up(world: World, probe: Probe, item: Item, bound_for: Spot | None, failed: list[Grasp]) -> Motion[None]:
    """Chooses a grasp with which the item can also be put where it is bound for."""
    grasp = _choose_grasp(world, probe, item, bound_for, failed)
    failed.append(grasp)
    yield from take_hold(world, probe, grasp)
    yield from follow(world, [poses.shifted(world.hand, LIFT_M * UP)], SQUEEZE, 0.025)
    if probe.held() is not item:
        raise SkillFailed(f"{item.name} slipped out of the fingers")


def take_hold(world: World, probe: Probe, grasp: Grasp) -> Motion[None]:
    yield from follow(world, route(world, probe, grasp.standoff, Load(grasp.opening)), grasp.opening, 0.009)
    yield from set_fingers(world, grasp.standoff, grasp.opening)
    yield from follow(world, [grasp.hand], grasp.opening, 0.004)
    yield from set_fingers(world, grasp.hand, SQUEEZE)


def let_go(world: World, probe: Probe, way_out: np.ndarray | None = None) -> Motion[None]:
    here, width = world.hand, min(FULLY_OPEN_M, round(world.width + 0.025, 2))
    yield from set_fingers(world, here, width)
    back = -0.06 * here[:3, 2]
    ways = [poses.shifted(here, way) for way in ([] if way_out is None else [way_out]) + [back, 0.06 * UP]]
    clear = max(ways, key=lambda end: min(0.002, line_room(probe, here, end, Load(width), -1)))
    yield from follow(world, [clear], width, 0.015)


def put_down(world: World, probe: Probe, item: Item, spot: Spot) -> Motion[None]:
    load, options = _load(world, item), rests(world, probe, item, spot)
    plans = (best_placement(probe, options, spot, load, world.joints, needed) for needed in (*ROOM_NEEDED_M, -0.008))
    if (plan := next(filter(None, plans), None)) is None:
        raise SkillFailed(f"found no way to put {item.name} there")
    for action in follow(world, route(world, probe, plan.entry, load), SQUEEZE, 0.012):
        if poses.length(world.position_of(item) - (world.hand @ load.in_hand)[:3, 3]) > 0.07:
            raise SkillFailed(f"dropped {item.name} on the way")
        yield action
    # The item may have swung in the fingers.
    slip = plan.item_pose[:3, 3] - (plan.hand @ _load(world, item).in_hand)[:3, 3]
    yield from follow(world, [poses.shifted(plan.entry, slip * (1, 1, 0))], SQUEEZE, 0.007)
    yield from follow(world, [poses.shifted(plan.hand, slip)], SQUEEZE, 0.004, speed=0.7)
    yield from let_go(world, probe, plan.entry[:3, 3] - plan.hand[:3, 3])


def push(world: World, probe: Probe, item: Item, spot: Spot) -> Motion[None]:
    """Drags a hollow thing by its inside, and shoves any other from behind."""
    centre, corners, boxes = world.position_of(item), world.corners_of(item), world.boxes(world.geoms_of(item))
    heading = poses.unit((spot.box.centre - centre) * (1, 1, 0))
    cloud = np.vstack([box.points(0.007) for box in boxes])
    middle_top = cloud[np.linalg.norm(cloud[:, :2] - centre[:2], axis=1) < 0.02, 2].max(initial=corners[:, 2].min())
    is_hollow = middle_top < corners[:, 2].max() - 0.004
    behind = 0 if is_hollow else float(((centre - corners) @ heading).max()) + 0.012
    height = middle_top + 0.004 if is_hollow else corners[:, 2].min() + 0.014

    def fingertips(way: np.ndarray, ahead: float) -> np.ndarray:
        at = world.position_of(item) + (ahead - behind) * way
        return poses.pose(np.array([*at[:2], height]), probe.rest_pose[:3, :3] if is_hollow else rotation)

    sideways = poses.cross(heading, UP)
    rotation = poses.hand_rotation(sideways * np.sign(sideways @ world.hand[:3, 0] or 1), -UP)
    start = fingertips(heading, -0.01 * (not is_hollow))
    width = 0.0 if is_hollow else 0.02
    yield from follow(world, route(world, probe, poses.shifted(start, 0.06 * UP), Load(width)), width, 0.01)
    yield from follow(world, [start], width, 0.006)
    for _ in range(120):
        left = (spot.box.centre - world.position_of(item)) * (1, 1, 0)
        if poses.length(left) < 0.012:
            break
        grip = float((world.hand[:3, 3] - world.position_of(item)) @ poses.unit(left)) + behind
        yield toward(world, fingertips(poses.unit(left), min(grip, 0.06 if is_hollow else 0.01) + 0.015), width, 0.7)
    yield from follow(world, [poses.shifted(world.hand, 0.07 * UP)], width, 0.02)


def _load(world: World, item: Item) -> Load:
    return Load(min(FULLY_OPEN_M, world.width + 0.012), item, poses.inverse(world.hand) @ world.pose_of(item))


def _choose_grasp(world: World, probe: Probe, item: Item, spot: Spot | None, failed: list[Grasp]) -> Grasp:
    grasps = grasps_to_lift(world.boxes(world.geoms_of(item)), world.hand)
    grasps = [grasp for grasp in grasps if all(poses.distance(grasp.hand, other.hand) > 0.02 for other in failed)]
    options = rests(world, probe, item, spot) if spot else []
    if spot and not options:
        raise SkillFailed(f"{item.name} does not fit there")
    for needed in ROOM_NEEDED_M:
        best, least = None, np.inf
        for grasp, joints in itertools.islice(_reachable(world, probe, grasps, needed), MOST_GRASPS):
            if not spot:
                return grasp
            if grasp.cost + options[0].cost > least - 0.1:
                break
            load = Load(min(FULLY_OPEN_M, grasp.width + 0.012), item, poses.inverse(grasp.hand) @ world.pose_of(item))
            plan = best_placement(probe, options, spot, load, joints, needed)
            if plan and grasp.cost + plan.cost < least:
                best, least = grasp, grasp.cost + plan.cost
        if best:
            return best
    raise SkillFailed(f"found no way to take hold of {item.name}{' and put it there' if spot else ''}")


def _reachable(world: World, probe: Probe, grasps: list[Grasp], needed: float) -> Iterator[tuple[Grasp, np.ndarray]]:
    for candidate in grasps:
        if grasp := with_room(probe, candidate, needed):
            joints = probe.joints_for(grasp.standoff, world.joints)
            joints = None if joints is None else probe.joints_for(grasp.hand, joints)
            if joints is not None and probe.room(grasp.hand, Load(grasp.opening), joints) >= needed:
                yield grasp, joints
