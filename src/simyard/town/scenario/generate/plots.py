"""The map of a town that is made for given people: square plots between streets, and what stands on each."""

from collections import defaultdict

ROOM = 5
# A plot has a margin of grass above and to each side, and a street runs below it and to its left.
PLOT_WIDTH, PLOT_HEIGHT = ROOM + 3, ROOM + 2
BEDS = ((0, 0), (4, 0), (2, 0), (0, 3))
STANDING = ((2, 2), (1, 2), (3, 2), (2, 3), (1, 3), (3, 3))  # where those who live in a house begin
Corner = tuple[int, int]
# Each thing's kind, x, y, and the need that it meets.
_OUTDOORS = {
    "green": (
        ",",
        (("bench", 0, 2, "energy"), ("bench", 4, 2, "energy"), ("tree", 0, 0, None), ("blossom", 4, 0, None)),
    ),
    "market": ("t", (("stall", 0, 0, "hunger"), ("crate", 4, 0, None))),
    "garden": ("s", (("planter", 0, 0, None), ("planter", 4, 0, None))),
}
_INDOORS = {
    "cafe": (("counter", 1, 0, "hunger"), ("stove", 4, 0, None), ("table", 0, 3, "social"), ("chair", 4, 3, "energy")),
    "shop": (("counter", 1, 0, None), ("crate", 4, 0, None)),
}
_SCENERY = ("tree", "blossom", "pine", "planter", "crate")


class PlotMap:
    """Gathers a scenario's terrain, rooms, places and things."""

    def __init__(self, columns: int, rows: int) -> None:
        plot = ["=" + "." * (PLOT_WIDTH - 1)] * (PLOT_HEIGHT - 1) + ["=" * PLOT_WIDTH]
        self._tiles = [list(line * columns + "=") for line in plot * rows]
        self.sections: dict[str, list[dict[str, object]]] = defaultdict(list)

    def as_data(self) -> dict[str, object]:
        return {"terrain": ["".join(line) for line in self._tiles], **self.sections}

    @staticmethod
    def corner(column: int, row: int) -> Corner:
        return column * PLOT_WIDTH + 2, row * PLOT_HEIGHT + 1

    def add_house(self, key: str, name: str, at: Corner, people: int) -> None:
        self._add_room(key, name, at, "cottage" if people == 1 else "house")
        for x, y in BEDS[:people]:
            self._add_thing(at, "bed", x, y, "energy", height=2)
        self._add_thing(at, "stove", 4, 4, "hunger")

    def add_workplace(self, key: str, kind: str, name: str, at: Corner, style: str, furniture: str) -> None:
        """Adds a workplace, which may also be a green, a market or a garden."""
        if kind in _OUTDOORS:
            ground, things = _OUTDOORS[kind]
            self._pave(at, ground)
            self.sections["places"].append({"id": key, "name": name, "x": at[0] + 2, "y": at[1] + 2})
        else:
            self._add_room(key, name, at, style)
            things = _INDOORS.get(kind, ((furniture, 0, 0, None), (furniture, 3, 0, None), ("chair", 0, 3, "energy")))
        for thing, x, y, need in things:
            self._add_thing(at, thing, x, y, need, **({"width": 3, "height": 2} if thing == "stall" else {}))

    def add_trees(self, at: Corner) -> None:
        for kind, x, y in (("tree", 1, 1), ("pine", 3, 3)):
            self._add_thing(at, kind, x, y, None)

    def _add_room(self, key: str, name: str, at: Corner, style: str) -> None:
        self._pave(at, "_")
        door = (at[0] + ROOM // 2, at[1] + ROOM - 1)
        named = {"id": key, "name": name}
        self.sections["rooms"].append(named | {"rects": [(*at, ROOM, ROOM)], "doors": [door], "style": style})
        self.sections["places"].append(named | {"x": at[0] + 2, "y": at[1] + 2, "room": key})

    def _add_thing(self, at: Corner, kind: str, x: int, y: int, need: str | None, **size: int) -> None:
        name = None if kind in _SCENERY else kind
        thing: dict[str, object] = {"kind": kind, "x": at[0] + x, "y": at[1] + y, "name": name, "need": need, **size}
        self.sections["things"].append(thing)

    def _pave(self, at: Corner, ground: str) -> None:
        for line in self._tiles[at[1] : at[1] + ROOM]:
            line[at[0] : at[0] + ROOM] = ground * ROOM
