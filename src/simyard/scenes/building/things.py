"""A building's things, each with its parts, its category and its source's id."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from simyard.scenes.building.assemblies import Assembly
from simyard.scenes.building.categories import read_name, stated_category, title_of, with_broader
from simyard.scenes.building.vocabulary import FABRIC, THINGS, UNDERFOOT
from simyard.scenes.building.words import in_words
from simyard.scenes.model import CategorySource, Element, Region, Scene

# Why a door is an exit: the file marks it as external, or it stands between a room and the open outside.
ExitSource = Literal["property", "position"]
NO_INSTANCES = np.zeros(0, int)
LABEL_SLACK_M = 0.1
MIN_LABEL_FILL = 0.2  # of a label's box, for the thing in it to be what the label names


@dataclass(frozen=True, eq=False, slots=True)
class Thing:
    """One thing. It is some of the scene's instances, or the surfaces in a labelled region."""

    element: Element
    box: np.ndarray  # (2, 3)
    instances: np.ndarray  # empty for a label, and for an element that has no shape
    region: Region | None = None
    is_several: bool = False  # one mesh that is named for several things
    exit_source: ExitSource | None = None  # None if its category says that it is an exit

    @property
    def reference(self) -> str:
        """What a goal names it by: its prim path, or its label's name."""
        return self.element.path

    @property
    def category(self) -> str | None:
        return self.element.category

    @property
    def source(self) -> CategorySource | None:
        return self.element.source

    @property
    def categories(self) -> tuple[str, ...]:
        """Its category, and those that that is a kind of."""
        return with_broader(self.category) if self.category else ()

    @property
    def doubts(self) -> frozenset[str]:
        """The categories that its name hints at and does not settle, as "Toilet Brush" does a toilet."""
        return frozenset() if self.category else read_name(self.element.name).doubts

    @property
    def title(self) -> str:
        """What a person would call it."""
        return self.region.name if self.region else title_of(self.element.name, self.category)

    @property
    def is_fabric(self) -> bool:
        return self.category in FABRIC

    @property
    def has_shape(self) -> bool:
        return bool(len(self.instances) or self.region)


def is_furniture(category: str | None) -> bool:
    """True for a category of things that stand in a room, and are not walked on."""
    return category is not None and FABRIC.isdisjoint(with_broader(category)) and category not in UNDERFOOT


def stands_in_a_room(element: Element) -> bool:
    """True for furniture, and for a thing that is furniture whichever way its name is read."""
    categories = {element.category} if element.category else read_name(element.name).doubts
    return bool(categories) and all(map(is_furniture, categories))


def narrowed(element: Element) -> Element:
    """Gives an element the kind of its class that its name states: a window named Skylight is a skylight."""
    named = read_name(element.name).category if element.source in ("class", "type") else None
    # The building's structure says which doors are exits.
    is_a_kind = named is not None and named != "exit" and THINGS.broader.get(named) == element.category
    return replace(element, category=named) if is_a_kind else element


def corrected(element: Element, corrections: Mapping[str, str]) -> Element:
    """Gives an element the category that the user's labels file has for its id, its path or its name."""
    key = next((key for key in keys_of(element) if key in corrections), None) if corrections else None
    return element if key is None else replace(element, category=stated_category(corrections[key]), source="label")


def keys_of(element: Element) -> tuple[str, ...]:
    """What a correction may call an element, the most exact first."""
    return element.id, element.path, element.name, in_words(element.name)


def copies_of(scene: Scene, assemblies: Sequence[Assembly]) -> Iterator[tuple[Assembly, np.ndarray]]:
    """Yields each assembly with its instances, as (copies, parts). An instancer draws one prim many times."""
    kept = np.delete(np.arange(len(scene.transforms)), scene.strays)
    order = kept[np.argsort(scene.instance_prims[kept], kind="stable")]
    starts = np.searchsorted(scene.instance_prims[order], np.arange(len(scene.prim_paths) + 1))
    for assembly in assemblies:
        instances = np.concatenate([NO_INSTANCES, *(order[starts[prim] : starts[prim + 1]] for prim in assembly.prims)])
        if len(instances) == len(assembly.prims):
            yield assembly, instances[None]
        elif len(instances):
            # A prim has a mesh for each of its materials, and each mesh is drawn once in every copy.
            keys = (
                scene.instance_prims[instances].astype(np.int64) * len(scene.meshes) + scene.instance_meshes[instances]
            )
            counts = np.unique(keys, return_counts=True)[1]
            is_repeated = (counts == counts[0]).all()
            rows = (
                instances[np.argsort(keys, kind="stable")].reshape(len(counts), -1).T
                if is_repeated
                else instances[None]
            )
            yield assembly, rows


def things_of(scene: Scene, assemblies: Sequence[Assembly]) -> list[Thing]:
    """Makes a thing of each copy of each assembly, and of each label."""
    things = []
    for assembly, copies in copies_of(scene, assemblies):
        element = assembly.element
        if not copies.size:
            things.append(Thing(element, np.array([element.origin] * 2), NO_INSTANCES))
            continue
        parts = scene.instance_boxes[copies]
        boxes = np.stack([parts[:, :, 0].min(axis=1), parts[:, :, 1].max(axis=1)], axis=1)
        is_several = assembly.is_several and len(copies) == 1 and element.source != "label"
        things += [Thing(element, box, own, None, is_several) for box, own in zip(boxes, copies, strict=True)]
    return _with_labels(things, [region for region in scene.regions if region.kind == "thing"])


def _with_labels(things: list[Thing], labels: list[Region]) -> list[Thing]:
    """Adds the labelled things. A label that is drawn round a thing names that thing, and is no second one."""
    boxes = np.array([thing.box for thing in things] if labels else ()).reshape(-1, 2, 3)
    added: list[Thing] = []
    replaced: set[int] = set()
    for region in labels:
        box = np.column_stack([[region.outline.min(axis=0), region.outline.max(axis=0)], region.heights])
        element = Element(region.name, region.name, region.name, stated_category(region.name), "label")
        is_inside = ((boxes[:, 0] >= box[0] - LABEL_SLACK_M) & (boxes[:, 1] <= box[1] + LABEL_SLACK_M)).all(axis=1)
        inside = np.flatnonzero(is_inside)
        fills = (np.ptp(boxes[inside], axis=1) + 2 * LABEL_SLACK_M).prod(axis=1)
        largest = int(inside[fills.argmax()]) if len(inside) else None
        instances = NO_INSTANCES
        if largest is not None and fills.max() >= MIN_LABEL_FILL * (np.ptp(box, axis=0) + 2 * LABEL_SLACK_M).prod():
            replaced.add(largest)
            instances = things[largest].instances
            element = _renamed(things[largest].element, element)
        added.append(Thing(element, box, instances, region))
        replaced.update(number for number in inside.tolist() if things[number].category in (None, element.category))
    return [*(thing for number, thing in enumerate(things) if number not in replaced), *added]


def _renamed(own: Element, label: Element) -> Element:
    """Gives an element a label's name. The label's category stands, unless the file states one or we do not know it."""
    is_known = not THINGS.categories.isdisjoint(with_broader(label.category or ""))
    keeps_own = own.source not in ("name", None) or (own.category and not is_known)
    named = replace(own, path=label.path, name=label.name)
    return named if keeps_own else replace(named, category=label.category, source="label")
