"""Opening, closing, picking up, putting down and giving. Each checks all that it needs before it changes anything."""

import math
from collections.abc import Callable

import shapely

from simyard.errands.house.model import BODY, SLOT_HEIGHT_M, Opener, Slot
from simyard.errands.names import AGENT, Thing
from simyard.errands.rules.geometry import REACH_M, Geometry, Pointed
from simyard.errands.rules.memory import move_thing
from simyard.errands.rules.routines import face
from simyard.errands.rules.state import State

DOOR_CLEARANCE_M = BODY.radius + 0.05


class Refused(Exception):
    """The action cannot be done, and has changed nothing. The message tells the agent why."""


def _open(state: State, geometry: Geometry, pointed: Pointed) -> str:
    opener = _opener(pointed)
    if opener in state.opened:
        raise Refused(f"The {opener.name} is open already.")
    state.opened.add(opener)
    return f"You opened the {opener.name}."


def _close(state: State, geometry: Geometry, pointed: Pointed) -> str:
    opener = _opener(pointed)
    if opener not in state.opened:
        raise Refused(f"The {opener.name} is shut already.")
    bodies = shapely.points([pose.feet[:2] for pose in (state.pose, *(other.pose for other in state.residents))])
    if opener.doorway and shapely.dwithin(opener.doorway, bodies, DOOR_CLEARANCE_M).any():
        raise Refused("The doorway is not clear.")
    state.opened.remove(opener)
    return f"You closed the {opener.name}."


def _pick(state: State, geometry: Geometry, pointed: Pointed) -> str:
    if state.carried:
        raise Refused(f"You are carrying the {state.carried}, and can carry only one thing.")
    if not pointed.thing:
        raise Refused("There is nothing there that you can pick up.")
    if pointed.resident:
        raise Refused(f"{pointed.resident.name} is holding that.")
    move_thing(state, geometry, pointed.thing, AGENT)
    return f"You picked up the {pointed.thing}."


def _put(state: State, geometry: Geometry, pointed: Pointed) -> str:
    thing = _carried(state)
    if not (place := pointed.fixture.place):
        raise Refused("You cannot put it there. Use a table, a counter, a chest, or the inside of something open.")
    if place.opener and place.opener not in state.opened:
        raise Refused(f"The {place.opener.name} is shut.")
    free = sorted(state.free_slots(place), key=lambda slot: math.dist(slot.aim, pointed.point))
    if not free:
        raise Refused(f"There is no room {place.name.preposition} the {place.name.furniture}.")
    if not (slot := next((slot for slot in free if _can_reach_into(state, geometry, slot)), None)):
        raise Refused("You cannot reach the free space from here.")
    move_thing(state, geometry, thing, slot)
    return f"You put the {thing} {place.name}."


def _give(state: State, geometry: Geometry, pointed: Pointed) -> str:
    thing = _carried(state)
    if not (resident := pointed.resident):
        raise Refused("There is nobody there.")
    face(resident, state.pose.feet)
    move_thing(state, geometry, thing, resident.name)
    return f"You gave the {thing} to {resident.name}."


def _can_reach_into(state: State, geometry: Geometry, slot: Slot) -> bool:
    """True if the slot's bottom or its top is in reach and in sight. A drawer's front hides its bottom."""
    top = (slot.pose.x, slot.pose.y, slot.pose.z + SLOT_HEIGHT_M)
    return any(geometry.in_sight(state, state.pose, [slot.aim, top], REACH_M))


def _opener(pointed: Pointed) -> Opener:
    if not pointed.fixture.opener:
        raise Refused("Nothing there opens or closes.")
    return pointed.fixture.opener


def _carried(state: State) -> Thing:
    if not state.carried:
        raise Refused("You are carrying nothing.")
    return state.carried


HANDLINGS: dict[str, Callable[[State, Geometry, Pointed], str]] = {
    "open": _open,
    "close": _close,
    "pick": _pick,
    "put": _put,
    "give": _give,
}
