"""Finds which of the things in sight a mention is about."""

from collections.abc import Sequence

import numpy as np

from simyard.robot.policies.learned.parts import DRAWER_MIDDLE_M, DRAWERS, Part, Thing
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Which

_PARTS: dict[Noun, tuple[Part, ...]] = {noun: (Part[noun.name],) for noun in Noun if noun.name in Part.__members__}
_PARTS |= {Noun.MUG: (Part.WHITE_MUG, Part.YELLOW_MUG, Part.RED_MUG), Noun.DRAWER: DRAWERS}
_LEVELS = dict(zip((Which.TOP, Which.MIDDLE, Which.BOTTOM), DRAWERS, strict=True))
# As LIBERO has them: seen from the front camera, which faces the robot.
_LEFT, _FRONT, _UP = np.array([0, -1, 0]), np.array([1, 0, 0]), np.array([0, 0, 1])
SIDES = {Relation.LEFT_OF: _LEFT, Relation.RIGHT_OF: -_LEFT, Relation.FRONT_OF: _FRONT, Relation.BEHIND: -_FRONT}
_ENDS = {
    Which.LEFT: _LEFT,
    Which.RIGHT: -_LEFT,
    Which.FRONT: _FRONT,
    Which.BACK: -_FRONT,
    Which.TOP: _UP,
    Which.BOTTOM: -_UP,
}
_HOLLOW = (Part.BASKET, Part.CADDY, Part.MICROWAVE, *DRAWERS)
MOST_MISFIT_M = 0.11


def matches(mention: Mention, things: Sequence[Thing], centre: np.ndarray) -> list[Thing]:
    """Lists the things that fit, best first. `things` come surest first, and `centre` is the table's."""
    parts = _PARTS.get(mention.noun, ())
    if mention.noun is Noun.DRAWER and mention.which in _LEVELS:
        parts = (_LEVELS[mention.which],)
    found = [thing for thing in things if thing.part in parts]
    if mention.relation:
        table = [Thing(Part.NOTHING, centre)]
        landmarks = [table if each.noun is Noun.TABLE else matches(each, things, centre) for each in mention.landmarks]
        misfits = {thing: _misfit(thing, mention.relation, landmarks or [table]) for thing in found}
        found = sorted((thing for thing in found if misfits[thing] < MOST_MISFIT_M), key=misfits.__getitem__)
    if mention.noun in (Noun.DRAWER, Noun.CADDY):  # their `which` is a level or a compartment
        return found
    if mention.which in _ENDS:
        found.sort(key=lambda thing: -thing.position @ _ENDS[mention.which or Which.TOP])
    elif mention.which is Which.MIDDLE and found:
        middle = np.mean([thing.position for thing in found], axis=0) if len(found) > 2 else centre
        found.sort(key=lambda thing: float(np.linalg.norm(thing.position - middle)))
    return found


def seat(thing: Thing) -> np.ndarray:
    """Gives about where the middle of something small would be, if it were on or in this thing."""
    if thing.part in DRAWERS:
        return np.asarray(thing.position - DRAWER_MIDDLE_M * thing.forward)
    return np.asarray(thing.position + (0 if thing.part in _HOLLOW else thing.half[2] + 0.025) * _UP)


def _misfit(thing: Thing, relation: Relation, landmarks: list[list[Thing]]) -> float:
    others = [[each for each in group if each is not thing] for group in landmarks]
    if not all(others):
        return np.inf
    if relation is Relation.BETWEEN:
        return 0.7 * float(
            np.linalg.norm((thing.position - np.mean([each[0].position for each in others], axis=0))[:2])
        )
    return min(_misfit_to(thing, relation, landmark) for landmark in others[0])


def _misfit_to(thing: Thing, relation: Relation, landmark: Thing) -> float:
    way = thing.position - seat(landmark)
    aside = float(np.linalg.norm(way[:2]))
    if relation is Relation.CENTRE:
        return 0.5 * aside
    if relation in (Relation.ON, Relation.IN):
        below: float = abs(way[2] - max(0, thing.half[2] - 0.025))
        if landmark.part is Part.NOTHING:
            return 4 * below
        return float(max(0.3 * aside, aside - 0.3 * landmark.half[1]) + 0.7 * below)
    gap: float = aside - landmark.half[1] - thing.half[1]
    if relation in SIDES:
        return 0.1 * abs(gap) + 0.2 * (1 - float(way @ SIDES[relation]) / max(aside, 1e-6))
    return 0.7 * gap if gap > -0.04 else MOST_MISFIT_M - 0.01  # what is on it is only beside it at a pinch
