"""Sorts a scene's prims into things: by what the file marks out, and elsewhere by its tree and its names."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from simyard.scenes.building.categories import read_name, says_nothing, with_broader
from simyard.scenes.building.names import group_boxes, leaf_of
from simyard.scenes.building.vocabulary import FABRIC, FITTINGS, PLURALS
from simyard.scenes.building.words import in_words, names_several, spaced
from simyard.scenes.model import Element, Scene

MAX_THING_M = 3.2  # a nameless group that is larger than a conference table holds things, and is not one
TOUCHING_M = 0.02
THIN_SHARE = 0.25  # of its longest side, for a board or a leg
ALIKE_SHARE = 0.7  # things whose sides are all this close are copies, and not pieces of one
MAX_PIECES_COMPARED = 5000
_SHELL = frozenset({"wall", "floor", "ceiling", "roof"})


@dataclass(eq=False)
class Assembly:
    """The prims of one thing, or of all the copies that an instancer makes of it."""

    element: Element
    is_declared: bool
    prims: list[int] = field(default_factory=list)
    is_several: bool = False  # its name is a plural, and nothing inside it tells the things apart


def assemblies_of(scene: Scene) -> list[Assembly]:
    """Gives every drawn prim to one assembly. Elements that have no shape are assemblies too."""
    return _Sorter(scene).sort()


class _Sorter:
    def __init__(self, scene: Scene) -> None:
        self._declared = {element.path: element for element in scene.elements}
        self._prims = {path: prim for prim, path in enumerate(scene.prim_paths)}
        self._boxes = group_boxes(scene)
        self._children: dict[str, list[str]] = defaultdict(list)
        for path in self._boxes:
            self._children[path.rpartition("/")[0]].append(path)
        # The categories that are found below each path. None stands for an element that has none.
        self._below: dict[str, set[str | None]] = defaultdict(set)
        for path in self._boxes:
            category = self._element(path).category
            above = path.rpartition("/")[0] if category or path in self._declared else ""
            while above and category not in self._below[above]:
                self._below[above].add(category)
                above = above.rpartition("/")[0]

    def sort(self) -> list[Assembly]:
        found: list[Assembly] = []
        pending: list[tuple[str, Assembly | None]] = [(path, None) for path in reversed(self._children[""])]
        while pending:
            path, owner = pending.pop()
            is_own = owner is None or self._stands_apart(path, owner)
            is_group = is_own and self._is_group(path)
            if is_own and (not is_group or path in self._prims):
                is_plural = path not in self._declared and read_name(leaf_of(path)).is_plural
                found.append(owner := Assembly(self._element(path), path in self._declared, is_several=is_plural))
            if owner and path in self._prims:
                owner.prims.append(self._prims[path])
            pending += [(child, None if is_group else owner) for child in reversed(self._children.get(path, ()))]
        shapeless = [Assembly(element, True) for element in self._declared.values() if element.origin is not None]
        return [*self._with_pieces_joined([assembly for assembly in found if assembly.prims]), *shapeless]

    def _element(self, path: str) -> Element:
        if path in self._declared:
            return self._declared[path]
        name = leaf_of(path)
        category = read_name(name).category
        return Element(path, path, name, category, "name" if category else None)

    def _stands_apart(self, path: str, owner: Assembly) -> bool:
        """True for a thing that is filed under another, as a vase may be under its table."""
        if path in self._declared:
            return True
        whole, own = owner.element.category, self._element(path).category
        if whole is None or (owner.is_declared and owner.element.source != "name") or whole in ("door", "window"):
            return False
        if whole in _SHELL and own is None:  # Floor_2 may be a storey
            return bool(self._below.get(owner.element.path, set()) - {whole}) and not says_nothing(leaf_of(path))
        if own is None or with_broader(own)[-1] == with_broader(whole)[-1]:
            return False
        return whole in FABRIC or (not owner.is_declared and own not in FITTINGS and own not in FABRIC)

    def _is_group(self, path: str) -> bool:
        children = self._children.get(path)
        if not children:
            return False
        element, below = self._element(path), self._below.get(path, set())
        is_large = np.ptp(self._boxes[path], axis=0).max() > MAX_THING_M
        if element.source not in ("name", None):
            return False
        if element.category is None:
            if read_name(leaf_of(path)).doubts and below <= FITTINGS:  # Chair_Eames, with its cushion
                return bool(is_large) and path not in self._declared
            return bool(below and is_large if path in self._declared else below or is_large)
        if element.category not in FABRIC and is_large and not below.isdisjoint(_SHELL):
            return True  # TV_Room
        alike = {child for child in children if self._is_a(child, element.category)}
        if alike and names_several(leaf_of(path)) and element.category not in PLURALS:
            return True
        if not 1 < len(alike) <= MAX_PIECES_COMPARED or path in self._declared:
            return False
        boxes = np.array([self._boxes[child] for child in children])
        lumps = _components(len(children), *_touching(boxes))
        return len({lump for child, lump in zip(children, lumps, strict=True) if child in alike}) > 1

    def _is_a(self, path: str, category: str) -> bool:
        own = self._element(path).category
        return own is not None and with_broader(own)[-1] == with_broader(category)[-1]

    def _with_pieces_joined(self, assemblies: list[Assembly]) -> list[Assembly]:
        """Joins neighbours in the tree that are pieces of one thing, as a flat file has them."""
        families: dict[tuple[str, str], list[Assembly]] = defaultdict(list)
        for assembly in assemblies:
            element = assembly.element
            if not assembly.is_declared and element.category and element.category not in _SHELL:
                families[element.path.rpartition("/")[0], element.category].append(assembly)
        for family in families.values():
            if 1 < len(family) <= MAX_PIECES_COMPARED:
                firsts: dict[int, Assembly] = {}
                for assembly, whole in zip(family, self._wholes(family), strict=True):
                    if (first := firsts.setdefault(whole, assembly)) is not assembly:
                        first.prims += assembly.prims
                        assembly.prims = []
        return [assembly for assembly in assemblies if assembly.prims]

    def _wholes(self, family: list[Assembly]) -> list[int]:
        """Numbers the assemblies, so that the pieces of one thing share a number."""
        boxes = np.array([self._boxes[assembly.element.path] for assembly in family])
        a, b = _touching(boxes)
        names = [assembly.element.name for assembly in family]
        is_piece = np.array([read_name(name).whole is not None for name in names])
        wholes = np.array([(read_name(name).whole or spaced(name)).replace(" ", "") for name in names])
        stems = np.array([in_words(name) for name in names])
        sizes = np.maximum(np.ptp(boxes, axis=1), 1e-4)
        shared = (np.minimum(boxes[a, 1], boxes[b, 1]) - np.maximum(boxes[a, 0], boxes[b, 0])).clip(1e-4)
        sides = np.sort(sizes, axis=1)
        is_thin = sides[:, 0] < THIN_SHARE * sides[:, 2]
        are_copies = (np.minimum(sides[a], sides[b]) >= ALIKE_SHARE * np.maximum(sides[a], sides[b])).all(axis=1)
        is_upright_too = np.minimum(sizes[a, 2], sizes[b, 2]) >= ALIKE_SHARE * np.maximum(sizes[a, 2], sizes[b, 2])
        footprints, volumes = sizes[:, :2].prod(axis=1), sizes.prod(axis=1)
        is_over = shared[:, :2].prod(axis=1) >= np.minimum(footprints[a], footprints[b]) / 2
        is_inside = shared.prod(axis=1) >= np.minimum(volumes[a], volumes[b]) / 2
        by_name = (is_piece[a] | is_piece[b]) & (wholes[a] == wholes[b])
        by_shape = ~(are_copies & is_upright_too) & (is_inside | is_over & (is_thin[a] | is_thin[b]))
        by_shape &= (stems[a] == stems[b]) | is_inside
        joined = by_name | by_shape
        return _components(len(family), a[joined], b[joined])


def _touching(boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Finds the pairs of (n, 2, 3) boxes that meet."""
    low, high = boxes[:, 0] - TOUCHING_M / 2, boxes[:, 1] + TOUCHING_M / 2
    footprints = shapely.box(*low[:, :2].T, *high[:, :2].T)
    a, b = shapely.STRtree(footprints).query(footprints)
    meets = (a < b) & (low[a, 2] <= high[b, 2]) & (low[b, 2] <= high[a, 2])
    return a[meets], b[meets]


def _components(count: int, a: np.ndarray, b: np.ndarray) -> list[int]:
    links = coo_array((np.ones(len(a)), (a, b)), shape=(count, count))
    return list(connected_components(links, directed=False)[1].tolist())
