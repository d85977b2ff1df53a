"""Finds prims by path or by name, and names them in plain words."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from simyard.errors import choose_from
from simyard.scenes.building.words import is_numbered, meanings, spaced, without_numbering
from simyard.scenes.model import Scene

# Of difflib's ratio. A slip of one letter in four passes, and "couch" against "clock" (0.6) does not.
MISSPELLING_LIKENESS = 0.74
SUGGESTIONS = 5


def same_name(a: str, b: str) -> bool:
    """True for one name, whatever its case, spacing, number, plural, article or synonym: "couches" is Sofa_2."""
    return meanings(a)[0] == meanings(b)[0] != ""


def prims_under_each_path(scene: Scene) -> dict[str, list[int]]:
    """Maps the path of each drawn prim, and of each ancestor, to the ids of the drawn prims at or below it."""
    groups: dict[str, list[int]] = defaultdict(list)
    for prim, path in enumerate(scene.prim_paths):
        while path:
            groups[path].append(prim)
            path = path.rpartition("/")[0]
    return dict(groups)


def group_boxes(scene: Scene) -> dict[str, np.ndarray]:
    """A (2, 3) box round each drawn prim, and round each of its ancestors."""
    lows, highs = np.full((len(scene.prim_paths), 3), np.inf), np.full((len(scene.prim_paths), 3), -np.inf)
    np.minimum.at(lows, scene.instance_prims, scene.instance_boxes[:, 0])
    np.maximum.at(highs, scene.instance_prims, scene.instance_boxes[:, 1])
    own = np.stack([lows, highs], axis=1)
    return {
        path: own[prims[0]] if len(prims) == 1 else np.array([lows[prims].min(axis=0), highs[prims].max(axis=0)])
        for path, prims in prims_under_each_path(scene).items()
    }


def paths_named(paths: Iterable[str], reference: str) -> list[str]:
    """Keeps the prim paths that a path, the end of one or a name means. "Chair" is Chair_1 and Chair_2."""
    paths = list(paths)
    reference = reference.strip()
    if "/" in reference:
        ending = "/" + reference.strip("/").casefold()
        return [reference] if reference in paths else [path for path in paths if path.casefold().endswith(ending)]
    if is_numbered(reference):
        wanted = squeezed(spaced(reference).removeprefix("the "))
        return [path for path in paths if squeezed(leaf_of(path)) == wanted]
    return [path for path in paths if same_name(reference, leaf_of(path))]


def suggest_name(name: str, known: Iterable[str]) -> str:
    """Words advice for an unknown name: those that share a word or nearly its spelling, or else all."""
    names = sorted(set(known) - {""})
    wanted = without_numbering(spaced(name)).removeprefix("the ")
    close = difflib.get_close_matches(wanted, names, SUGGESTIONS, MISSPELLING_LIKENESS)
    related = [
        known_name for known_name in names if any(same_name(a, b) for a in wanted.split() for b in known_name.split())
    ]
    if likely := close[:1] or related[:SUGGESTIONS]:
        return f"did you mean {' or '.join(likely)}?"
    return choose_from(names)


def leaf_of(path: str) -> str:
    return path.rpartition("/")[2]


def squeezed(name: str) -> str:
    """Keeps only a name's letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).casefold()
