"""Finds prims by path or by name, and names them in plain words."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable

from simyard.errors import choose_from, did_you_mean
from simyard.scenes.building.words import in_words, meanings, names_several, spaced, without_numbering
from simyard.scenes.model import Scene, SceneError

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


def prims_named(scene: Scene, reference: str) -> list[int]:
    """The drawn prims that a goal means: "chair" is Chair_1, Chair_2 and so on, or else any OfficeChair."""
    groups = prims_under_each_path(scene)
    reference = reference.strip()
    paths = _paths(groups, reference, with_kinds=False) or _paths(groups, reference, with_kinds=True)
    if not paths:
        known = [*map(in_words, groups), *(region.name for region in scene.regions)]
        advice = did_you_mean(reference, groups) if "/" in reference else suggest_name(reference, known)
        raise SceneError(f"task.goal: the scene has no drawn prim {reference}; {advice}")
    return sorted({prim for path in paths for prim in groups[path]})


def things_named(scene: Scene, reference: str) -> list[str]:
    """The outermost prim path of each separate thing that a name means. An office chair counts as a chair."""
    matches = set(_paths(prims_under_each_path(scene), reference.strip(), with_kinds=True))
    holders = {ancestor for path in matches for ancestor in _ancestors(path)}
    things = {path for path in matches if not (path in holders and names_several(_leaf(path)))}
    return sorted(path for path in things if things.isdisjoint(_ancestors(path)))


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


def _paths(paths: Iterable[str], reference: str, *, with_kinds: bool) -> list[str]:
    paths = list(paths)
    if "/" in reference:
        ending = "/" + reference.strip("/").casefold()
        return [reference] if reference in paths else [path for path in paths if path.casefold().endswith(ending)]
    words = spaced(reference).removeprefix("the ")
    if words != without_numbering(words):  # "chair 2" is one chair
        return [path for path in paths if _squeezed(spaced(_leaf(path))) == _squeezed(words)]
    wanted = meanings(reference)[0]
    depth = None if with_kinds else 1
    return [path for path in paths if wanted and wanted in meanings(_leaf(path))[:depth]]


def _leaf(path: str) -> str:
    return path.rpartition("/")[2]


def _ancestors(path: str) -> list[str]:
    return [path[:end] for end, letter in enumerate(path) if letter == "/" and end]


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
