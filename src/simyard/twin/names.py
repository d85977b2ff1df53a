"""Finds prims by path or by name, and names them in plain words."""

import re
from collections import defaultdict

from simyard.errors import did_you_mean
from simyard.twin.scene.model import Scene, SceneError


def in_words(name: str) -> str:
    """ "/Flat/Kitchen/DiningTable_2" becomes "dining table"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_\W]+", " ", name.rstrip("/").rpartition("/")[2])
    return re.sub(r"(?<=[^\d ])[ \d]+$", "", spaced).strip().lower()


def prims_under_each_path(scene: Scene) -> dict[str, list[int]]:
    """Each drawn prim and each of its ancestors, with the ids of the drawn prims at or below it."""
    groups: dict[str, list[int]] = defaultdict(list)
    for prim, path in enumerate(scene.prim_paths):
        while path:
            groups[path].append(prim)
            path = path.rpartition("/")[0]
    return dict(groups)


def prims_named(scene: Scene, reference: str) -> list[int]:
    """A name ignores case, spaces and numbering: "chair" means Chair_1, Chair_2 and so on."""
    groups, reference = prims_under_each_path(scene), reference.strip()
    if "/" in reference:
        ending = "/" + reference.strip("/").casefold()
        paths = [reference] if reference in groups else [path for path in groups if path.casefold().endswith(ending)]
        known = list(groups)
    else:
        wanted = _squeezed(re.sub(r"^the ", "", reference, flags=re.I))
        paths = [path for path in groups if wanted in (_squeezed(path.rpartition("/")[2]), _squeezed(in_words(path)))]
        known = list({in_words(path) for path in groups})
    if not paths:
        raise SceneError(f"task.goal: the scene has no drawn prim {reference}; {did_you_mean(reference, known)}")
    return sorted({prim for path in paths for prim in groups[path]})


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
