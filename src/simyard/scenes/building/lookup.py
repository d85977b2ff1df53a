"""Finds the rooms and things that a user's words mean."""

import re
from collections.abc import Iterable

import numpy as np

from simyard.errors import did_you_mean
from simyard.scenes.building.categories import category_named, with_broader, without_asides
from simyard.scenes.building.model import building_of
from simyard.scenes.building.names import (
    group_boxes,
    paths_named,
    prims_under_each_path,
    same_name,
    squeezed,
    suggest_name,
)
from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import Thing
from simyard.scenes.building.vocabulary import ROOMS
from simyard.scenes.building.words import in_words, is_numbered, meanings, spaced
from simyard.scenes.model import Region, Scene, SceneError

# A group of prims that is lower or narrower than this is furniture, and is not suggested as a room.
MIN_ROOM_SIDE_M = 1.5
GLOBAL_ID = re.compile(r"[0-3][0-9A-Za-z_$]{21}")  # IFC's


def rooms_named(scene: Scene, name: str) -> list[Room]:
    """Finds rooms or areas by their id, number, name or category. "Office" is every office, and "office 2" is one."""
    if name.strip().startswith("/"):
        return []
    building = building_of(scene)
    wanted = squeezed(re.sub(r"^\s*the\s+", "", name, flags=re.I))
    for rooms in (building.rooms, building.areas):
        if exact := [room for room in rooms if name.strip() == room.id != room.name or wanted in _numbers(room)]:
            return exact
        if is_numbered(name):
            found = [room for room in rooms if squeezed(room.name) == wanted]
        else:
            category = category_named(name, ROOMS)
            found = [room for room in rooms if same_name(room.name, name) or category in _categories(room)]
        if found:
            return found
    return []


def things_named(scene: Scene, name: str) -> list[Thing]:
    """Finds things by their id, path, category or own name. A narrower kind counts: an office chair is a chair."""
    things = building_of(scene).things
    name = name.strip()
    if GLOBAL_ID.fullmatch(name) and (exact := [thing for thing in things if name == thing.element.id]):
        return exact
    if "/" in name or is_numbered(name):
        own = None if name.startswith("/") else squeezed(name.removeprefix("the "))
        found = [
            thing for thing in things if name == thing.element.id or (thing.region and squeezed(thing.title) == own)
        ]
        return found or _at_paths(scene, things, name)
    if category := category_named(name):
        return [thing for thing in things if category in thing.categories or _is_labelled(thing, name)]
    wanted = meanings(name)[0]
    is_meant = {
        element: bool(wanted)
        and any(wanted in meanings(own) for own in (element.name, without_asides(element.name), element.category or ""))
        for element in {thing.element for thing in things}
    }
    return [thing for thing in things if is_meant[thing.element]] or _at_paths(scene, things, name)


def places_named(scene: Scene, name: str) -> tuple[list[Room], list[Thing]]:
    """Finds the rooms of a name, or else its things.

    Where it means both, a room that is called just that wins, and then the things: a "closet" is not the wardrobe.
    """
    rooms, things = rooms_named(scene, name), things_named(scene, name)
    is_exact = any(in_words(room.name) == in_words(name).removeprefix("the ") for room in rooms) or is_numbered(name)
    return (rooms, []) if rooms and (is_exact or not things) else ([], things)


def prims_named(scene: Scene, reference: str) -> list[int]:
    """Finds the prims of a part or a group, which is no thing of its own. Raises SceneError if there are none."""
    groups = prims_under_each_path(scene)
    if not (paths := paths_named(groups, reference)):
        advice = did_you_mean(reference, groups) if "/" in reference else suggest_name(reference, known_names(scene))
        raise SceneError(f"task.goal: the scene has no drawn prim {reference.strip()}; {advice}")
    return sorted({prim for path in paths for prim in groups[path]})


def regions_to_stand_in(scene: Scene, name: str) -> list[Region]:
    """Finds the rooms of a name, or else a box round each group of prims of it. Raises SceneError for neither."""
    if rooms := rooms_named(scene, name):
        return regions_of(rooms)
    boxes = group_boxes(scene)
    if paths := paths_named(boxes, name):
        return [Region.of_box(name, "room", boxes[path]) for path in paths]
    groups = [in_words(path) for path, box in boxes.items() if np.ptp(box, axis=0).min() >= MIN_ROOM_SIDE_M]
    known = [room.name for room in building_of(scene).rooms] or groups
    raise SceneError(f"the scene has no room {name}; {suggest_name(name, known)}")


def regions_of(rooms: Iterable[Room]) -> list[Region]:
    """Lists the rooms' regions. Raises SceneError if the file gives them no shape."""
    rooms = list(rooms)
    if not (regions := [region for room in rooms for region in room.regions]):
        raise SceneError(f"the file gives {rooms[0].label} no shape; draw it in a labels file")
    return regions


def known_names(scene: Scene) -> list[str]:
    """Lists the names that a goal or a question can use."""
    building = building_of(scene)
    titles = {thing.title for thing in building.things}
    return sorted({*titles, *building.counts(), *(room.name for room in (*building.rooms, *building.areas))} - {""})


def _numbers(room: Room) -> set[str]:
    """The ways to name a room by its number, without spaces: "A202", "room A202" or "Bedroom 1 A202"."""
    if room.number is None:
        return set()
    forms = (room.number, f"room {room.number}", room.label, f"{room.name} {room.number}")
    return {squeezed(form) for form in forms} - {squeezed(room.name)}


def _categories(room: Room) -> tuple[str, ...]:
    return ROOMS.with_broader(room.category) if room.category else ()


def _is_labelled(thing: Thing, name: str) -> bool:
    return thing.region is not None and (same_name(thing.title, name) or name in with_broader(spaced(thing.title)))


def _at_paths(scene: Scene, things: list[Thing], name: str) -> list[Thing]:
    """Finds the things that lie wholly at or below the prims of a name."""
    groups = prims_under_each_path(scene)
    paths = paths_named(groups, name)
    if not paths:
        return []
    is_meant = np.isin(scene.instance_prims, [prim for path in paths for prim in groups[path]])
    found = [thing for thing in things if len(thing.instances) and is_meant[thing.instances].all()]
    # A group, such as Kitchen, is not a name for each thing in it.
    return found if len({thing.element for thing in found}) <= len(paths) else []
