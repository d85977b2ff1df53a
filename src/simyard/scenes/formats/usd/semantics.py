"""Reads what a stage says its prims are: their semantics labels, and their kinds."""

from dataclasses import dataclass

import numpy as np
from pxr import Kind, Usd

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.building.categories import category_in, category_named, stated_category
from simyard.scenes.building.vocabulary import PIECES, ROOMS
from simyard.scenes.building.words import names_several
from simyard.scenes.model import Element

LABELS_SCHEMA, LABELS = "SemanticsLabelsAPI", "semantics:labels"
CLASS = "class"  # the taxonomy that says what a thing is
_ISAAC_SCHEMA = "SemanticsAPI"  # Isaac Sim's, from before USD had its own
_CATEGORY_TAXONOMIES = (CLASS, "category", "type")


@dataclass(frozen=True)
class Inherited:
    """What a prim's ancestors say of it."""

    in_thing: bool = False
    category: str | None = None  # of that thing, or else of the group whose children are each one


def read_element(prim: Usd.Prim, above: Inherited, builder: SceneBuilder) -> Inherited:
    """Adds the thing that the prim is, if the stage says that it is one."""
    label = _label_of(prim)
    kind = prim.GetMetadata("kind")
    if label and category_named(label, ROOMS) and not category_named(label):
        return Inherited()
    category = stated_category(label) if label else None if above.in_thing else above.category
    is_group = (kind and Kind.Registry.IsA(kind, Kind.Tokens.group)) or (category and names_several(prim.GetName()))
    if is_group and kind != Kind.Tokens.component and not above.in_thing and prim.GetAllChildren():
        return Inherited(category=category)
    path = str(prim.GetPath())
    if category and not (above.in_thing and (category == above.category or category in PIECES)):
        builder.elements.append(Element(path, path, prim.GetName(), category, "semantics"))
        return Inherited(True, category)
    if kind == Kind.Tokens.component and not above.in_thing:
        named = category_in([prim.GetName(), str(prim.GetAssetInfoByKey("name") or "")])
        builder.elements.append(Element(path, path, prim.GetName(), named, "name" if named else None))
        return Inherited(True, named)
    return above


def _label_of(prim: Usd.Prim) -> str | None:
    """Picks the label that says what the prim is. Others may give its colour or its room."""
    by_taxonomy: dict[str, list[str]] = {}
    for applied in prim.GetPrimTypeInfo().GetAppliedAPISchemas():
        schema, _, instance = applied.partition(":")
        if schema == LABELS_SCHEMA:
            by_taxonomy[instance.lower()] = _texts(prim, f"{LABELS}:{instance}")
        elif schema == _ISAAC_SCHEMA:
            taxonomy, labels = (_texts(prim, f"semantic:{instance}:params:semantic{part}") for part in ("Type", "Data"))
            by_taxonomy["".join(taxonomy).lower()] = labels
    stated = [label for name in _CATEGORY_TAXONOMIES for label in by_taxonomy.get(name, ()) if label.strip()]
    others = [label for labels in by_taxonomy.values() for label in labels]
    return next((label for label in (*stated, *others) if category_named(label)), stated[0] if stated else None)


def _texts(prim: Usd.Prim, name: str) -> list[str]:
    """Reads an attribute that holds a text, or several."""
    value = prim.GetAttribute(name).Get(Usd.TimeCode.EarliestTime()) if prim.HasAttribute(name) else None
    return [] if value is None else [str(item) for item in np.atleast_1d(np.array(value, object))]
