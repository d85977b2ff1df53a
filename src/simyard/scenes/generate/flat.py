"""The built-in flat: a fixed plan, 10 m from west to east (x) and 8 m from south to north (y), on two storeys.

Runs replay in it and suites draw their tasks in it, so a change here needs new versions of the rules and the suites.
"""

from random import Random
from typing import Literal, NamedTuple

from simyard.scenes.generate.furnishing.arrangements import PlacedThing, arrange, window
from simyard.scenes.generate.generate import GeneratedBuilding
from simyard.scenes.generate.plan.circulation import Circulation
from simyard.scenes.generate.plan.doors import Door, Doorway
from simyard.scenes.generate.plan.floor_plan import FloorPlan, PlannedRoom
from simyard.scenes.generate.plan.geometry import HALF_WALL_M, LocalFrame, Rect
from simyard.scenes.generate.plan.room_types import MEDIUM, RoomType

Side = Literal["north", "west", "south", "east"]
LOOKS_SEED = 142  # of the walls, floors and windows; its plain walls keep saved frames small
DOOR_M = 0.98


class _Place(NamedTuple):
    """An arrangement of furniture, with its back to one of its room's walls."""

    name: str
    side: Side
    along: float  # the x or y of its middle
    look: int = 0  # the seed of its style and colours
    gap_m: float = 0.0


def _room(name: str, storey: int, extent: Rect, *, is_tiled: bool = False) -> PlannedRoom:
    return PlannedRoom(RoomType(name, MEDIUM, (), (), is_tiled), storey, extent.polygon)


_HALL = _room("hall", 0, Rect(0, 4.8, 7.5, 8))
_LIVING_ROOM = _room("living room", 0, Rect(0, 0, 6, 4.8))
_KITCHEN = _room("kitchen", 0, Rect(6, 0, 10, 4.8), is_tiled=True)
_LAUNDRY = _room("laundry", 0, Rect(7.5, 4.8, 10, 8), is_tiled=True)
_LANDING = _room("landing", 1, Rect(0, 4.8, 7.5, 8))
_BEDROOM = _room("bedroom", 1, Rect(0, 0, 3.8, 4.8))
_STUDY = _room("study", 1, Rect(3.8, 0, 6.2, 4.8))
_PLAYROOM = _room("playroom", 1, Rect(6.2, 0, 10, 4.8))
_BATHROOM = _room("bathroom", 1, Rect(7.5, 4.8, 10, 8), is_tiled=True)

_FURNITURE = {
    _HALL: [
        _Place("sideboard", "south", 3.8),
        _Place("suitcase", "north", 0.4),
        _Place("potted plant", "north", 7.0, gap_m=0.1),
    ],
    _LIVING_ROOM: [
        _Place("sofa", "west", 2.1, look=135),  # red, as the default task says; the kitchen has no such thing
        _Place("painting", "west", 2.1),
        _Place("floor lamp", "west", 0.5, gap_m=0.08),
        _Place("window", "south", 2.9),
        _Place("coffee table", "south", 2.3, gap_m=0.48),
        _Place("guitar", "south", 4.3),
        _Place("potted plant", "south", 5.45, look=1, gap_m=0.1),
        _Place("television", "north", 3.0),
        _Place("bookshelf", "north", 5.0),
    ],
    _KITCHEN: [
        _Place("fridge", "north", 7.95, look=1),
        _Place("counter", "north", 8.73, look=12),
        _Place("counter", "north", 9.53, look=12),
        _Place("kitchen", "east", 2.92, look=12),
        _Place("clock", "east", 0.9, look=3),
        _Place("window", "south", 8.0),
        _Place("large table", "south", 7.9, look=6),
    ],
    _LAUNDRY: [
        _Place("washing machine", "east", 6.0),
        _Place("bin", "east", 5.25),
        _Place("toilet", "north", 9.3),
        _Place("washbasin", "north", 8.2),
        _Place("towel", "south", 8.5),
    ],
    _LANDING: [
        _Place("window", "west", 5.9),
        _Place("potted plant", "north", 0.6, look=2, gap_m=0.1),
        _Place("painting", "east", 7.3, look=1),
    ],
    _BEDROOM: [
        _Place("double bed", "west", 2.1),
        _Place("painting", "east", 3.5, look=2),
        _Place("wardrobe", "north", 1.15),
        _Place("window", "south", 2.2),
        _Place("sideboard", "east", 2.0, look=1),
    ],
    _STUDY: [
        _Place("window", "south", 5.0),
        _Place("desk", "south", 5.0, gap_m=0.1),
        _Place("bookshelf", "east", 2.8, look=1),
        _Place("whiteboard", "west", 2.6),
    ],
    _PLAYROOM: [
        _Place("single bed", "south", 9.18, look=8),
        _Place("window", "south", 7.3),
        _Place("teddy bear", "south", 6.75, gap_m=0.3),
        _Place("piano", "north", 9.0),
        _Place("fan", "west", 2.6),
    ],
    _BATHROOM: [
        _Place("bathtub", "east", 5.8),
        _Place("toilet", "north", 9.3, look=1),
        _Place("washbasin", "north", 8.2, look=1),
        _Place("towel", "south", 8.4, look=1),
    ],
}


def furnished_flat() -> GeneratedBuilding:
    """Makes the flat, which is the same every time."""
    storeys = [[_HALL, _LIVING_ROOM, _KITCHEN, _LAUNDRY], [_LANDING, _BEDROOM, _STUDY, _PLAYROOM, _BATHROOM]]
    plan = FloorPlan(storeys, stairs=_on_wall(_HALL, "north", 1.6).shifted(0, -HALF_WALL_M))
    doors = [
        _door(_HALL, "south", 1.0, _LIVING_ROOM),
        _door(_HALL, "south", 6.8, _KITCHEN),
        _door(_HALL, "east", 5.9, _LAUNDRY),
        _door(_LIVING_ROOM, "east", 2.4, _KITCHEN, width=2.18),
        _door(_LANDING, "south", 2.9, _BEDROOM),
        _door(_LANDING, "south", 4.9, _STUDY),
        _door(_LANDING, "south", 6.825, _PLAYROOM, width=0.93),
        _door(_LANDING, "east", 5.9, _BATHROOM),
    ]
    front_door = Doorway(_HALL, _on_wall(_HALL, "west", 6.0), 0.9)
    items = {room: [item for place in places for item in _items(room, place)] for room, places in _FURNITURE.items()}
    return GeneratedBuilding(LOOKS_SEED, "home", plan, Circulation(doors, front_door, pallets={}, spaces={}), items)


def _on_wall(room: PlannedRoom, side: Side, along: float) -> LocalFrame:
    west, south, east, north = room.outline.bounds
    return {
        "north": LocalFrame(along, north, 0),
        "west": LocalFrame(west, along, 1),
        "south": LocalFrame(along, south, 2),
        "east": LocalFrame(east, along, 3),
    }[side]


def _door(room: PlannedRoom, side: Side, along: float, other: PlannedRoom, width: float = DOOR_M) -> Door:
    frame = _on_wall(room, side, along)
    return Doorway(room, frame, width), Doorway(other, frame.shifted(0, 0, 2), width)


def _items(room: PlannedRoom, place: _Place) -> list[PlacedThing]:
    rng = Random(place.look)
    if place.name == "window":
        arrangement = window(rng, LOOKS_SEED, has_curtains=not room.type.is_tiled)
    else:
        arrangement = arrange(place.name, rng, "home")
    west, _, east, _ = arrangement.box.rect
    wall = _on_wall(room, place.side, place.along)
    return arrangement.at(wall.shifted(-(west + east) / 2, -arrangement.off_wall_m - place.gap_m))
