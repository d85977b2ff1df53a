"""Things that stand together, such as a table and its chairs. The boxes round them never overlap."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Literal, NamedTuple

from simyard.scenes.generate.borrowed_model import BorrowedModel
from simyard.scenes.generate.catalogue import THINGS
from simyard.scenes.generate.palette import CUPBOARDS, WHITE, WOODS
from simyard.scenes.generate.plan.floor_space import Prism
from simyard.scenes.generate.plan.geometry import HALF_WALL_M, LocalFrame, Rect
from simyard.scenes.generate.plan.room_types import BuildingKind
from simyard.scenes.generate.solids import Part, moved
from simyard.scenes.generate.thing_model import ThingModel
from simyard.scenes.generate.things import (
    bathroom,
    cupboards,
    kitchen,
    machines,
    on_walls,
    seats,
    tables,
)
from simyard.scenes.generate.things.makers import MAKERS

GAP_M = 0.005
SKIRTING_GAP_M, HANGING_GAP_M = 0.02, 0.002
LOW_CABINET_M = 0.62  # over two of a body's steps, so that a drawer is no foothold to its top
PLACE_M = 0.65  # along a table, for each chair
WORKTOPS = ("#3c3e44", "#d9d5cb", WOODS[0])


class PlacedThing(NamedTuple):
    """A thing in its place, with the name that a person would give it."""

    name: str
    model: ThingModel
    frame: LocalFrame = LocalFrame()
    z: float = 0.0

    @property
    def is_goal(self) -> bool:
        """True for a thing that counts, and that a body must be able to reach."""
        return self.name in THINGS or isinstance(self.model, BorrowedModel)

    @property
    def box(self) -> Prism:
        footprint, low, high = self.model.bounds
        return Prism(self.frame.rect(*footprint), self.z + low, self.z + high)


@dataclass(frozen=True)
class Arrangement:
    """Things that are placed as one, facing -Y. `faces` names a thing to stand opposite, if the room has one."""

    items: list[PlacedThing]
    place: Literal["wall", "outer wall", "open"] = "wall"
    faces: str | None = None

    @cached_property
    def box(self) -> Prism:
        rects, lows, highs = zip(*(item.box for item in self.items), strict=True)
        wests, souths, easts, norths = zip(*rects, strict=True)
        return Prism(Rect(min(wests), min(souths), max(easts), max(norths)), min(lows), max(highs))

    @property
    def off_wall_m(self) -> float:
        """How far its origin is from the centre line of a wall that it stands against."""
        return self.box.rect.north + HALF_WALL_M + (HANGING_GAP_M if self.box.low > 0 else SKIRTING_GAP_M)

    def at(self, frame: LocalFrame) -> list[PlacedThing]:
        return [item._replace(frame=frame.shifted(*item.frame)) for item in self.items]


def arrange(name: str, rng: Random, kind: BuildingKind) -> Arrangement:
    """Makes the arrangement of a name.

    It takes one draw from `rng`, so that a change to one thing's details leaves the others as they were.
    """
    own = Random(rng.getrandbits(32))
    if name in MAKERS:
        return Arrangement(
            [PlacedThing(name, ThingModel(MAKERS[name](own)))], "open" if name == "pool table" else "wall"
        )
    return _TOGETHER[name](own, kind)


def window(rng: Random, look: int, *, has_curtains: bool) -> Arrangement:
    """Makes a window. Those of one `look` have the same frames and curtains."""
    parts = on_walls.window(Random(look), rng.choice((0.9, 1.2, 1.6)), rng.randrange(4), has_curtains=has_curtains)
    return Arrangement([PlacedThing("window", ThingModel(parts))], "outer wall")


def _row(*things: tuple[str, list[Part]]) -> list[PlacedThing]:
    return side_by_side([PlacedThing(name, ThingModel(parts)) for name, parts in things])


def side_by_side(things: list[PlacedThing]) -> list[PlacedThing]:
    """Puts things side by side from x = 0, with their backs at y = 0."""
    items = []
    x = 0.0
    for thing in things:
        footprint = thing.model.bounds[0]
        items.append(thing._replace(frame=LocalFrame(x - footprint.west, -footprint.north)))
        x += footprint.east - footprint.west + GAP_M
    return items


def _on(base: PlacedThing, name: str, parts: list[Part], x: float, y: float) -> PlacedThing:
    return PlacedThing(name, ThingModel(parts), base.frame.shifted(x, y), base.box.high)


def facing(rect: Rect, side: int, along: float, chair: ThingModel) -> PlacedThing:
    """A chair drawn up to one side of a rectangle: 0 is its north, and the rest follow anticlockwise."""
    x, y = ((along, rect.north), (rect.west, along), (along, rect.south), (rect.east, along))[side]
    return PlacedThing("chair", chair, LocalFrame(x, y, side).shifted(0, GAP_M - chair.bounds[0].south))


def _lounge(rng: Random, _: BuildingKind) -> Arrangement:
    sofa = PlacedThing("sofa", ThingModel(seats.sofa(rng)))
    table = ThingModel(tables.coffee_table(rng))
    return Arrangement(
        [sofa, PlacedThing("coffee table", table, LocalFrame(0, sofa.box.rect.south - 0.3 - table.bounds[0].north))]
    )


def _television(rng: Random, _: BuildingKind) -> Arrangement:
    stand = PlacedThing(
        "sideboard", ThingModel(cupboards.cabinet(1.4, 0.4, LOW_CABINET_M, 3, 2, rng.choice((*WOODS, WHITE))))
    )
    return Arrangement([stand, _on(stand, "television", machines.television(rng), 0, -0.1)], faces="sofa")


def _bed(width: float, rng: Random, _: BuildingKind) -> Arrangement:
    nightstand = ("nightstand", cupboards.cabinet(0.4, 0.38, LOW_CABINET_M, 1, 2, rng.choice(WOODS)))
    things = [nightstand, ("bed", seats.bed(rng, width)), nightstand]
    return Arrangement(_row(*things[: rng.choice((2, 3)) if width > 1.2 else 2]))


def _desk(rng: Random, kind: BuildingKind) -> Arrangement:
    desk = PlacedThing("desk", ThingModel(tables.desk(rng)))
    seat = seats.swivel_chair(rng) if kind == "office" or rng.random() < 0.5 else seats.wooden_chair(rng)
    # The chair is turned aside and the laptop is not behind it, so that both can be seen and reached.
    items = [desk, facing(desk.box.rect, 2, -0.35, ThingModel(moved(seat, (0, 0, 0), rng.uniform(-70, -30))))]
    if rng.random() < 0.7:
        items.append(_on(desk, "laptop", machines.laptop(rng), 0.25, -0.3))
    return Arrangement(items)


def _seated(table: PlacedThing, chair: ThingModel, per_side: int) -> Arrangement:
    """Puts a table in the open, with chairs along both long sides."""
    stops = [PLACE_M * (place - (per_side - 1) / 2) for place in range(per_side)]
    return Arrangement([table, *(facing(table.box.rect, side, x, chair) for side in (0, 2) for x in stops)], "open")


def _large_table(rng: Random, kind: BuildingKind) -> Arrangement:
    per_side = rng.choice((2, 3))
    width = PLACE_M * per_side + 0.25
    if kind == "office":
        table = PlacedThing("meeting table", ThingModel(tables.meeting_table(rng, width)))
        return _seated(table, ThingModel(seats.swivel_chair(rng)), per_side)
    table = PlacedThing("dining table", ThingModel(tables.dining_table(rng, width)))
    return _seated(table, ThingModel(seats.wooden_chair(rng)), per_side)


def _small_table(rng: Random, _: BuildingKind) -> Arrangement:
    """Puts a table against a wall, with a chair at each end."""
    table = PlacedThing(
        "dining table", ThingModel(tables.dining_table(rng, rng.choice((tables.TABLE_DEPTH_M, 1.2, 1.4))))
    )
    chair = ThingModel(seats.wooden_chair(rng))
    return Arrangement([table, *(facing(table.box.rect, side, 0, chair) for side in (1, 3))])


def _counter(rng: Random, paint: str, worktop: str, *others: tuple[str, list[Part]]) -> Arrangement:
    things = [("counter", kitchen.counter(0.8, paint, worktop)), *others]
    rng.shuffle(things)
    items = _row(*things)
    counter = next(item for item in items if item.name == "counter")
    items.append(
        PlacedThing("cupboard", ThingModel(cupboards.cabinet(0.8, 0.32, 0.7, 2, 1, paint)), counter.frame, 1.5)
    )
    if rng.random() < 0.7:
        items.append(_on(counter, "microwave", kitchen.microwave(rng), 0, -0.16))
    return Arrangement(items)


def _kitchen(rng: Random, _: BuildingKind) -> Arrangement:
    paint = rng.choice(CUPBOARDS)
    worktop = rng.choice(WORKTOPS)
    return _counter(
        rng, paint, worktop, ("sink", kitchen.kitchen_sink(rng, paint, worktop)), ("stove", kitchen.stove(rng))
    )


_TOGETHER: dict[str, Callable[[Random, BuildingKind], Arrangement]] = {
    "counter": lambda rng, _: _counter(rng, rng.choice(CUPBOARDS), rng.choice(WORKTOPS)),
    "desk": _desk,
    "double bed": partial(_bed, 1.5),
    "kitchen": _kitchen,
    "large table": _large_table,
    "lounge": _lounge,
    "single bed": partial(_bed, 0.95),
    "small table": _small_table,
    "television": _television,
    "washbasin": lambda rng, _: Arrangement([PlacedThing("sink", ThingModel(bathroom.washbasin(rng)))]),
}
