"""Turns a Generative Agents simulation (Park et al., 2023) into a scenario."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from simyard.errors import SimyardError
from simyard.town.scenario.files import default_scenario, scenario_from
from simyard.town.scenario.smallville.files import SimulationFiles, document
from simyard.town.scenario.smallville.personas import PersonaReader, PlaceData, slug
from simyard.town.scenario.smallworld import goods_for
from simyard.town.state.grid import Grid
from simyard.town.state.scenario import Scenario

_OUTDOOR = re.compile(r"^(?:park|garden)$")
_NEEDS = {
    "energy": "bed|sofa|chair",
    "hunger": "refrigerator|cooking|toaster|seating",
    "social": "table|piano|guitar|console",
}
# Which of the map's places play the parts that the default town's shops and recipes name.
_PARTS = {
    "cafe": r"cafe",
    "market": r"market",
    "shop": r"supply",
    "park": r"\bpark$",
    "garden": r"\bpark$",
    "plaza": r"\bpark$",
}


def imported(folder: Path) -> Scenario:
    """Makes a scenario of the simulation's map and personas, with the default town's goods and a player."""
    if not folder.is_dir():
        raise SimyardError(f"{folder}: no such folder")
    files = SimulationFiles.find(folder)
    meta = document(files.meta)
    positions = document(files.positions)
    width, _ = files.size()
    names = meta.get("persona_names")
    are_placed = isinstance(names, list) and all(isinstance(positions.get(str(name)), dict) for name in names)
    if not names or not are_placed:
        expected = f"people who each have a position in {files.positions.name}"
        raise SimyardError(f"{files.meta}: persona_names must list {expected}")
    starts = {name: {axis: positions[name].get(axis) for axis in "xy"} for name in names}
    if not all(isinstance(value, int) for start in starts.values() for value in start.values()):
        raise SimyardError(f"{files.positions}: each position needs whole numbers for x and y")
    land = _Map(files, width, starts[names[0]])
    land.things += land.landscape()
    reader = PersonaReader(land.places, land.addresses, names, files.whispers(names), str(meta.get("start_date", "")))
    people = [reader.person(name, files.scratch(name)) | starts[name] for name in names]
    parts = {}
    for part, pattern in _PARTS.items():
        if place := next((place for place in land.places if re.search(pattern, place["name"], re.I)), None):
            parts[part] = place["id"]
            place["aliases"] += [part] if part in ("cafe", "market", "shop", "park") else []
    taken = {(person["x"], person["y"]) for person in people}
    x, y = next(spot for spot in land.reachable_near(parts.get("park")) if spot not in taken)
    player = {"id": "visitor", "name": "Alex", "role": "Visitor", "player": True, "x": x, "y": y}
    landmarks = [place for place in land.places if place["id"] in parts.values()]
    town = {
        "name": str(meta.get("maze_name", "Smallville")).replace("_", " ").title(),
        "start": "07:00",
        "terrain": land.terrain,
        "rooms": land.rooms,
        "places": land.places,
        "things": land.things,
        "people": [*people, player],
        "news": reader.news,
        "districts": [{"name": place["name"], "place": place["id"]} for place in landmarks],
    }
    return scenario_from(town | goods_for(default_scenario(), parts), str(folder))


class _Map:
    def __init__(self, files: SimulationFiles, width: int, start: dict[str, int]) -> None:
        walls = files.layer("collision")
        arenas = files.layer("arena")
        arena_names = files.blocks("arena", 4)
        thing_names = files.blocks("game_object", 4)
        tiles: dict[tuple[str, str], list[int]] = defaultdict(list)
        for tile, arena in enumerate(arenas):
            if arena in arena_names:
                tiles[arena_names[arena][0], arena_names[arena][1]].append(tile)
        floors = {code: "," if _OUTDOOR.match(arena) else "_" for code, (_, arena) in arena_names.items()}
        ground = [floors.get(arena, ".") if wall == "0" else "#" for wall, arena in zip(walls, arenas, strict=True)]
        self.terrain = ["".join(ground[row : row + width]) for row in range(0, len(ground), width)]
        self._grid = Grid(Scenario.model_construct(terrain=tuple(self.terrain), places=(), people=()))
        if not (0 <= start["x"] < width and 0 <= start["y"] < len(self.terrain)):
            raise SimyardError(f"{files.positions}: ({start['x']}, {start['y']}) is off the map")
        self._reachable = set(self._grid.outwards(self._grid.tile(start["x"], start["y"])))
        self.rooms: list[dict[str, object]] = []
        self.places: list[PlaceData] = []
        self.addresses: dict[tuple[str, str], str] = {}
        for sector in dict.fromkeys(sector for sector, _ in tiles):
            self._add_sector(sector, {arena: area for (owner, arena), area in tiles.items() if owner == sector})
        if not self.places:
            raise SimyardError(f"{files.maze}: the map has no room that anyone can walk to")
        self.things = self._things(files.layer("game_object"), thing_names, arenas)

    def landscape(self) -> list[dict[str, object]]:
        """Adds roads and returns trees, which the files lack.

        Each building gets a road to a nearer one; trees block nobody.
        """
        grid = self._grid
        ground = list(self._grid.ground)
        first, *others = (grid.tile(place["x"], place["y"]) for place in self.places if ", " not in place["name"])
        joined = [first]
        for start in sorted(others, key=lambda tile: grid.distance(tile, first)):
            for goal in sorted(joined, key=lambda tile: grid.distance(tile, start))[:2]:
                for tile in grid.path(start, goal) or ():
                    beside = (near for near in grid.neighbours(tile) if near in (tile + 1, tile + grid.width))
                    for paved in (tile, *beside):
                        ground[paved] = "=" if ground[paved] == "." else ground[paved]
            joined.append(start)
        self.terrain = ["".join(ground[row : row + grid.width]) for row in range(0, len(ground), grid.width)]
        rng = random.Random(0)
        spots = [
            (rng.randrange(2, grid.width - 1), rng.randrange(2, grid.height - 1)) for _ in range(len(ground) // 25)
        ]
        return [
            {"kind": rng.choice(("tree", "tree", "pine", "blossom", "bush")), "x": x, "y": y, "solid": False}
            for x, y in dict.fromkeys(spots)
            if all(ground[tile] == "." for tile in grid.area(x - 2, y - 2, 4, 4))
        ]

    def reachable_near(self, key: str | None) -> Iterator[tuple[int, int]]:
        place = next((place for place in self.places if place["id"] == key), self.places[0])
        return map(self._grid.xy, self._grid.outwards(self._grid.tile(place["x"], place["y"])))

    def _add_sector(self, sector: str, arenas: dict[str, list[int]]) -> None:
        """Adds a building's rooms and places. The largest room goes by the building's name, as people would call it."""
        usable = {arena: [tile for tile in tiles if tile in self._reachable] for arena, tiles in arenas.items()}
        ranked = sorted(filter(usable.get, usable), key=lambda key: (bool(_OUTDOOR.match(key)), -len(usable[key])))
        for rank, arena in enumerate(ranked):
            name = f"{sector}, {arena}" if rank else sector
            spots = [self._grid.xy(tile) for tile in usable[arena]]
            middle = [sum(axis) / len(spots) for axis in zip(*spots, strict=True)]
            x, y = min(spots, key=lambda spot: (spot[0] - middle[0]) ** 2 + (spot[1] - middle[1]) ** 2)
            place: PlaceData = {"id": slug(name), "name": name, "x": x, "y": y, "aliases": [arena]}
            if _OUTDOOR.match(arena):
                place["radius"] = min(12, max(2, int(len(spots) ** 0.5 / 2)))
            else:
                place["room"] = place["id"]
                self.rooms.append({"id": place["id"], "name": name, "rects": self._rectangles(arenas[arena])})
            self.places.append(place)
            self.addresses[sector.casefold(), arena.casefold()] = slug(name)

    def _rectangles(self, tiles: list[int]) -> list[tuple[int, int, int, int]]:
        left = set(tiles)
        rectangles = []
        for tile in tiles:
            if tile in left:
                x, y = self._grid.xy(tile)
                width = 1
                height = 1
                while x + width < self._grid.width and tile + width in left:
                    width += 1
                while left.issuperset(self._grid.area(x, y + height, width, 1)):
                    height += 1
                left -= set(self._grid.area(x, y, width, height))
                rectangles.append((x, y, width, height))
        return rectangles

    def _things(self, layer: list[str], names: dict[str, list[str]], arenas: list[str]) -> list[dict[str, object]]:
        """Reads the map's things. None is solid, since people there stand on what they use."""
        groups: dict[tuple[str, str], list[int]] = defaultdict(list)
        for tile, code in enumerate(layer):
            if code in names and tile in self._reachable:
                groups[names[code][1], arenas[tile]].append(tile)
        things: list[dict[str, object]] = []
        for (name, _), tiles in groups.items():
            need = next((need for need, pattern in _NEEDS.items() if re.search(pattern, name)), None)
            for x, y, width, height in self._rectangles(tiles):
                box = {"x": x, "y": y, "width": min(width, 16), "height": min(height, 16)}
                things.append({"kind": slug(name), "name": name, "solid": False, "need": need} | box)
        return things
