"""The map: where one can step and what one can see. A tile is the number `y * width + x`."""

import heapq
from collections import deque
from collections.abc import Container, Iterator

from simyard.town.state.scenario import IMPASSABLE, Place, Scenario, Thing

OUTDOORS = -1
SIGHT = 7  # tiles
# What a step costs a path: a diagonal is 1.4 times as long, and people will go a little out of their way for a road,
# and up to four tiles to get round someone.
STRAIGHT, DIAGONAL, OFF_ROAD, CROWDED = 10, 14, 3, 40
_SOFT_GROUND = ".,sd"


class Grid:
    """A scenario's terrain, rooms and things, as tiles."""

    def __init__(self, scenario: Scenario) -> None:
        self.width, self.height = scenario.width, scenario.height
        self.ground = "".join(scenario.terrain)
        self.walkable = bytearray(tile not in IMPASSABLE for tile in self.ground)
        self._opaque = bytearray(tile == "#" for tile in self.ground)
        self.room = [OUTDOORS] * len(self.ground)
        self.room_ids = {room.id: number for number, room in enumerate(scenario.rooms)}
        self._walled = {number for number, room in enumerate(scenario.rooms) if room.doors}
        self.doors = {self.tile(*door) for room in scenario.rooms for door in room.doors}
        self._room_tiles = [[tile for rect in room.rects for tile in self.area(*rect)] for room in scenario.rooms]
        for number, tiles in enumerate(self._room_tiles):
            for tile in tiles:
                self.room[tile] = number
        for thing in scenario.things:
            for tile in self.under(thing):
                self.walkable[tile] &= not thing.solid
                self._opaque[tile] |= thing.blocks_view
        self._neighbours: dict[int, tuple[int, ...]] = {}
        self._spots: dict[str, list[int]] = {}

    def tile(self, x: int, y: int) -> int:
        return y * self.width + x

    def xy(self, tile: int) -> tuple[int, int]:
        return tile % self.width, tile // self.width

    def area(self, x: int, y: int, width: int, height: int) -> list[int]:
        return [self.tile(column, row) for row in range(y, y + height) for column in range(x, x + width)]

    def under(self, thing: Thing) -> list[int]:
        return self.area(thing.x, thing.y, thing.width, thing.height)

    def distance(self, a: int, b: int) -> int:
        return max(abs(a % self.width - b % self.width), abs(a // self.width - b // self.width))

    def neighbours(self, tile: int) -> tuple[int, ...]:
        """The tiles that are one step away. A diagonal step cuts no corner."""
        known = self._neighbours.get(tile)
        if known is None:
            x, y = self.xy(tile)
            across = [dx for dx in (1, -1) if 0 <= x + dx < self.width and self._opens(tile, tile + dx)]
            rows = [dy * self.width for dy in (1, -1) if 0 <= y + dy < self.height]
            along = [step for step in rows if self._opens(tile, tile + step)]
            corners = [
                a + b
                for a in across
                for b in along
                if self._opens(tile + a, tile + a + b) and self._opens(tile + b, tile + a + b)
            ]
            known = self._neighbours[tile] = tuple(tile + step for step in (*across, *along, *corners))
        return known

    def outwards(self, start: int, within: Place | None = None) -> Iterator[int]:
        """Yields every tile that can be walked to, nearest first. With `within`, the walk stays in that place."""
        seen = {start}
        queue = deque([start])
        while queue:
            tile = queue.popleft()
            yield tile
            fresh = [neighbour for neighbour in self.neighbours(tile) if neighbour not in seen]
            if within:
                fresh = [neighbour for neighbour in fresh if self.is_in(within, neighbour)]
            seen.update(fresh)
            queue.extend(fresh)

    def sees(self, a: int, b: int, reach: int = SIGHT) -> bool:
        """True if two tiles are within reach, in the same room or both outdoors, with nothing tall between."""
        steps = self.distance(a, b)
        room = self.room[a]
        if steps > reach or room != self.room[b]:
            return False
        ax, ay = self.xy(min(a, b))
        bx, by = self.xy(max(a, b))
        between = (
            self.tile(round(ax + (bx - ax) * n / steps), round(ay + (by - ay) * n / steps)) for n in range(1, steps)
        )
        return not any(self._opaque[tile] or self.room[tile] != room for tile in between)

    def is_in(self, place: Place, tile: int) -> bool:
        if place.room:
            return self.room[tile] == self.room_ids[place.room]
        anchor = self.tile(place.x, place.y)
        return self.distance(anchor, tile) <= place.radius and self.room[tile] == self.room[anchor]

    def spots(self, place: Place) -> list[int]:
        """Where to stand in a place without being in a doorway."""
        if place.id not in self._spots:
            inside = list(self.outwards(self.tile(place.x, place.y), place))
            self._spots[place.id] = [tile for tile in inside if tile not in self.doors] or inside
        return self._spots[place.id]

    def beside(self, thing: Thing) -> list[int]:
        """The tiles from which a thing is within reach."""
        under = self.under(thing)
        columns = range(max(thing.x - 1, 0), min(thing.x + thing.width + 1, self.width))
        rows = range(max(thing.y - 1, 0), min(thing.y + thing.height + 1, self.height))
        around = (self.tile(x, y) for x in columns for y in rows)
        usable = (tile for tile in around if self.walkable[tile] and self.room[tile] == self.room[under[0]])
        return sorted(usable, key=lambda tile: (tile not in under, tile))

    def path(self, start: int, goal: int, crowd: Container[int] = ()) -> list[int] | None:
        """Finds a path by A*, preferring roads and going round a crowd. The path leaves out its start."""
        width = self.width
        goal_x, goal_y = self.xy(goal)
        costs = {start: 0}
        frontier = [(0, 0, start)]
        before: dict[int, int] = {}
        while frontier:
            _, negative_cost, tile = heapq.heappop(frontier)
            if tile == goal:
                path = []
                while tile != start:
                    path.append(tile)
                    tile = before[tile]
                return path[::-1]
            if -negative_cost > costs[tile]:
                continue
            for neighbour in self.neighbours(tile):
                cost = (STRAIGHT if abs(neighbour - tile) in (1, width) else DIAGONAL) - negative_cost
                cost += OFF_ROAD if self.ground[neighbour] in _SOFT_GROUND else 0
                cost += CROWDED if neighbour in crowd else 0
                if cost < costs.get(neighbour, cost + 1):
                    costs[neighbour] = cost
                    before[neighbour] = tile
                    dx, dy = abs(neighbour % width - goal_x), abs(neighbour // width - goal_y)
                    # A slightly high estimate: paths are a little longer, and far cheaper to find.
                    heapq.heappush(frontier, (cost + 12 * max(dx, dy) + 5 * min(dx, dy), -cost, neighbour))
        return None

    def _opens(self, a: int, b: int) -> bool:
        rooms = self.room
        if not self.walkable[b] or rooms[a] == rooms[b]:
            return bool(self.walkable[b])
        return all(tile in self.doors or rooms[tile] not in self._walled for tile in (a, b))
