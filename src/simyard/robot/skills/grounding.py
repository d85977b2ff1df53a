"""Works out which item, drawer or place a phrase means. It never guesses between two."""

import re
from dataclasses import dataclass

import numpy as np

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.skills import poses
from simyard.robot.skills.placements import Spot, upright
from simyard.robot.skills.scene_model import Box, SceneModel

# What people call a kind of thing, beyond the words in LIBERO's name for it.
ALSO_CALLED = {
    **dict.fromkeys(("white_yellow_mug", "red_coffee_mug"), "cup"),
    **dict.fromkeys(("cream_cheese", "butter", "chocolate_pudding"), "box"),
    **dict.fromkeys(("alphabet_soup", "tomato_sauce"), "can"),
    **dict.fromkeys(("milk", "orange_juice"), "carton"),
    **dict.fromkeys(("ketchup", "salad_dressing", "new_salad_dressing"), "bottle"),
    "porcelain_mug": "white cup",
    "cookies": "cookie box",
    "bbq_sauce": "barbecue bottle",
    "chefmate_8_frypan": "frying pan",
    "moka_pot": "coffee",
    "wooden_two_layer_shelf": "cabinet",
    "flat_stove": "burner knob",
    "microwave": "door oven",
}
COLOURS = {"black", "white", "yellow", "red"}
# As the front camera sees them.
DIRECTIONS = {"left": (0, -1, 0), "right": (0, 1, 0), "front": (1, 0, 0), "back": (-1, 0, 0)}
_SIDE = "left|right|front|back|middle"
_LEVELS = {"upper": "top", "lower": "bottom"}


class NotUnderstood(Exception):
    """An instruction cannot be followed. The message says which words could not be matched to the scene."""


@dataclass(frozen=True)
class Destination:
    """An item, a part of one, or the table beside one."""

    item: SceneItem
    region: str | None = None  # none for the top of the item itself
    inside: bool = False
    side: str | None = None  # on the table beside the item


def items_called(scene: SceneModel, phrase: str) -> list[SceneItem]:
    head, relation = _split(r"(.*?)((?: (?:between|next to|beside|near|on|in|inside|at|from) .*)?)", phrase)
    words = set(head.split()) - {"the", "a", "an", "and", "both", "all", "two"}
    sides = words & set(_SIDE.split("|"))
    words -= sides
    forms = [{word, word.removesuffix("s")} for word in words]
    items = [item for item in scene.layout.items if forms and all(form & _words(item) for form in forms)]
    if words & COLOURS:  # "the white mug" is not the yellow and white one
        items = [item for item in items if _words(item) & COLOURS <= words] or items
    if not items:
        raise NotUnderstood(f"nothing here is called {head!r}")
    if side := re.fullmatch(rf" (?:on|in|at|from) (?:the )?({_SIDE})(?: side)?", relation):
        sides.add(side[1])
    elif relation:
        items = _related(scene, items, relation.strip())
    for direction in sides:
        items = [_farthest(scene, items, direction)]
    if len(items) > 1 and not re.search(r"\b(?:both|all|two)\b|s$", head):
        raise NotUnderstood(f"{phrase!r} could be any of {', '.join(item.name for item in items)}")
    return items


def item_called(scene: SceneModel, phrase: str) -> SceneItem:
    first, *others = items_called(scene, phrase)
    if others:
        raise NotUnderstood(f"{phrase!r} is more than one thing")
    return first


def part_called(scene: SceneModel, phrase: str) -> Destination:
    """Finds an item, or one of its drawers or compartments."""
    part = re.fullmatch(r"(?:the )?(?:(\w+) )??(?:(\w+) )?(?:drawer|compartment)(?: of (.+))?", phrase)
    if not part:
        return Destination(item_called(scene, phrase))
    owners = [item_called(scene, part[3])] if part[3] else scene.layout.items
    names = {_LEVELS.get(word, word) for word in part.groups()[:2] if word}
    found = [
        Destination(owner, region, inside=True)
        for owner in owners
        for region in scene.regions(owner.name)
        if region.endswith("_region")
        and names & set(region.removeprefix(owner.name).split("_"))
        and ("drawer" in phrase) == bool(scene.hinges_of(owner))
    ]
    if len(found) != 1:
        raise NotUnderstood(f"cannot tell which drawer or compartment {phrase!r} is")
    return found[0]


def place_at(scene: SceneModel, preposition: str, part: Destination, phrase: str) -> Destination:
    item = part.item
    regions = {region.removeprefix(f"{item.name}_"): region for region in scene.regions(item.name)}
    if side := re.search(r"left|right|front|back|behind", preposition):
        return Destination(item, side=side[0].replace("behind", "back"))
    if part.region and preposition in ("in", "into", "inside", "to"):
        return part
    if preposition.startswith(("in", "under")):
        wanted = ["bottom_region"] if preposition.startswith("under") else ["contain_region", "heating_region"]
    elif phrase.endswith("shelf") and preposition != "on top of":
        return Destination(item, regions.get("top_region"), inside=True)
    else:
        tops = ["top_side", "cook_region", "top_region", "contain_region"]
        name = next((name for name in tops if name in regions), None)
        return Destination(item, regions.get(name or ""), inside=name == "contain_region")
    name = next((name for name in wanted if name in regions), None)
    if not name and (preposition.startswith("under") or not item.movable):
        raise NotUnderstood(f"cannot tell where {preposition} {item.name} is")
    return Destination(item, regions.get(name or ""), inside=bool(name))


def spot_of(scene: SceneModel, place: Destination, share: float = 0.0) -> Spot:
    """Says where a place is now: drawers and plates move."""
    if place.region:
        return Spot(upright(scene.region(place.region)), place.inside, share)
    centre = scene.position_of(place.item)
    corners = scene.corners_of(place.item)
    if not place.side:
        return Spot(Box(np.array([*centre[:2], corners[:, 2].min()]), np.eye(3), np.array([0.02, 0.02, 0.001])), False)
    # A scene may mark out what it means by "to the right of the plate".
    mark = rf"table_\w*{place.item.kind.split('_')[-1]}_{place.side.replace('back', 'behind')}_region"
    marks = [name for name in scene.regions("") if re.search(mark, name)]
    if marks:
        return Spot(upright(scene.region(marks[0])), False)
    way = np.array(DIRECTIONS[place.side])
    beside = centre + way * (((corners - centre) @ way).max() + 0.07)
    return Spot(Box(np.array([*beside[:2], corners[:, 2].min()]), np.eye(3), np.array([0.04, 0.04, 0.001])), False)


def joint_of(scene: SceneModel, place: Destination) -> int:
    joints = scene.hinges_of(place.item)
    if place.region and len(joints) > 1:
        body = scene.model.site(place.region).bodyid[0]
        joints = [joint for joint in joints if scene.model.jnt_bodyid[joint] == body]
    if len(joints) != 1:
        raise NotUnderstood(f"{place.item.name} has {'several parts that move' if joints else 'no part that moves'}")
    return joints[0]


def _split(pattern: str, text: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, text)
    if not found:
        raise NotUnderstood(f"cannot read {text!r}")
    return found.groups()


def _words(item: SceneItem) -> set[str]:
    return {*item.kind.split("_"), *ALSO_CALLED.get(item.kind, "").split(), item.name.rpartition("_")[2]}


def _farthest(scene: SceneModel, items: list[SceneItem], side: str) -> SceneItem:
    where = np.array([scene.position_of(item) for item in items])
    scores = -np.linalg.norm(where - where.mean(axis=0), axis=1) if side == "middle" else where @ DIRECTIONS[side]
    return items[int(np.argmax(scores))]


def _related(scene: SceneModel, items: list[SceneItem], relation: str) -> list[SceneItem]:
    def nearest(point: np.ndarray) -> list[SceneItem]:
        return [min(items, key=lambda item: poses.length((scene.position_of(item) - point)[:2]))]

    if between := re.fullmatch(r"between (.+) and (.+)", relation):
        return nearest(np.mean([scene.position_of(item_called(scene, name)) for name in between.groups()], axis=0))
    if re.search(r"table cent(?:er|re)|(?:cent(?:er|re)|middle) of the table", relation):
        return nearest(np.array(scene.layout.table_origin))
    preposition, other = _split(r"(next to|on top of|\w+) (.*)", relation)
    part = part_called(scene, other)
    if preposition in ("next to", "beside", "near", "at"):
        return nearest(scene.position_of(part.item))
    spot = spot_of(scene, part if part.region else place_at(scene, preposition.replace("from", "on"), part, other))
    grown = Spot(Box(spot.box.centre, spot.box.axes, spot.box.half + (0.04, 0.04, 0.01)), spot.inside)
    there = [item for item in items if grown.holds(scene.position_of(item))]
    if not there:
        raise NotUnderstood(f"there is no such thing {relation}")
    return [item for item in there if spot.holds(scene.position_of(item) + 0.01 * poses.UP)] or there
