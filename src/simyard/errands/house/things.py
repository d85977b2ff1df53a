"""The shapes of the small things. Each stands on the origin, and faces -Y."""

from collections.abc import Callable

from simyard.errands.names import PAINTS, Kind, Thing
from simyard.scenes.generate.palette import WHITE
from simyard.scenes.generate.solids import Glossy, Part, ball, block, lathe, post, ring
from simyard.scenes.generate.thing_model import ThingModel


def model_of(thing: Thing) -> ThingModel:
    """Makes a thing's model, which is at most 0.24 m across and high."""
    return ThingModel(_SHAPES[thing.kind](PAINTS[thing.colour]))


def _mug(paint: str) -> list[Part]:
    wall = [(0, 0), (0.052, 0), (0.056, 0.01), (0.056, 0.13), (0.049, 0.13), (0.049, 0.1)]
    coffee = post(0, 0, (0.09, 0.1), 0.051, "#3a2418")
    return [lathe(wall, Glossy(paint)), coffee, ring((0.056, 0, 0.068), 0.04, 0.01, Glossy(paint), (-90, 90))]


def _bottle(paint: str) -> list[Part]:
    wall = [(0, 0), (0.051, 0), (0.051, 0.125), (0.042, 0.15), (0.019, 0.18), (0.019, 0.21)]
    return [lathe(wall, Glossy(paint)), post(0, 0, (0.205, 0.23), 0.022, WHITE)]


def _book(paint: str) -> list[Part]:
    covers = [block((-0.08, 0.08), y, (0, 0.22), paint) for y in ((-0.03, -0.024), (0.024, 0.03))]
    spine = block((-0.086, -0.078), (-0.03, 0.03), (0, 0.22), paint)
    pages = block((-0.078, 0.074), (-0.024, 0.024), (0.005, 0.215), WHITE)
    titles = [block((-0.05, 0.05), (-0.031, 0.031), (low, low + 0.012), WHITE) for low in (0.15, 0.17)]
    return [*covers, spine, pages, *titles]


def _bowl(paint: str) -> list[Part]:
    outside = [(0, 0), (0.052, 0), (0.088, 0.03), (0.108, 0.065), (0.115, 0.095)]
    inside = [(0.108, 0.095), (0.1, 0.065), (0.08, 0.035), (0, 0.015)]
    return [lathe([*outside, *inside], Glossy(paint))]


def _ball(paint: str) -> list[Part]:
    return [ball((0, 0, 0.085), 0.085, Glossy(paint)), ring((0, 0, 0.085), 0.083, 0.005, WHITE)]


_SHAPES: dict[Kind, Callable[[str], list[Part]]] = {
    "mug": _mug,
    "bottle": _bottle,
    "book": _book,
    "bowl": _bowl,
    "ball": _ball,
}
