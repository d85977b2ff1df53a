"""Chooses the things in a scene that make fair goals."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from simyard.scenes.building.names import prims_under_each_path, same_name
from simyard.scenes.building.regions import group_boxes, regions_named, shell_of, triangles_around
from simyard.scenes.building.words import in_words, meanings
from simyard.scenes.model import SEE_THROUGH, Scene

OBJECT_SIZE_M = (0.15, 2.4)  # from a lamp to a sofa
# Where fewer of the objects than this have a name of their own, as in an office, shared names are goals too.
MIN_UNIQUE_SHARE = 0.25
_NOT_AN_OBJECT = re.compile(
    r"\b(?:walls?|floor|ceiling|roof|mesh|geom?|geometry|material|xform|world|root|default|casing|skirting)\b"
)


def named_objects(scene: Scene) -> list[str]:
    """Lists the possible goals: labelled things, and the outermost prims that are the size of furniture."""
    sizes = {path: float((high - low).max()) for path, (low, high) in group_boxes(scene).items()}
    is_drawn = np.array([(mesh.textures != SEE_THROUGH).any() for mesh in scene.meshes])[scene.instance_meshes]
    drawn = set(scene.instance_prims[is_drawn].tolist())
    groups = prims_under_each_path(scene)
    objects = [
        path
        for path, size in sorted(sizes.items())
        if OBJECT_SIZE_M[0] <= size <= OBJECT_SIZE_M[1] < sizes.get(path.rpartition("/")[0], float("inf"))
        and not _NOT_AN_OBJECT.search(in_words(path))
        and not drawn.isdisjoint(groups[path])  # not a pane of glass or an invisible collider
    ]
    uses = Counter(in_words(path) for path in objects)
    # Told to "find the chair", an agent must be allowed any chair, so such a goal is a name and not a path.
    goals = [path for path in objects if uses[in_words(path)] == 1]
    if len(goals) < MIN_UNIQUE_SHARE * len(objects):
        goals += sorted(name for name in uses if name and uses[name] > 1)
    labels = [region for region in scene.regions if region.kind == "thing"]
    labelled = sorted({label.name for label in labels if len(triangles_around(scene, shell_of(label)))})
    taken = {region.name for region in scene.regions}
    return labelled + [goal for goal in goals if not any(same_name(in_words(goal), name) for name in taken)]


def things_present(scene: Scene, names: Iterable[str]) -> list[str]:
    """Keeps the names that are fair goals in this scene, in order."""
    leaves = [meanings(leaf) for leaf in {part for path in scene.prim_paths for part in path.split("/")}]
    whole = {leaf[0] for leaf in leaves}
    kinds = {kind for leaf in leaves for kind in leaf[1:]}

    def is_fair(name: str) -> bool:
        if regions := regions_named(scene, name):
            return regions[0].kind == "thing"
        # With both, "table" would leave out the coffee table, and an agent that stopped at one would be wronged.
        return (meanings(name)[0] in whole) != (meanings(name)[0] in kinds)

    return sorted(filter(is_fair, set(names)))
