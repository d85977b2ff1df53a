"""Reads Smallworld Agents' scenario files. Their buildings become rooms, and they get the default town's goods."""

import itertools
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from simyard.config.settings import Settings, check
from simyard.errors import SimyardError
from simyard.town.state.scenario import Activity, Coordinate, Id, Name, Recipe, Scenario, Shop, Step, Text

PLAYER = "visitor"
BUILDING = 4  # tiles along a side; one that the map's edge cuts short gets no room inside
Sprite = Annotated[int, Field(ge=0, le=15)]
# Their sprite sheets' order, as far as their own maps and rooms show it.
_GROUND = ".,==dcccb_tc~dd,"
_PROPS = """
tree pine bush planter bench table chair lamp counter bookshelf armchair bed crate crate mailbox signpost
""".split()  # noqa: SIM905
_LANDMARKS = {
    "market-pavilion": "pavilion",
    "garden-conservatory": "greenhouse",
    "plaza-fountain": "fountain",
    "blossom-tree": "blossom",
}
_INTERIORS = {
    "cafe": ("cafe", [("table", "cafe table", "social"), ("chair", "cafe chair", "energy")]),
    "shop": ("shop", [("bookshelf", "bookshelf", "social")]),
    "home": ("house", [("bed", "bed", "energy")]),
    "studio": ("studio", [("armchair", "armchair", "energy")]),
}


class _Entry(Settings):
    model_config = ConfigDict(extra="ignore")


class _Located(_Entry):
    x: Coordinate
    y: Coordinate


class _Prop(_Located):
    i: Sprite


class _Landmark(_Entry):
    asset: Id
    footprint: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    blocks_view: bool = False


class _Resident(_Located):
    id: Id
    name: Name
    role: Text
    bio: Text
    plan: tuple[Activity, ...]


class _District(_Entry):
    name: Name
    place: Id
    color: str


class _Layout(_Entry):
    name: Name = "Neighborhood"
    size: int = Field(ge=12, le=256)
    buildings: tuple[_Located, ...] = Field(max_length=200)
    props: tuple[_Prop, ...]
    places: dict[Id, tuple[Coordinate, Coordinate]] = Field(max_length=200)
    residents: tuple[_Resident, ...]
    districts: tuple[_District, ...] = ()
    terrain: tuple[tuple[Sprite, ...], ...] | None = None
    landmarks: tuple[_Landmark, ...] = ()


def is_smallworld(data: dict[str, Any]) -> bool:
    return "people" not in data and bool({"size", "buildings"} & data.keys())


def converted(data: dict[str, Any], default: Scenario, source: str) -> dict[str, object]:
    """The same town in our format, still to be checked."""
    layout = check(_Layout, data, source)
    _check_references(layout, source)
    rows = layout.terrain or [
        [2 if x in (7, 8) or y in (6, 7, 8) else 0 for x in range(layout.size)] for y in range(layout.size)
    ]
    things: list[dict[str, object]] = [{"kind": _PROPS[prop.i], "x": prop.x, "y": prop.y} for prop in layout.props]
    for landmark in layout.landmarks:
        left, top, right, bottom = landmark.footprint
        size = {"width": right - left + 1, "height": bottom - top + 1, "blocks_view": landmark.blocks_view}
        things.append({"kind": _LANDMARKS.get(landmark.asset, landmark.asset), "x": left, "y": top, **size})
    rooms = _furnish(layout, things)
    named = {place.id: {"name": place.id.title(), "aliases": [place.name, *place.aliases]} for place in default.places}
    named["garden"]["aliases"] = [*named["garden"]["aliases"], "conservatory"]
    for district in layout.districts:
        if district.place != "park":
            named[district.place] = {"aliases": [], **named.get(district.place, {}), "name": district.name}
    home = "home" if "home" in layout.places else None
    people = [
        person.model_dump(exclude={"plan"})
        | {"routine": [activity.model_dump() for activity in person.plan], "player": person.id == PLAYER, "home": home}
        for person in layout.residents
    ]
    return {
        "name": layout.name,
        "terrain": ["".join(_GROUND[sprite] for sprite in row) for row in rows],
        "rooms": rooms,
        "places": [
            {"id": name, "x": x, "y": y, **named.get(name, {"name": name.title()})}
            for name, (x, y) in layout.places.items()
        ],
        "districts": [district.model_dump() for district in layout.districts],
        "things": things,
        "people": people,
        **goods_for(default, {place: place for place in layout.places}),
    }


def goods_for(default: Scenario, places: dict[str, str]) -> dict[str, object]:
    """The default town's items, and those of its shops, recipes and projects whose places another town has."""

    def moved(entry: Shop | Recipe | Step) -> dict[str, object]:
        return entry.model_dump(exclude_defaults=True) | ({"place": places[entry.place]} if entry.place else {})

    shops = [shop for shop in default.shops if shop.place in places]
    recipes = [recipe for recipe in default.recipes if recipe.place in places]
    lost = {recipe.id for recipe in default.recipes if recipe not in recipes}
    lost |= {item for shop in default.shops if shop not in shops for item in shop.stock}
    projects = [
        project.model_dump() | {"stages": list(map(moved, project.stages))}
        for project in default.projects
        if all(
            step.place in (None, *places) and not {step.kind, step.item} & lost
            for step in (*project.stages, *project.helper_steps)
        )
    ]
    return {
        "items": [item.model_dump() for item in default.items],
        "shops": list(map(moved, shops)),
        "recipes": list(map(moved, recipes)),
        "projects": projects,
    }


def _check_references(layout: _Layout, source: str) -> None:
    """Checks sizes and places under the file's own field names, which the converted scenario no longer has."""
    if layout.terrain and {len(layout.terrain), *map(len, layout.terrain)} != {layout.size}:
        raise SimyardError(f"{source}: terrain: expected {layout.size} rows of {layout.size} tiles")
    for section in ("buildings", "props", "residents"):
        for n, entry in enumerate(getattr(layout, section)):
            if max(entry.x, entry.y) >= layout.size:
                raise SimyardError(f"{source}: {section}.{n}: x and y must be below the size, {layout.size}")
    for n, person in enumerate(layout.residents):
        if unknown := [activity.place for activity in person.plan if activity.place not in layout.places]:
            raise SimyardError(f"{source}: residents.{n}.plan: {unknown[0]} is not among the places")


def _furnish(layout: _Layout, things: list[dict[str, object]]) -> list[dict[str, object]]:
    """Makes rooms of the buildings, and adds their furniture to `things`.

    Each building's door is on the side nearest the place that it belongs to.
    """
    taken = {(prop.x, prop.y) for prop in layout.props}
    for left, top, right, bottom in (landmark.footprint for landmark in layout.landmarks):
        taken.update(itertools.product(range(left, right + 1), range(top, bottom + 1)))
    taken |= {(x, y) for y, row in enumerate(layout.terrain or ()) for x, sprite in enumerate(row) if sprite == 12}
    rooms = list[dict[str, object]]()
    owners = [name for name in _INTERIORS if name in layout.places]
    for building in layout.buildings:
        left, top = max(building.x - 2, 0), max(building.y - 2, 0)
        right, bottom = min(building.x + 1, layout.size - 1), min(building.y + 1, layout.size - 1)
        rect = {"x": left, "y": top, "width": right - left + 1, "height": bottom - top + 1}
        sides = [((x, bottom), (x, bottom + 1)) for x in range(left, right)]
        sides += [((right, y), (right + 1, y)) for y in range(top + 1, bottom)]
        doors = [(door, step) for door, step in sides if max(step) < layout.size and step not in taken]
        owner = min(owners, key=lambda name: _apart(layout.places[name], (building.x, building.y)), default=None)
        if not owner or not doors or min(rect["width"], rect["height"]) < BUILDING:
            things.append({"kind": "house", **rect, "blocks_view": True})
            continue
        owners.remove(owner)
        style, furniture = _INTERIORS[owner]
        door, _ = min(doors, key=lambda pair: _apart(pair[1], layout.places[owner]))
        rects = [tuple(rect.values())]
        rooms.append({"id": owner, "name": owner.title(), "rects": rects, "doors": [door], "style": style})
        for n, (kind, name, need) in enumerate(furniture):
            things.append({"kind": kind, "name": name, "need": need, "x": left + 1 + n, "y": top})
    return rooms


def _apart(a: tuple[int, int], b: tuple[int, int]) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
