"""Makes the arrangements from other people's models. Whatever they lack is left out, and nothing is drawn for it."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from simyard.scenes.generate.borrowed_model import BorrowedModel
from simyard.scenes.generate.furnishing.arrangements import Arrangement, PlacedThing, facing, side_by_side
from simyard.scenes.generate.plan.geometry import LocalFrame
from simyard.scenes.generate.plan.room_types import BuildingKind

TRIES_FOR_A_SUPPORT = 3
ELBOW_ROOM_M = 0.12
TELEVISION_ON_A_WALL_M = 1.0
# Kinds that the catalogue lacks, by the rooms that they belong in.
ADDED = {
    "bedroom": ("dresser", "radiator"),
    "canteen": ("stool", "stool"),
    "corner office": ("armchair",),
    "dining room": ("radiator",),
    "games room": ("treadmill", "stool"),
    "guest room": ("dresser", "backpack"),
    "kitchen": ("stool",),
    "laundry": ("dryer",),
    "library": ("armchair", "table lamp"),
    "living room": ("armchair", "radiator"),
    "lounge": ("armchair",),
    "main office": ("radiator", "backpack"),
    "print room": ("cardboard box",),
    "reception": ("armchair",),
    "server room": ("cardboard box",),
    "storeroom": ("cardboard box", "cardboard box"),
    "study": ("armchair",),
}


class Furniture(Protocol):
    """Where the models come from."""

    def choose(self, kind: str, rng: Random, seed: int) -> BorrowedModel | None:
        """Draws a model of a kind for the building of this seed, or gives None if there is none."""


class _Draw:
    """Draws the things of one arrangement."""

    def __init__(self, furniture: Furniture, seed: int, rng: Random) -> None:
        self.rng = rng
        self._furniture = furniture
        self._seed = seed

    def model(self, kind: str) -> BorrowedModel | None:
        return self._furniture.choose(kind, self.rng, self._seed)

    def one(self, kind: str) -> list[PlacedThing]:
        """One thing of a kind, or none."""
        model = self.model(kind)
        return [PlacedThing(kind, model, z=model.elevation_m)] if model else []

    def on(self, base: PlacedThing, kind: str) -> list[PlacedThing]:
        """One thing on the middle of another, or none if that cannot carry it."""
        model = self.model(kind) if isinstance(base.model, BorrowedModel) and base.model.has_flat_top else None
        if model is None:
            return []
        top, foot = base.model.bounds[0], model.bounds[0]
        fits = foot.east <= top.east and foot.north <= top.north
        return [PlacedThing(kind, model, base.frame, base.box.high)] if fits else []

    def carried(self, kind: str, *supports: str) -> list[PlacedThing]:
        """A thing and what it stands on, which is of the first kind that can carry it; or none."""
        for support in supports if self.model(kind) else ():
            for _ in range(TRIES_FOR_A_SUPPORT):
                base = self.one(support)
                if base and (top := self.on(base[0], kind)):
                    return base + top
        return []


def arrange_borrowed(furniture: Furniture, seed: int, name: str, rng: Random, _: BuildingKind) -> Arrangement | None:
    """Makes the arrangement of a name, or gives None if the furniture lacks its main thing."""
    draw = _Draw(furniture, seed, Random(rng.getrandbits(32)))
    items = _TOGETHER[name](draw) if name in _TOGETHER else draw.one(name)
    if not items:
        return None
    place_in_the_open = name in ("large table", "pool table")
    return Arrangement(items, "open" if place_in_the_open else "wall", "sofa" if name == "television" else None)


def _lounge(draw: _Draw) -> list[PlacedThing]:
    sofa, table = draw.one("sofa"), draw.one("coffee table")
    if not (sofa and table):
        return sofa
    return [*sofa, table[0]._replace(frame=LocalFrame(0, sofa[0].box.rect.south - 0.3 - table[0].box.rect.north))]


def _television(draw: _Draw) -> list[PlacedThing]:
    alone = draw.one("television")
    if not alone or alone[0].z:
        return alone
    standing = draw.carried("television", "tv cabinet", "sideboard", "dresser", "coffee table", "cabinet")
    return standing or [alone[0]._replace(z=TELEVISION_ON_A_WALL_M)]


def _bed(draw: _Draw) -> list[PlacedThing]:
    bed = draw.one("bed")
    if not bed:
        return []
    items = side_by_side(draw.one("nightstand") + bed)
    return items + (draw.on(items[0], "table lamp") if len(items) > 1 and draw.rng.random() < 0.7 else [])


def _desk(draw: _Draw) -> list[PlacedThing]:
    desk = draw.one("desk")
    if not desk:
        return []
    chair = draw.model("chair")
    # The chair is to one side, so that what is on the desk can be seen and reached.
    seat = [facing(desk[0].box.rect, 2, -0.4, chair)] if chair else []
    return desk + seat + (draw.on(desk[0], "laptop") if draw.rng.random() < 0.7 else [])


def _large_table(draw: _Draw) -> list[PlacedThing]:
    table, chair = draw.one("dining table"), draw.model("chair")
    if not (table and chair):
        return table
    top = table[0].box.rect
    place = 2 * chair.bounds[0].east + ELBOW_ROOM_M
    count = min(max(int((top.east - top.west) / place), 1), 3)
    stops = [place * (at - (count - 1) / 2) for at in range(count)]
    return table + [facing(top, side, x, chair) for side in (0, 2) for x in stops]


def _small_table(draw: _Draw) -> list[PlacedThing]:
    table, chair = draw.one("dining table"), draw.model("chair")
    return table + ([facing(table[0].box.rect, side, 0, chair) for side in (1, 3)] if table and chair else [])


def _counter(draw: _Draw, *others: str) -> list[PlacedThing]:
    things = draw.one("cabinet") * 2 + [thing for kind in others for thing in draw.one(kind)]
    draw.rng.shuffle(things)
    items = side_by_side(things)
    tops = [item for item in items if item.name == "cabinet"]
    appliances = zip(tops, ("microwave", "coffee machine"), strict=False)
    return items + [thing for top, kind in appliances if draw.rng.random() < 0.7 for thing in draw.on(top, kind)]


_TOGETHER: dict[str, Callable[[_Draw], list[PlacedThing]]] = {
    "counter": _counter,
    "desk": _desk,
    "double bed": _bed,
    "kitchen": lambda draw: _counter(draw, "sink", "stove"),
    "large table": _large_table,
    "lounge": _lounge,
    "printer": lambda draw: draw.carried("printer", "cabinet", "sideboard", "desk"),
    "single bed": _bed,
    "small table": _small_table,
    "table lamp": lambda draw: draw.carried("table lamp", "nightstand", "sideboard", "dresser", "cabinet"),
    "television": _television,
    "washbasin": lambda draw: draw.one("sink"),
}
