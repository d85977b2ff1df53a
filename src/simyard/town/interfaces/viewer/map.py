"""A plain isometric picture of a town, with the roofs off. The game's own art needs a browser."""

import zlib

from PIL import Image, ImageColor, ImageDraw

from simyard.town.state.scenario import TERRAIN, Scenario, Thing
from simyard.worlds.views import Size

SKY = "#bfe3e6"
_GROUND_COLOURS = "#8cc063 #9bc96a #e6d0a1 #bdb7ad #d9906a #b98a5a #7d563c #efdfae #d9ae78 #58b4cc #e9dcc3"
GROUND = dict(zip(TERRAIN, _GROUND_COLOURS.split(), strict=True))
CROWNS = {"tree": "#4a9a5c", "pine": "#2f7a58", "blossom": "#f2a9c4", "lemon": "#7fae4a", "bush": "#4f9d5b"}
FURNITURE = {"fountain": "#8fdbe6", "bed": "#7d9fd0", "stall": "#d9614c", "stove": "#6b6f7a", "piano": "#3b2f35"}
SHIRTS = ("#d9614c", "#3f8fd6", "#8a6ad0", "#e8a030", "#2f9a82", "#e57fae", "#56648c")
SKINS = ("#f3cfae", "#d9a579", "#a8714a", "#7a4e32")


class TownMap:
    """Draws a town. `picture` has the ground, the buildings and the things. People are added to a copy of it."""

    def __init__(self, scenario: Scenario, size: Size) -> None:
        across = scenario.width + scenario.height
        self.half_tile = min(0.97 * size[0] / across, 1.8 * size[1] / across)
        self._origin = (
            size[0] / 2 + (scenario.height - scenario.width) * self.half_tile / 2,
            size[1] / 2 - across * self.half_tile / 4,
        )
        picture = Image.new("RGB", (2 * size[0], 2 * size[1]), SKY)
        self._pen = ImageDraw.Draw(picture)
        for y, row in enumerate(scenario.terrain):
            for x, tile in enumerate(row):
                self._block(x, y, 1, 1, 0.7 if tile == "#" else 0, GROUND.get(tile, SKY))
        for room in scenario.rooms:
            for x, y, width, depth in room.rects if room.doors else ():
                self._block(x, y, width, depth, 0, GROUND["_"])
                self._block(x, y, width, 0.12, 1.4, "#fbf0d8")
                self._block(x, y, 0.12, depth, 1.4, "#fbf0d8")
        for thing in sorted(scenario.things, key=lambda thing: thing.x + thing.y):
            self._thing(thing)
        self.picture = picture.reduce(2)

    def point(self, x: float, y: float, up: float = 0.0) -> tuple[float, float]:
        return self._origin[0] + (x - y) * self.half_tile, self._origin[1] + ((x + y) / 2 - up) * self.half_tile

    def add_person(self, picture: Image.Image, key: str, x: float, y: float) -> tuple[float, float]:
        """Draws a person, and returns the point above the head."""
        pen = ImageDraw.Draw(picture)
        look = zlib.crc32(key.encode())
        unit = max(self.half_tile / 3, 1.5)
        u, v = self.point(x + 0.5, y + 0.5)
        pen.rounded_rectangle((u - unit, v - 3 * unit, u + unit, v), unit / 2, SHIRTS[look % len(SHIRTS)], "#3b2f35")
        pen.circle((u, v - 3.7 * unit), unit, SKINS[look // 7 % len(SKINS)], "#3b2f35")
        return u, v - 5 * unit

    def _thing(self, thing: Thing) -> None:
        x, y = thing.x + 0.5, thing.y + 0.5
        if thing.kind == "lamp":
            self._block(x, y, 0.08, 0.08, 1.8, "#4a4658")
        elif thing.kind in CROWNS:
            up = 0.4 if thing.kind == "bush" else 1.7
            self._block(x - 0.1, y - 0.1, 0.2, 0.2, up, "#7d563c")
            centre = [2 * value for value in self.point(x, y, up)]
            self._pen.circle(centre, (0.7 + 0.6 * up) * self.half_tile, CROWNS[thing.kind], "#2c6244")
        else:
            colour = FURNITURE.get(thing.kind, "#b98a5a")
            self._block(thing.x + 0.15, thing.y + 0.15, thing.width - 0.3, thing.height - 0.3, 0.5, colour)

    def _block(self, x: float, y: float, width: float, depth: float, up: float, colour: str) -> None:
        right, front = x + width, y + depth
        faces = [(1.0, [(x, y, up), (right, y, up), (right, front, up), (x, front, up)])]
        if up:
            faces.append((0.9, [(x, front, up), (right, front, up), (right, front, 0), (x, front, 0)]))
            faces.append((0.75, [(right, y, up), (right, front, up), (right, front, 0), (right, y, 0)]))
        for light, corners in faces:
            outline = [2 * value for corner in corners for value in self.point(*corner)]
            self._pen.polygon(outline, tuple(round(light * channel) for channel in ImageColor.getrgb(colour)))
