"""Gives IFC elements prim paths that read well as goals: /Level_1/Door_3/Front or /Level_1/Coffee_Table_2."""

import re
from collections import Counter

import ifcopenshell
from ifcopenshell.util import element as elements

from simyard.scenes.building.words import in_words, meanings
from simyard.scenes.formats.paths import UniquePaths, path_part

MAX_NESTING = 16  # of elements that are parts of others; it also ends a cycle
# Classes that say nothing of what a thing is.
_VAGUE = re.compile(r"Proxy|Furni|Flow|Distribution|Element|Terminal|Appliance|Device")
UNDEFINED = ("NOTDEFINED", "USERDEFINED", "ELEMENT", "COMPLEX", "PARTIAL")


class ElementPaths:
    """Gives each element a path under its storey, or under the element that it is a part of."""

    def __init__(self) -> None:
        self._unique = UniquePaths()
        self._paths = dict[int, str]()
        self._numbers: Counter[str] = Counter()
        self._earlier_storeys: dict[str, str] = {}
        self._storeys: dict[str, str] = {}

    def begin_file(self) -> None:
        """Goes on to another file of the building, whose storeys are those of the same names so far."""
        self._paths = {}
        self._earlier_storeys = dict(self._storeys)

    def of(self, element: ifcopenshell.entity_instance, depth: int = 0) -> str:
        if element.id() not in self._paths:
            self._paths[element.id()] = self._new_path(element, depth)
        return self._paths[element.id()]

    def _new_path(self, element: ifcopenshell.entity_instance, depth: int) -> str:
        if element.is_a("IfcBuildingStorey"):
            title = element.Name or "Storey"
            self._storeys[title] = self._earlier_storeys.get(title) or self._unique.child("", title)
            return self._storeys[title]
        holder = _holder(element) if depth < MAX_NESTING else None
        path = self.of(holder, depth + 1) if holder else ""
        kind = _kind(element)
        name = _name(element)
        # Its kind stands above its own name, so that "door" finds an "Innentuer" or a "Single-Flush".
        parts = [kind] if kind and not (name and meanings(kind)[0] in meanings(name)) else []
        for part in [*parts, *filter(None, [name])] or [element.is_a().removeprefix("Ifc")]:
            stem = path_part(re.sub(r"(?<=[^\W\d_])[\W_]+\d+$", "", part))
            self._numbers[stem] += 1
            is_numbered = stem != path_part(part) and part == name
            path = self._unique.child(path, part if is_numbered else f"{stem}_{self._numbers[stem]}")
        return path


def storey_of(product: ifcopenshell.entity_instance) -> ifcopenshell.entity_instance | None:
    place = elements.get_aggregate(product) or elements.get_container(product, should_get_direct=True)
    for _ in range(MAX_NESTING):
        if not place or place.is_a("IfcBuildingStorey"):
            return place
        place = elements.get_aggregate(place) or elements.get_container(place, should_get_direct=True)
    return None


def plain_text(text: object) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in str(text or "")).split())


def _holder(element: ifcopenshell.entity_instance) -> ifcopenshell.entity_instance | None:
    whole = elements.get_aggregate(element) or elements.get_nest(element)
    return whole if whole and whole.is_a("IfcElement") else storey_of(element)


def _kind(element: ifcopenshell.entity_instance) -> str | None:
    kind: str = re.sub(r"^Ifc|(?:Standard|Elemented)Case$", "", element.is_a())
    if not _VAGUE.search(kind):
        return kind
    predefined = getattr(element, "PredefinedType", None)
    if predefined in (None, *UNDEFINED):
        predefined = getattr(elements.get_type(element), "PredefinedType", None)
    return None if predefined in (None, *UNDEFINED) else str(predefined).title()


def _name(element: ifcopenshell.entity_instance) -> str | None:
    name = str(element.Name or getattr(elements.get_type(element), "Name", None) or "")
    if ":" in name:  # Revit writes family:type:number, with M_ for metric and the noun first: "M_Table-Coffee:..."
        name = " ".join(reversed(name.partition(":")[0].removeprefix("M_").split("-")))
    return re.sub(r"[^\w.-]+", "_", name).strip("_") if in_words(name.replace("/", " ")) else None
