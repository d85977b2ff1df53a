"""Checks a BDDL problem against what LIBERO has: its rooms, its objects, their sites and their joints."""

from dataclasses import dataclass
from typing import Any

from simyard.robot.benchmarks.libero.bddl.problem import Problem, ProblemRegion, require_known
from simyard.robot.benchmarks.libero.bddl.syntax import BddlError, Word

# The name and the kind that each problem's code expects of its work surface.
SURFACES = {
    "libero_tabletop_manipulation": ("main_table", "table"),
    "libero_floor_manipulation": ("floor", "floor"),
    "libero_coffee_table_manipulation": ("coffee_table", "coffee_table"),
    "libero_kitchen_tabletop_manipulation": ("kitchen_table", "kitchen_table"),
    "libero_living_room_tabletop_manipulation": ("living_room_table", "living_room_table"),
    "libero_study_tabletop_manipulation": ("study_table", "study_table"),
}
PLACEMENTS = ("on", "in")
JOINT_STATES = ("open", "close", "turnon", "turnoff")
ARM_JOINTS = 9  # with the two fingers
FREE_JOINT_NUMBERS = 13  # a position, a quaternion and six velocities


@dataclass(frozen=True)
class _Scene:
    problem: Problem
    surface: str
    models: dict[Word, Any]  # LIBERO's own, by the item's name


def check_problem(problem: Problem, kinds: dict[str, type]) -> int:
    """Checks a problem against LIBERO's object classes, `kinds`. Returns how many numbers a state of its scene has."""
    require_known(problem.name, SURFACES, "problem")
    surface, surface_kind = SURFACES[problem.name]
    if dict[str, str](problem.fixtures.items()).get(surface) != surface_kind:
        raise BddlError(problem.name.line, f"{problem.name} needs `{surface} - {surface_kind}` among its :fixtures")
    items = {name: kind for name, kind in (problem.fixtures | problem.objects).items() if name != surface}
    models = {name: _model(name, kind, kinds, name in problem.objects) for name, kind in items.items()}
    scene = _Scene(problem, surface, models)
    for region in problem.regions.values():
        if region.target == surface and ":ranges" not in region.rows:
            raise BddlError(region.name.line, f"the region {region.name} is on {surface}, so it needs :ranges")
    for name in problem.of_interest:
        require_known(name, [*items, *problem.regions], "name")
    for predicate in (*problem.init, *problem.goal):
        _check_predicate(predicate, scene)
    _check_start(scene, list(items))
    joints = [joint for model in models.values() for joint in model.get_obj().iter("joint")]
    return 1 + 2 * ARM_JOINTS + sum(FREE_JOINT_NUMBERS if joint.get("type") == "free" else 2 for joint in joints)


def _model(name: Word, kind: Word, kinds: dict[str, type], is_loose: bool) -> Any:
    require_known(kind, kinds, "kind")
    try:
        model = kinds[kind](name=str(name)) if is_loose else kinds[kind](name=str(name), joints=None)
    except TypeError:
        raise BddlError(kind.line, f"{kind} cannot be a fixture; list it under :objects") from None
    except (OSError, ValueError, SyntaxError):
        raise BddlError(kind.line, f"LIBERO's assets have no model of {kind}") from None
    if is_loose and not any(joint.get("type") == "free" for joint in model.get_obj().iter("joint")):
        raise BddlError(kind.line, f"{kind} cannot be loose; list it under :fixtures")
    return model


def _check_predicate(predicate: list[Word], scene: _Scene) -> None:
    verb, *arguments = predicate
    require_known(verb, (*PLACEMENTS, *JOINT_STATES, "up"), "predicate")
    count = 2 if verb in PLACEMENTS else 1
    if len(arguments) != count:
        raise BddlError(verb.line, f"{verb} takes {'two names' if count == 2 else 'one name'}, not {len(arguments)}")
    if verb not in JOINT_STATES:
        require_known(arguments[0], scene.models, "object")
    regions = scene.problem.regions
    place = arguments[-1]
    require_known(place, [*scene.models, *regions], "name")
    owner = regions[place].target if place in regions else place
    if place in regions and owner != scene.surface:
        # Only for a region that is used: libero_goal's own files declare some on an object that they lack.
        require_known(owner, [scene.surface, *scene.models], "target")
        require_known(regions[place].name, _sites(regions[place], scene), f"region of {owner},")
    if verb == "in" and (place not in regions or owner == scene.surface):
        raise BddlError(place.line, "in needs a region of an object, such as basket_1_contain_region")
    if verb in JOINT_STATES:
        joints = scene.models[owner].object_properties.get("articulation", {}) if owner in scene.models else {}
        if not joints.get(f"default_{verb}_ranges") or (place in regions and verb.startswith("turn")):
            raise BddlError(place.line, f"{verb} does not apply to {place}")


def _sites(region: ProblemRegion, scene: _Scene) -> list[str]:
    sites = scene.models[region.target].get_obj().iter("site")
    return [site.get("name").removeprefix(f"{region.target}_") for site in sites if site.get("type") == "box"]


def _check_start(scene: _Scene, items: list[Word]) -> None:
    """Checks that each item is placed once. LIBERO would leave one with no place at the origin, under the table."""
    problem = scene.problem
    placed = set[str]()
    for _, item, place in (predicate for predicate in problem.init if predicate[0] in PLACEMENTS):
        if item in placed:
            raise BddlError(item.line, f"{item} is placed twice")
        placed.add(item)
        is_on_surface = place in problem.regions and problem.regions[place].target == scene.surface
        if item in problem.fixtures and not is_on_surface:
            raise BddlError(item.line, f"{item} is a fixture, so it must start on a region of {scene.surface}")
        if place in problem.fixtures or place == item:
            raise BddlError(place.line, f"{item} must start on a region, or on another loose object")
    for item in items:
        if item not in placed:
            raise BddlError(item.line, f"{item} has no place under :init; add (On {item} ...)")
