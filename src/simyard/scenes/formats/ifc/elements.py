"""Says what an IFC element is, from its class, its type, its properties and its space boundaries."""

import re
from collections.abc import Mapping

import numpy as np
import shapely
from ifcopenshell.util import element as elements

from simyard.scenes.building.categories import category_in, category_named, with_broader
from simyard.scenes.building.words import spaced
from simyard.scenes.formats.ifc.element_paths import MAX_NESTING, UNDEFINED, plain_text
from simyard.scenes.formats.ifc.shapes import Entity, PlacedShape
from simyard.scenes.model import CategorySource, Element

PART_SLACK_M = 0.15  # a door's closer or handle stands this far out of its frame
# By class and predefined type, or by class alone, where the words are not those of the vocabulary.
_CLASSES = {
    "IfcCovering CEILING": "ceiling",
    "IfcCovering FLOORING": "floor",
    "IfcSlab ROOF": "roof",
    "IfcWindow SKYLIGHT": "skylight",
    "IfcBuildingElementPart": "building part",
    "IfcPlate": "building part",
    "IfcRampFlight": "ramp",
    "IfcReinforcingBar": "building part",
    "IfcReinforcingMesh": "building part",
    "IfcSite": "floor",
}
_ONLY_BY_CLASS = {"door": "IfcDoor", "window": "IfcWindow"}
# Exporters file these under whatever class is nearest, such as that of a lamp.
_BY_NAME_FIRST = ("exit sign", "switch", "socket", "smoke detector", "lift door")
_PIECE_CLASSES = ("IfcMember", "IfcPlate", "IfcBuildingElementPart", "IfcSlab", "IfcRailing", "IfcElementComponent")


def described(element: Entity, path: str) -> Element:
    """Gathers what the model says of an element."""
    category, source = _category(element)
    rooms = (boundary.RelatingSpace for boundary in getattr(element, "ProvidesBoundaries", ()))
    is_in_a_wall = category in ("door", "window")
    return Element(
        path=path,
        id=element.GlobalId,
        name=next(iter(_names(element)), spaced(element.is_a().removeprefix("Ifc"))),
        category=category,
        source=source,
        is_external=_is_external(element) if is_in_a_wall else None,
        rooms=tuple(dict.fromkeys(room.GlobalId for room in rooms if room)) if is_in_a_wall else (),
    )


def is_fire_exit(door: Entity) -> bool:
    return _property(door, "FireExit") is True


def whole_of(element: Entity) -> Entity:
    """Finds the element that this one is a piece of, as a flight is of its stair. Most are their own."""
    for _ in range(MAX_NESTING):
        whole = elements.get_aggregate(element) or elements.get_nest(element)
        if not whole or not whole.is_a("IfcElement") or whole.is_a("IfcElementAssembly"):
            break
        is_piece = any(map(whole.is_a, _ONLY_BY_CLASS.values())) or any(map(element.is_a, _PIECE_CLASSES))
        if not (is_piece or _category(element)[0] in (None, _category(whole)[0])):
            break
        element = whole
    return element


def nested_families(shapes: Mapping[Entity, PlacedShape]) -> dict[Entity, Entity]:
    """Finds the doors and windows that are parts of others, and gives each one's whole.

    Revit exports a door's leaf and closer as doors too, with nothing but their place to tie them to it.
    """
    wholes = {}
    for kind in _ONLY_BY_CLASS.values():
        found = [element for element in shapes if element.is_a(kind)]
        points = [shapes[element].points for element in found]
        outlines = np.array([shapely.multipoints(own[:, :2]).convex_hull for own in points], object)
        heights = np.array([(own[:, 2].min(), own[:, 2].max()) for own in points]).reshape(-1, 2)
        faces = shapely.length(outlines) * np.ptp(heights, axis=1)
        pairs = shapely.STRtree(outlines).query(shapely.buffer(outlines, PART_SLACK_M), "contains").T
        for outer, inner in sorted(pairs.tolist(), key=lambda pair: faces[pair[0]]):
            is_within = (
                np.abs(heights[inner] - heights[outer].mean()) <= np.ptp(heights[outer]) / 2 + PART_SLACK_M
            ).all()
            if is_within and faces[inner] < faces[outer] and not found[inner].FillsVoids:
                wholes[found[inner]] = found[outer]
    return wholes


def _category(element: Entity) -> tuple[str | None, CategorySource | None]:
    named = category_in(_names(element))
    if named and (kind := _ONLY_BY_CLASS.get(with_broader(named)[-1])) and element.file.by_type(kind):
        named = None  # where a model has a class for its doors, nothing else is one
    stated, source = _stated_category(element)
    if named and (
        stated is None or (named in _BY_NAME_FIRST and not element.is_a().startswith(("IfcDoor", "IfcWall")))
    ):
        return named, "name"
    if stated and named and stated in with_broader(named) and stated not in _ONLY_BY_CLASS:
        return named, source  # a CHAIR that is named an armchair
    return stated, source


def _stated_category(element: Entity) -> tuple[str | None, CategorySource | None]:
    kind = elements.get_type(element)
    predefined = (getattr(owner, "PredefinedType", None) for owner in (element, kind))
    specific = next((str(own) for own in predefined if own not in (None, *UNDEFINED)), "")
    classes = [re.sub(r"(?:(?:Standard|Elemented)Case|Type|Style)$", "", own.is_a()) for own in (element, kind) if own]
    by_class = [
        _CLASSES.get(f"{own} {specific}") or _CLASSES.get(own) or category_named(own.removeprefix("Ifc"))
        for own in classes
    ]
    if by_class[0]:
        return by_class[0], "class"
    by_type = category_named(specific.lower()) or by_class[-1]
    return (by_type, "type") if by_type else (None, None)


def _names(element: Entity) -> list[str]:
    """Lists an element's names, the best first. Revit writes family:type:number."""
    kind = elements.get_type(element)
    names = (plain_text(name) for name in (element.Name, element.ObjectType, kind and kind.Name))
    return [name.partition(":")[0].removeprefix("M_") for name in names if name]


def _is_external(element: Entity) -> bool | None:
    stated = _property(element, "IsExternal")
    if isinstance(stated, bool):
        return stated
    sides = {str(boundary.InternalOrExternalBoundary) for boundary in element.ProvidesBoundaries} - {"NOTDEFINED"}
    return any(side.startswith("EXTERNAL") for side in sides) if sides else None


def _property(element: Entity, name: str) -> object:
    sets = elements.get_psets(element, psets_only=True)
    return next((own[name] for title, own in sets.items() if str(title).endswith("Common") and name in own), None)
