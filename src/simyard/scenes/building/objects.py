"""Chooses the things in a scene that make fair goals."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from simyard.scenes.building.categories import SHORT_NAME_WORDS, says_nothing
from simyard.scenes.building.lookup import places_named, rooms_named
from simyard.scenes.building.model import building_of
from simyard.scenes.building.regions import shell_of, triangles_around
from simyard.scenes.building.things import Thing
from simyard.scenes.building.words import in_words
from simyard.scenes.model import SEE_THROUGH, Scene

OBJECT_SIZE_M = (0.15, 2.4)  # from a lamp to a sofa
# Where fewer of the objects than this have a name of their own, as in an office, shared names are goals too.
MIN_UNIQUE_SHARE = 0.25


def named_objects(scene: Scene) -> list[str]:
    """Lists the possible goals: labelled things, and the things that are the size of furniture."""
    things = building_of(scene).things
    is_drawn = np.array([(mesh.textures != SEE_THROUGH).any() for mesh in scene.meshes])[scene.instance_meshes]
    objects = sorted(
        (thing for thing in things if not thing.region and _is_an_object(thing) and is_drawn[thing.instances].any()),
        key=lambda thing: thing.reference,
    )
    titles = Counter(thing.title for thing in things)
    kinds = Counter(category for thing in things for category in thing.categories)
    # Told to "find the chair", an agent must be allowed any chair, so such a goal is a name and not a path.
    single = [thing for thing in objects if titles[thing.title] == 1]
    goals = [
        thing.reference if in_words(thing.reference) == thing.title and kinds[thing.title] <= 1 else thing.title
        for thing in single
    ]
    if len(goals) < MIN_UNIQUE_SHARE * len(objects):
        goals += sorted({thing.title for thing in objects if titles[thing.title] > 1})
    labels = [thing.region for thing in things if thing.region]
    labelled = sorted({label.name for label in labels if len(triangles_around(scene, shell_of(label)))})
    return labelled + [goal for goal in goals if goal not in labelled and not rooms_named(scene, in_words(goal))]


def things_present(scene: Scene, names: Iterable[str]) -> list[str]:
    """Keeps the names that mean a thing in this scene, in order."""
    return sorted(name for name in set(names) if places_named(scene, name)[1])


def _is_an_object(thing: Thing) -> bool:
    is_fabric = thing.is_fabric and {"door", "window"}.isdisjoint(thing.categories)
    is_plain = len(thing.title.split()) <= SHORT_NAME_WORDS and not says_nothing(thing.element.name)
    has_a_name = thing.category is not None or (is_plain and "generic" not in thing.title.split())
    return has_a_name and not is_fabric and OBJECT_SIZE_M[0] <= np.ptp(thing.box, axis=0).max() <= OBJECT_SIZE_M[1]
