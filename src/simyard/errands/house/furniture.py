"""Refits generated furniture for errands: clears its top, and hollows out what should open.

All is in the piece's own frame, in which it faces -Y with its back at y = 0.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from simyard.errands.house.model import Joint
from simyard.scenes.generate.furnishing.arrangements import PlacedThing
from simyard.scenes.generate.palette import WHITE
from simyard.scenes.generate.plan.geometry import Corner, steps
from simyard.scenes.generate.solids import Part, Span, block, moved
from simyard.scenes.generate.things.cupboards import cabinet, handle
from simyard.spatial.pose import Point

WITH_A_TOP = ("coffee table", "counter", "desk", "dining table", "nightstand", "sideboard")
WITH_A_DRAWER = ("nightstand", "sideboard")
SHELF_HEIGHTS_M = {"cupboard": 0.03, "fridge": 1.0, "wardrobe": 1.0}  # of those with doors, above their own base
BOARD_M = 0.02
SWING_DEG = 90.0
DRAWER_HEIGHT_M, DRAWER_TRAVEL_M = 0.3, 0.32
SLOT_SPACING_M, SLOT_INSET_M = 0.28, 0.15


class LeafShape(NamedTuple):
    """A leaf's parts, round the `pivot` on which it turns or from which it slides."""

    parts: list[Part]
    pivot: Corner
    joint: Joint


@dataclass(frozen=True)
class Refitted:
    """A piece of furniture, with the points on it and in it where things might stand."""

    parts: list[Part]
    on_top: list[Point] = field(default_factory=list)
    inside: list[Point] = field(default_factory=list)
    leaves: list[LeafShape] = field(default_factory=list)
    front: Point = (0, 0, 0)  # on a leaf


def refit(item: PlacedThing) -> Refitted | None:
    """Refits a piece of furniture, or gives None for one that has no place for things."""
    parts = list(item.model.parts)
    if item.name in SHELF_HEIGHTS_M:
        return _with_doors(item)
    if item.name not in WITH_A_TOP:
        return None
    x, y, (_, top) = _spans(max(parts, key=lambda part: np.ptp(part.points[:, :2], axis=0).prod()))
    on_top = [(across, back, top) for across in _slots_along(x) for back in _slots_along(y)]
    if item.name in WITH_A_DRAWER:
        return replace(_with_drawer(parts[0]), on_top=on_top)
    # Ornaments go, since an agent could not tell them from the things that it can pick up.
    return Refitted([part for part in parts if part.points[:, 2].min() < top - 0.001], on_top)


def _with_doors(item: PlacedThing) -> Refitted:
    body = item.model.parts[0]
    x, (front, _), (low, _) = _spans(body)
    top = item.model.bounds[2]
    shelf = low + SHELF_HEIGHTS_M[item.name]
    parts = _carcass(x, front, (low, top), body)
    parts.append(block(x, (front + BOARD_M, 0), (shelf - BOARD_M / 2, shelf), WHITE))
    if item.name == "fridge":
        door = [part for part in item.model.parts if part.points[:, 1].min() < front - 0.004]
        leaves = [_hinged(door, (x[1], front), SWING_DEG)]
    else:
        doors = [(side, _door(side, front, (low, top), body)) for side in x]
        leaves = [_hinged(door, (side, front), np.sign(side) * SWING_DEG) for side, door in doors]
    inside = [(across / 2, front + SLOT_INSET_M, shelf) for across in x]
    return Refitted(parts, inside=inside, leaves=leaves, front=(x[1] / 2, front, shelf + 0.2))


def _with_drawer(body: Part) -> Refitted:
    """Makes a chest whose top drawer slides out."""
    x, (front, _), (_, top) = _spans(body)
    floor = top - DRAWER_HEIGHT_M
    width = x[1] - x[0]
    parts = cabinet(width, BOARD_M - front, floor, round(width / 0.5), 2, str(body.paint))
    parts += _carcass(x, front, (floor - BOARD_M, top), body)
    inner = (x[0] + BOARD_M, x[1] - BOARD_M)
    drawer = [
        block(x, (front - BOARD_M, front), (floor, top - BOARD_M), body.paint),
        block(inner, (front, -BOARD_M), (floor + 0.002, floor + 0.01), WHITE),
        handle((-0.08, floor + 0.17), (0.08, floor + 0.17), front - BOARD_M),
        *(block((side - 0.005, side + 0.005), (front, -BOARD_M), (floor, floor + 0.1), body.paint) for side in inner),
    ]
    leaf = LeafShape(drawer, (0, 0), Joint("slide", DRAWER_TRAVEL_M, (0, -1)))
    inside = [(across, front - DRAWER_TRAVEL_M + 0.18, floor + 0.01) for across in _slots_along(inner)]
    return Refitted(parts, inside=inside, leaves=[leaf], front=(0, front - BOARD_M, floor + 0.1))


def _carcass(x: Span, front: float, z: Span, like: Part) -> list[Part]:
    """Makes a box that is open at the front, with a white back against which things show."""
    depth = (front, 0)
    sides = [block((side, side - np.sign(side) * BOARD_M), depth, z, like.paint) for side in x]
    lids = [block(x, depth, height, like.paint) for height in ((z[0], z[0] + BOARD_M), (z[1] - BOARD_M, z[1]))]
    back = block((x[0] + BOARD_M, x[1] - BOARD_M), (-BOARD_M, 0), (z[0] + BOARD_M, z[1] - BOARD_M), WHITE)
    return [*sides, *lids, back]


def _door(side: float, front: float, z: Span, like: Part) -> list[Part]:
    """Makes the door that reaches from one side to the middle."""
    edge = np.sign(side) * 0.004
    face = front - BOARD_M
    grip = min(z[0] + 1.1, sum(z) / 2)
    return [
        block((edge, side), (face, front), z, like.paint),
        block((0.25 * side, 0.85 * side), (face - 0.012, face), (z[0] + 0.1, z[1] - 0.1), like.paint, 0.01),
        handle((12 * edge, grip - 0.08), (12 * edge, grip + 0.08), face),
    ]


def _hinged(parts: list[Part], pivot: Corner, swing_deg: float) -> LeafShape:
    return LeafShape(moved(parts, (-pivot[0], -pivot[1], 0)), pivot, Joint("hinge", float(swing_deg)))


def _spans(part: Part) -> list[Span]:
    return list(zip(part.points.min(axis=0).tolist(), part.points.max(axis=0).tolist(), strict=True))


def _slots_along(span: Span) -> list[float]:
    """Spreads slots evenly over a span, with room for a thing between each two."""
    stops = steps(span[0] + SLOT_INSET_M, span[1] - SLOT_INSET_M, SLOT_SPACING_M)
    return list(np.linspace(stops[0], stops[-1], len(stops) - 1)) if len(stops) > 2 else [sum(span) / 2]
