"""What each kind of room is called, how large it is and what stands in it."""

import random
from dataclasses import dataclass
from typing import Literal

BuildingKind = Literal["home", "office"]
KINDS: tuple[BuildingKind, ...] = ("home", "office")
# The least and the greatest length of a side, in metres.
SMALL = (3.0, 3.5)
MEDIUM = (3.5, 5.0)
LARGE = (4.5, 6.5)


@dataclass(frozen=True)
class RoomType:
    """A kind of room. `needs` and `extras` name arrangements of furniture. Each extra is left out now and then."""

    name: str
    sides_m: tuple[float, float]
    needs: tuple[str, ...]
    extras: tuple[str, ...]
    is_tiled: bool = False
    is_private: bool = False  # has one door, so that no way leads through it
    upstairs: float = 0.5  # how much it belongs on an upper storey, from 0 to 1


_ART = ("painting", "painting", "clock")
_LIBRARY = RoomType("library", MEDIUM, ("bookshelf", "bookshelf"), ("bookshelf", "sofa", "desk", "bookshelf", *_ART))
_GAMES_ROOM = RoomType("games room", LARGE, ("pool table",), ("sofa", "television", "sideboard", *_ART))
_STOREROOM = RoomType("storeroom", SMALL, ("shelves",), ("bicycle", "shelves", "filing cabinet"), is_private=True)
_LANDING = RoomType("landing", SMALL, (), ("sideboard", "bookshelf", *_ART))

# One for each storey, from the ground up. They hold the stairs.
HALLS: dict[BuildingKind, tuple[RoomType, ...]] = {
    "home": (
        RoomType("hall", SMALL, (), ("sideboard", "bicycle", *_ART)),
        _LANDING,
        RoomType("loft", SMALL, (), ("sideboard", "chair", *_ART)),
    ),
    "office": (
        RoomType("lobby", SMALL, (), ("water cooler", "chair", "vending machine", *_ART)),
        _LANDING,
        RoomType("gallery", SMALL, (), ("water cooler", "painting", *_ART)),
    ),
}
# A building has as many of these as it has room for, before any other.
USUAL_ROOMS: dict[BuildingKind, tuple[RoomType, ...]] = {
    "home": (
        RoomType("living room", LARGE, ("lounge", "television"), ("fireplace", "bookshelf", "sofa", *_ART), upstairs=0),
        RoomType("kitchen", MEDIUM, ("kitchen", "fridge"), ("small table", "counter", "clock"), True, upstairs=0),
        RoomType("bedroom", MEDIUM, ("double bed",), ("wardrobe", "sideboard", "chair", "painting"), upstairs=1),
        RoomType("bathroom", SMALL, ("bathtub", "toilet", "washbasin"), ("towel",), True, True, upstairs=0.9),
    ),
    "office": (
        RoomType("main office", LARGE, ("desk", "desk"), ("desk", "desk", "filing cabinet", "printer", "clock")),
        RoomType("meeting room", LARGE, ("large table", "whiteboard"), ("television", "sideboard", *_ART)),
        RoomType("kitchen", MEDIUM, ("kitchen", "fridge"), ("small table", "water cooler", "clock"), True),
        RoomType("restroom", SMALL, ("toilet", "washbasin"), ("washbasin", "towel"), True, True),
    ),
}
OTHER_ROOMS: dict[BuildingKind, tuple[RoomType, ...]] = {
    "home": (
        RoomType("dining room", LARGE, ("large table",), ("sideboard", "fireplace", *_ART), upstairs=0.1),
        RoomType("study", MEDIUM, ("desk",), ("bookshelf", "filing cabinet", "printer", *_ART), upstairs=0.7),
        RoomType("guest room", MEDIUM, ("single bed",), ("wardrobe", "desk", "painting"), upstairs=0.9),
        RoomType("laundry", SMALL, ("washing machine",), ("washbasin", "shelves", "towel"), True, upstairs=0.2),
        RoomType("music room", MEDIUM, ("piano",), ("sofa", "chair", "bookshelf", *_ART)),
        RoomType("washroom", SMALL, ("toilet", "washbasin"), ("towel",), True, True, upstairs=0.2),
        _LIBRARY,
        _GAMES_ROOM,
        _STOREROOM,
    ),
    "office": (
        RoomType("reception", MEDIUM, ("desk",), ("sofa", "water cooler", "chair", *_ART), upstairs=0),
        RoomType("corner office", MEDIUM, ("desk",), ("bookshelf", "filing cabinet", "sofa", *_ART), upstairs=0.9),
        RoomType("print room", SMALL, ("printer",), ("shelves", "filing cabinet", "filing cabinet")),
        RoomType("server room", SMALL, ("server rack",), ("server rack", "server rack", "desk"), is_private=True),
        RoomType("lounge", LARGE, ("lounge",), ("television", "vending machine", "sofa", "piano", *_ART)),
        RoomType("canteen", LARGE, ("small table", "vending machine"), ("small table", "counter", *_ART), True),
        RoomType("classroom", LARGE, ("whiteboard", "desk"), ("desk", "desk", "bookshelf", "clock")),
        _LIBRARY,
        _GAMES_ROOM,
        _STOREROOM,
    ),
}


def choose_rooms(rng: random.Random, kind: BuildingKind, storeys: int, rooms: int) -> list[list[RoomType]]:
    """Chooses each storey's hall and then its other rooms. No storey has more rooms than the one below."""
    count = rooms - storeys
    chosen = rng.sample(USUAL_ROOMS[kind], min(count, len(USUAL_ROOMS[kind])))
    chosen += rng.sample(OTHER_ROOMS[kind], count - len(chosen))
    chosen.sort(key=lambda room: room.upstairs + rng.uniform(0, 0.4))
    counts = [len(range(storey, count, storeys)) for storey in range(storeys)]
    if storeys > 1 and counts[-1] > 1 and rng.random() < 0.5:
        counts[0], counts[-1] = counts[0] + 1, counts[-1] - 1
    return [[HALLS[kind][n], *chosen[sum(counts[:n]) : sum(counts[: n + 1])]] for n in range(storeys)]
